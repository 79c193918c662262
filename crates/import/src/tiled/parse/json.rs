//! Turns `.tmj`, `.tsj` and `.tj` files into elements.
//!
//! Values are taken as raw slices of the text, since a slice's address gives its byte offset for error
//! messages.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::element::Element;
use super::error::{MAX_DEPTH, ParseError, ParseResult, char_start};
use super::json_properties::JsonProperties;
use super::property::Property;

/// The members of a JSON object, not yet parsed.
type Members<'a> = IndexMap<String, &'a RawValue, FxBuildHasher>;

#[derive(Deserialize)]
struct Vertex {
    x: f64,
    y: f64,
}

/// The kind of a raw JSON value, judged by its first character.
#[derive(Clone, Copy, PartialEq)]
enum ValueKind {
    /// `null` or `false`, for which XML writes no attribute.
    Absent,
    Array,
    Object,
    String,
    /// A number or `true`.
    Bare,
}

impl ValueKind {
    fn of(raw: &RawValue) -> Self {
        match raw.get().as_bytes()[0] {
            b'n' | b'f' => Self::Absent,
            b'[' => Self::Array,
            b'{' => Self::Object,
            b'"' => Self::String,
            _ => Self::Bare,
        }
    }
}

/// The top element's tag is `map`, `tileset` or `template`, or empty if Tiled did not write the file.
pub(super) fn parse(text: &str) -> ParseResult<Element> {
    let top: &RawValue = serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
    match top_tag(top) {
        Some(tag) => Converter { text }.element(tag, top, 0),
        None => Ok(Element::default()),
    }
}

fn not_json(text: &str, error: &serde_json::Error) -> ParseError {
    let lines_before = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let byte = char_start(text, line_start + error.column().saturating_sub(1));
    ParseError::at_byte(byte, format!("this is not JSON: {error}"))
}

/// The XML tag for this kind of file. `None` for a JSON file that is not one of Tiled's.
fn top_tag(top: &RawValue) -> Option<&'static str> {
    let members: Members = serde_json::from_str(top.get()).ok()?;
    let has = |name: &str| members.contains_key(name);
    match members.get("type").map(|raw| raw.get()) {
        Some(r#""map""#) => Some("map"),
        Some(r#""tileset""#) => Some("tileset"),
        Some(r#""template""#) => Some("template"),
        // Before Tiled 1.0 a file did not say what it was.
        None if has("orientation") || (has("tilewidth") && has("layers")) => Some("map"),
        None if has("tilewidth") => Some("tileset"),
        _ => None,
    }
}

/// Converts the values of one file.
struct Converter<'a> {
    text: &'a str,
}

impl<'a> Converter<'a> {
    /// The byte at which a value begins.
    fn start(&self, raw: &RawValue) -> usize {
        raw.get().as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Parses the value of the member `name`.
    fn read<T: Deserialize<'a>>(&self, name: &str, raw: &'a RawValue) -> ParseResult<T> {
        serde_json::from_str(raw.get()).map_err(|_| {
            let message = format!(
                "`{name}` is not as Tiled writes it; open the file in Tiled and save it again"
            );
            ParseError::at_byte(self.start(raw), message)
        })
    }

    fn element(&self, tag: &str, raw: &'a RawValue, depth: usize) -> ParseResult<Element> {
        if depth > MAX_DEPTH {
            return Err(ParseError::too_deep(self.start(raw)));
        }
        let mut element = Element::new(tag.to_owned(), self.text, self.start(raw));
        let members: Members = self.read(tag, raw)?;
        let old_tile_properties = members.get("tileproperties").copied();
        for (name, value) in members {
            self.add_member(&mut element, name, value, depth)?;
        }
        if let Some(table) = old_tile_properties {
            self.add_old_tile_properties(&mut element, table)?;
        }
        Ok(element)
    }

    /// Adds one member of a JSON object to `element`, in the form that Tiled's XML gives the same data.
    /// `depth` is that of `element`.
    fn add_member(
        &self,
        element: &mut Element,
        name: String,
        value: &'a RawValue,
        depth: usize,
    ) -> ParseResult<()> {
        match (name.as_str(), ValueKind::of(value)) {
            (_, ValueKind::Absent) => {}
            // Without its brackets, an array of numbers is CSV.
            ("data", ValueKind::Array) => {
                element.text = value.get().trim_matches(['[', ']']).to_owned();
            }
            ("data", _) => element.text = self.read(&name, value)?,
            ("properties", _) => element.properties = self.properties(value)?,
            // Before Tiled 1.2 a tile's id was its key.
            ("tiles", ValueKind::Object) => {
                for (id, tile) in self.read::<Members>(&name, value)? {
                    let mut tile = self.element("tile", tile, depth + 1)?;
                    tile.attributes.push(("id".to_owned(), id));
                    element.children.push(tile);
                }
            }
            ("layers" | "objects" | "tilesets" | "tiles" | "chunks", _) => {
                let tag = name.trim_end_matches('s');
                for item in self.read::<Vec<&RawValue>>(&name, value)? {
                    element.children.push(self.element(tag, item, depth + 1)?);
                }
            }
            ("object" | "objectgroup" | "tileset" | "tileoffset", ValueKind::Object) => {
                let child = self.element(&name, value, depth + 1)?;
                element.children.push(child);
            }
            ("polygon" | "polyline", _) => {
                let points = self.points(&name, value)?;
                let mut child = outline_element(name);
                child.attributes.push(("points".to_owned(), points));
                element.children.push(child);
            }
            ("ellipse" | "capsule" | "point", _) => element.children.push(outline_element(name)),
            (_, ValueKind::Array | ValueKind::Object) => {}
            // JSON has one list for all kinds of layer, and XML a tag for each.
            ("type", _) if element.tag == "layer" => {
                let kind: String = self.read(&name, value)?;
                element.tag = kind.replace("tilelayer", "layer");
            }
            (_, ValueKind::String) => {
                let text = self.read(&name, value)?;
                element.attributes.push((name, text));
            }
            (_, ValueKind::Bare) => element.attributes.push((name, value.get().to_owned())),
        }
        Ok(())
    }

    /// The vertices of a polygon or a polyline, as XML writes them.
    fn points(&self, name: &str, raw: &'a RawValue) -> ParseResult<String> {
        let vertices: Vec<Vertex> = self.read(name, raw)?;
        let pairs: Vec<String> = vertices
            .iter()
            .map(|Vertex { x, y }| format!("{x},{y}"))
            .collect();
        Ok(pairs.join(" "))
    }

    fn properties(&self, raw: &'a RawValue) -> ParseResult<Vec<Property>> {
        Ok(self.read::<JsonProperties>("properties", raw)?.flatten())
    }

    /// Before Tiled 1.2 the properties of a tileset's tiles stood apart from them, in a table by id.
    fn add_old_tile_properties(
        &self,
        tileset: &mut Element,
        table: &'a RawValue,
    ) -> ParseResult<()> {
        let mut by_id: Members = self.read("tileproperties", table)?;
        for child in &mut tileset.children {
            if child.tag == "tile"
                && let Some(id) = child.attribute("id")
                && let Some(raw) = by_id.swap_remove(id)
            {
                child.properties = self.properties(raw)?;
            }
        }
        for (id, raw) in by_id {
            let mut tile = Element::new("tile".to_owned(), self.text, self.start(raw));
            tile.attributes.push(("id".to_owned(), id));
            tile.properties = self.properties(raw)?;
            tileset.children.push(tile);
        }
        Ok(())
    }
}

/// The child by which XML gives an object its outline, such as `<ellipse/>`.
fn outline_element(tag: String) -> Element {
    Element {
        tag,
        ..Element::default()
    }
}
