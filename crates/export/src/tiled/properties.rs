//! Tiled's custom properties, which are flat and typed.

use std::sync::Arc;

use runtime::Properties;
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Clone, Serialize)]
pub(super) struct TiledProperty {
    pub name: String,
    #[serde(rename = "type")]
    pub value_type: &'static str,
    pub value: Value,
}

/// A list of properties. It is reference-counted, since all the tiles of an object have the same list.
pub(super) type TiledProperties = Arc<[TiledProperty]>;

/// The fields of `own`, which is a JSON object, and then the user's properties.
///
/// A field that is null is not written, but its name is still reserved. A user's property whose name is
/// taken gets the prefix `properties.`.
pub(super) fn tiled_properties(own: Value, custom: &Properties) -> TiledProperties {
    let mut values = match own {
        Value::Object(values) => values,
        _ => Map::new(),
    };
    if let Some(custom) = custom {
        for (name, value) in custom.iter() {
            let mut name = name.clone();
            while values.contains_key(&name) {
                name.insert_str(0, "properties.");
            }
            values.insert(name, value.clone());
        }
    }
    values
        .into_iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| typed(name, value))
        .collect()
}

/// A property with the Tiled type that fits its value. A value that fits none, such as a list, becomes
/// a string of JSON.
fn typed(name: String, value: Value) -> TiledProperty {
    let fits_an_int = value
        .as_i64()
        .is_some_and(|number| i32::try_from(number).is_ok());
    let (value_type, value) = match value {
        Value::Bool(_) => ("bool", value),
        Value::String(_) => ("string", value),
        Value::Number(_) if value.is_f64() => ("float", value),
        Value::Number(_) if fits_an_int => ("int", value),
        _ => ("string", Value::String(value.to_string())),
    };
    TiledProperty {
        name,
        value_type,
        value,
    }
}
