//! JSON Schemas of the specs, for editors to complete and check keys with.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::compile::settings::Settings;

/// The kinds of spec that have a schema.
pub const SPECS: [&str; 4] = ["town", "interior", "kit", "forge"];

/// Each key that has a second spelling, and that spelling.
const OTHER_SPELLINGS: [(&str, &str); 3] = [
    ("color", "colour"),
    ("colors", "colours"),
    ("storeys", "stories"),
];

/// The JSON Schema of one of [`SPECS`].
pub fn schema(spec: &str) -> Option<String> {
    match spec {
        "town" => Some(schema_of::<town::TownSpec>("A town of forge")),
        "interior" => Some(schema_of::<interiors::InteriorSpec>("An interior of forge")),
        "kit" => Some(schema_of::<kit::KitSpec>("A file of a forge kit")),
        "forge" => Some(schema_of::<Settings>("forge.toml")),
        _ => None,
    }
}

fn schema_of<T: JsonSchema>(title: &str) -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(adapt_to_reader));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".to_owned(), title.into());
    format!("{:#}\n", schema.as_value())
}

/// Changes a schema from what serde would accept to what forge's reader does.
fn adapt_to_reader(schema: &mut Schema) {
    schema.remove("format");

    // The reader knows some second spellings, and refuses every unknown key.
    if let Some(Value::Object(keys)) = schema.get_mut("properties") {
        for (usual, other) in OTHER_SPELLINGS {
            if let Some(key_schema) = keys.get(usual).cloned() {
                keys.insert(other.to_owned(), key_schema);
            }
        }
        schema.insert("additionalProperties".to_owned(), false.into());
    }

    // TOML has no null, so a spec writes `false` instead.
    if let Some(types) = schema.get("type")
        && types[1] == "null"
    {
        let choices = json!([{ "type": types[0] }, { "const": false }]);
        schema.remove("type");
        schema.insert("anyOf".to_owned(), choices);
    }
}
