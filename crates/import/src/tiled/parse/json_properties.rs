//! The `properties` of Tiled's JSON.

use serde::Deserialize;
use serde_json::Value;

use super::property::Property;

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum JsonProperties {
    List(Vec<NamedValue>),
    /// As Tiled wrote them before 1.2.
    Table(serde_json::Map<String, Value>),
}

#[derive(Deserialize)]
pub(super) struct NamedValue {
    name: String,
    #[serde(default)]
    value: Value,
}

impl JsonProperties {
    /// Flattens properties that are classes (Tiled's structs) or lists into a list of plain values.
    pub(super) fn flatten(self) -> Vec<Property> {
        let top = Property::default();
        let mut properties = Vec::new();
        match self {
            Self::List(list) => {
                for NamedValue { name, value } in list {
                    add_values(&mut properties, top.member(&name), value);
                }
            }
            Self::Table(table) => add_values(&mut properties, top, Value::Object(table)),
        }
        properties
    }
}

/// Adds a plain value, or all those in a class or a list.
fn add_values(properties: &mut Vec<Property>, property: Property, value: Value) {
    match value {
        Value::Object(members) => {
            for (name, value) in members {
                add_values(properties, property.member(&name), value);
            }
        }
        Value::Array(items) => {
            for (index, mut item) in items.into_iter().enumerate() {
                // An item is written as a property without a name.
                let value = item.get_mut("value").map(Value::take).unwrap_or(item);
                add_values(properties, property.item(index), value);
            }
        }
        Value::String(text) => properties.push(property.with_value(text)),
        // `3.0` becomes the text `3`, so that a float property can give a cell's coordinate.
        Value::Number(number) if number.is_f64() => {
            let text = number.as_f64().unwrap_or_default().to_string();
            properties.push(property.with_value(text));
        }
        other => properties.push(property.with_value(other.to_string())),
    }
}
