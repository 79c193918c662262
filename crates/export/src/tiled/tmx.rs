//! Tiled's XML: `.tmx`.

use std::borrow::Cow;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use runtime::Grid;
use serde_json::Value;

use super::model::{
    Content, Gid, Layer, Shape, SpecialTile, TILED_VERSION, TiledMap, TiledObject, Tileset,
};
use super::properties::TiledProperty;

/// Room for a tag of usual length, so that it is allocated once.
const TAG_BYTES: usize = 128;

pub(super) fn map_xml(map: &TiledMap) -> io::Result<Vec<u8>> {
    let mut xml = Xml(Writer::new(Vec::new()));
    xml.0
        .write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.new_line(0)?;
    xml.open(
        Tag::new("map")
            .text("version", TILED_VERSION)
            .text("orientation", "orthogonal")
            .text("renderorder", "right-down")
            .number("infinite", 0)
            .number("width", map.size.x)
            .number("height", map.size.y)
            .number("tilewidth", map.tile)
            .number("tileheight", map.tile)
            .number("nextlayerid", map.next_layer_id())
            .number("nextobjectid", map.next_object_id),
    )?;
    write_properties(&mut xml, &map.properties)?;
    for (first, tileset) in &map.tilesets {
        write_tileset(&mut xml, *first, tileset)?;
    }
    for layer in &map.layers {
        write_layer(&mut xml, layer)?;
    }
    xml.new_line(0)?;
    xml.close("map")?;
    xml.new_line(0)?;
    Ok(xml.0.into_inner())
}

fn write_tileset(xml: &mut Xml, first: Gid, tileset: &Tileset) -> io::Result<()> {
    xml.new_line(1)?;
    xml.open(
        Tag::new("tileset")
            .number("firstgid", first)
            .text("name", &tileset.name)
            .number("tilewidth", tileset.tile.x)
            .number("tileheight", tileset.tile.y)
            .number("margin", tileset.margin)
            .number("spacing", tileset.spacing)
            .number("tilecount", tileset.count)
            .number("columns", tileset.columns),
    )?;
    write_properties(xml, &tileset.properties)?;
    xml.new_line(2)?;
    let size = tileset.image_size;
    xml.empty(
        Tag::new("image")
            .text("source", &tileset.image)
            .number("width", size.x)
            .number("height", size.y),
    )?;
    for tile in &tileset.tiles {
        write_tile(xml, tile)?;
    }
    xml.new_line(1)?;
    xml.close("tileset")
}

fn write_tile(xml: &mut Xml, tile: &SpecialTile) -> io::Result<()> {
    xml.new_line(2)?;
    match tile {
        SpecialTile::Animated { id, frames } => {
            xml.open(Tag::new("tile").number("id", *id))?;
            xml.open(Tag::new("animation"))?;
            for frame in frames {
                xml.empty(
                    Tag::new("frame")
                        .number("tileid", frame.tile)
                        .number("duration", frame.ms),
                )?;
            }
            xml.close("animation")?;
        }
        SpecialTile::Colliding {
            id,
            properties,
            shapes,
        } => {
            xml.open(Tag::new("tile").number("id", *id))?;
            write_properties(xml, properties)?;
            xml.open(Tag::new("objectgroup").text("draworder", "index"))?;
            write_objects(xml, 1, shapes)?;
            xml.close("objectgroup")?;
        }
    }
    xml.close("tile")
}

fn write_layer(xml: &mut Xml, layer: &Layer) -> io::Result<()> {
    let tag = |name| {
        Tag::new(name)
            .number("id", layer.id)
            .text("name", layer.name)
            .number("opacity", 1)
            .number("visible", u8::from(layer.is_visible))
    };
    xml.new_line(1)?;
    match &layer.content {
        Content::Tiles(gids) => {
            xml.open(
                tag("layer")
                    .number("width", gids.size().x)
                    .number("height", gids.size().y),
            )?;
            xml.new_line(2)?;
            xml.open(Tag::new("data").text("encoding", "csv"))?;
            xml.plain_text(&csv(gids))?;
            xml.close("data")?;
            xml.new_line(1)?;
            xml.close("layer")
        }
        Content::Objects(objects) => {
            xml.open(tag("objectgroup").text("draworder", "index"))?;
            write_objects(xml, layer.first_object_id, objects)?;
            xml.new_line(1)?;
            xml.close("objectgroup")
        }
    }
}

/// A line for each row, with a line end before the first and after the last.
fn csv(gids: &Grid<Gid>) -> String {
    let mut digits = itoa::Buffer::new();
    let mut text = String::new();
    for row in gids.rows() {
        text.push('\n');
        for &gid in row {
            text.push_str(digits.format(gid));
            text.push(',');
        }
    }
    // The last number has no comma.
    text.pop();
    text.push('\n');
    text
}

fn write_objects(xml: &mut Xml, first_id: usize, objects: &[TiledObject]) -> io::Result<()> {
    for (id, object) in (first_id..).zip(objects) {
        let mut tag = Tag::new("object")
            .number("id", id)
            .text("name", object.name)
            .text("type", object.kind)
            .number("x", object.rect.x)
            .number("y", object.rect.y)
            .number("width", object.rect.w)
            .number("height", object.rect.h);
        if let Shape::Tile(gid) = object.shape {
            tag = tag.number("gid", gid);
        }
        if !object.is_visible {
            tag = tag.number("visible", 0);
        }
        xml.new_line(2)?;
        xml.open(tag)?;
        match object.shape {
            Shape::Ellipse => xml.empty(Tag::new("ellipse"))?,
            Shape::Point => xml.empty(Tag::new("point"))?,
            Shape::Rectangle | Shape::Tile(_) => {}
        }
        write_properties(xml, &object.properties)?;
        xml.close("object")?;
    }
    Ok(())
}

fn write_properties(xml: &mut Xml, properties: &[TiledProperty]) -> io::Result<()> {
    if properties.is_empty() {
        return Ok(());
    }
    xml.open(Tag::new("properties"))?;
    for property in properties {
        let tag = Tag::new("property")
            .text("name", &property.name)
            .text("type", property.value_type);
        xml.empty(match &property.value {
            Value::String(text) => tag.text("value", text),
            other => tag.text("value", &other.to_string()),
        })?;
    }
    xml.close("properties")
}

/// A start tag, with its attributes so far.
struct Tag(BytesStart<'static>);

impl Tag {
    fn new(name: &str) -> Self {
        let mut content = String::with_capacity(TAG_BYTES);
        content.push_str(name);
        Self(BytesStart::from_content(content, name.len()))
    }

    fn text(mut self, name: &str, text: &str) -> Self {
        self.0.push_attribute((name, &*without_forbidden(text)));
        self
    }

    fn number(mut self, name: &str, number: impl itoa::Integer) -> Self {
        self.0
            .push_attribute((name, itoa::Buffer::new().format(number)));
        self
    }
}

/// Replaces the characters that XML has no way to hold, escaped or not.
fn without_forbidden(text: &str) -> Cow<'_, str> {
    let is_forbidden = |letter: char| {
        matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}')
            && !matches!(letter, '\t' | '\n' | '\r')
    };
    if text.contains(is_forbidden) {
        Cow::Owned(text.replace(is_forbidden, "\u{fffd}"))
    } else {
        Cow::Borrowed(text)
    }
}

/// A document being written. Line breaks are written explicitly, so that each object takes exactly one
/// line.
struct Xml(Writer<Vec<u8>>);

impl Xml {
    fn open(&mut self, tag: Tag) -> io::Result<()> {
        self.0.write_event(Event::Start(tag.0))
    }

    fn close(&mut self, name: &str) -> io::Result<()> {
        self.0.write_event(Event::End(BytesEnd::new(name)))
    }

    fn empty(&mut self, tag: Tag) -> io::Result<()> {
        self.0.write_event(Event::Empty(tag.0))
    }

    /// Text with nothing in it to escape.
    fn plain_text(&mut self, text: &str) -> io::Result<()> {
        self.0
            .write_event(Event::Text(BytesText::from_escaped(text)))
    }

    /// `indent` is 0, 1 or 2 spaces.
    fn new_line(&mut self, indent: usize) -> io::Result<()> {
        self.plain_text(&"\n  "[..=indent])
    }
}
