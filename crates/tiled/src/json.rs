//! `.tmj`, `.tsj` and `.tj` as elements.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::element::{DEEPEST, Element, Flaw, Result};

#[derive(Deserialize)]
struct Property {
    name: String,
    value: Value,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

struct Reader<'a>(&'a str);

/// The top element's tag is what the file says it is: `map`, `tileset`, `template`, or nothing that Tiled wrote.
pub(crate) fn parse(text: &str) -> Result<Element> {
    let top: &RawValue = serde_json::from_str(text)
        .map_err(|error| Flaw::at(text, error.line(), error.column(), format!("this is not JSON: {error}")))?;
    // Any other JSON may lie beside the maps.
    #[derive(Deserialize)]
    struct Head {
        #[serde(rename = "type")]
        kind: Option<String>,
        orientation: Option<String>,
    }
    let head = serde_json::from_str::<Head>(top.get()).ok().filter(|_| top.get().starts_with('{'));
    match head.and_then(|head| head.kind.or(head.orientation.map(|_| "map".to_owned()))).as_deref() {
        Some(tag @ ("map" | "tileset" | "template")) => Reader(text).element(tag, top, 0),
        _ => Ok(Element::default()),
    }
}

impl<'a> Reader<'a> {
    fn start(&self, raw: &RawValue) -> usize {
        raw.get().as_ptr() as usize - self.0.as_ptr() as usize
    }

    fn read<T: Deserialize<'a>>(&self, name: &str, raw: &'a RawValue) -> Result<T> {
        let why =
            || format!("`{name}` is not as Tiled 1.2 or later writes it; open the file in Tiled and save it again");
        serde_json::from_str(raw.get()).map_err(|_| Flaw::new(self.start(raw)..self.start(raw), why()))
    }

    fn element(&self, tag: &str, raw: &'a RawValue, depth: usize) -> Result<Element> {
        if depth > DEEPEST {
            return Err(Flaw::too_deep(self.start(raw)));
        }
        let mut element = Element::new(tag, self.0, self.start(raw));
        for (name, value) in self.read::<IndexMap<String, &RawValue, FxBuildHasher>>(tag, raw)? {
            let child = |tag: &str| Element { tag: tag.to_owned(), ..Element::default() };
            match (name.as_str(), value.get().as_bytes()[0]) {
                (_, b'n' | b'f') => {}
                ("data", b'[') => element.text = value.get().trim_matches(['[', ']']).to_owned(),
                ("data", _) => element.text = self.read(&name, value)?,
                ("properties", _) => {
                    let properties = self.read::<Vec<Property>>(&name, value)?;
                    properties
                        .into_iter()
                        .for_each(|property| flatten(&mut element.properties, property.name, property.value));
                }
                ("layers" | "objects" | "tilesets" | "tiles" | "chunks", _) => {
                    for item in self.read::<Vec<&RawValue>>(&name, value)? {
                        element.children.push(self.element(name.trim_end_matches('s'), item, depth + 1)?);
                    }
                }
                ("object" | "tileset" | "tileoffset", b'{') => {
                    element.children.push(self.element(&name, value, depth + 1)?)
                }
                ("polygon", _) => {
                    let points: Vec<String> = self
                        .read::<Vec<Point>>(&name, value)?
                        .iter()
                        .map(|Point { x, y }| format!("{x},{y}"))
                        .collect();
                    element
                        .children
                        .push(Element { attributes: vec![("points".to_owned(), points.join(" "))], ..child(&name) });
                }
                ("ellipse" | "capsule" | "point" | "polyline", _) => element.children.push(child(&name)),
                (_, b'[' | b'{') => {}
                ("type", _) if tag == "layer" => {
                    element.tag = self.read::<String>(&name, value)?.replace("tilelayer", "layer")
                }
                (_, b'"') => element.attributes.push((name.clone(), self.read(&name, value)?)),
                _ => element.attributes.push((name, value.get().to_owned())),
            }
        }
        Ok(element)
    }
}

fn flatten(into: &mut Vec<(String, String)>, name: String, value: Value) {
    match value {
        Value::Object(members) => {
            members.into_iter().for_each(|(member, value)| flatten(into, format!("{name}.{member}"), value))
        }
        Value::String(text) => into.push((name, text)),
        other => into.push((name, other.to_string())),
    }
}
