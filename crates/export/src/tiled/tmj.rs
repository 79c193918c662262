//! Tiled's JSON: `.tmj` for a map and `.tsj` for a tileset. The fields have Tiled's names.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::model::{
    Content, Gid, Layer, Shape, SpecialTile, TILED_VERSION, TiledMap, TiledObject, Tileset,
};
use super::properties::TiledProperty;
use crate::json_layout::{Layout, to_json};

pub(super) fn map_json(map: &TiledMap) -> serde_json::Result<Vec<u8>> {
    let mut tilesets = Vec::new();
    for (first, tileset) in &map.tilesets {
        tilesets.push(describe_tileset(json!({ "firstgid": first }), tileset));
    }
    let file = MapFile {
        r#type: "map",
        version: TILED_VERSION,
        orientation: "orthogonal",
        renderorder: "right-down",
        infinite: false,
        width: map.size.x,
        height: map.size.y,
        tilewidth: map.tile,
        tileheight: map.tile,
        nextlayerid: map.next_layer_id(),
        nextobjectid: map.next_object_id,
        properties: &map.properties,
        tilesets,
        layers: map.layers.iter().map(LayerEntry::new).collect(),
    };
    to_json(&file, |field| match field {
        "tilesets" | "layers" => Layout::Records,
        "tiles" | "objects" => Layout::ItemPerLine,
        "data" => Layout::Rows(map.size.x as usize),
        _ => Layout::OneLine,
    })
}

pub(super) fn tileset_json(tileset: &Tileset) -> serde_json::Result<Vec<u8>> {
    let file = describe_tileset(
        json!({ "type": "tileset", "version": TILED_VERSION }),
        tileset,
    );
    to_json(&file, |field| match field {
        "tiles" => Layout::ItemPerLine,
        _ => Layout::OneLine,
    })
}

#[derive(Serialize)]
struct MapFile<'a> {
    r#type: &'static str,
    version: &'static str,
    orientation: &'static str,
    renderorder: &'static str,
    infinite: bool,
    width: i32,
    height: i32,
    tilewidth: i32,
    tileheight: i32,
    nextlayerid: usize,
    nextobjectid: usize,
    properties: &'a [TiledProperty],
    tilesets: Vec<TilesetEntry<'a>>,
    layers: Vec<LayerEntry<'a>>,
}

#[derive(Serialize)]
struct LayerEntry<'a> {
    id: usize,
    name: &'static str,
    x: i32,
    y: i32,
    opacity: i32,
    visible: bool,
    #[serde(flatten)]
    content: ContentEntry<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum ContentEntry<'a> {
    TileLayer {
        width: i32,
        height: i32,
        data: &'a [Gid],
    },
    ObjectGroup {
        draworder: &'static str,
        objects: ObjectList<'a>,
    },
}

impl<'a> LayerEntry<'a> {
    fn new(layer: &'a Layer) -> Self {
        let content = match &layer.content {
            Content::Tiles(gids) => ContentEntry::TileLayer {
                width: gids.size().x,
                height: gids.size().y,
                data: gids.values(),
            },
            Content::Objects(objects) => ContentEntry::ObjectGroup {
                draworder: "index",
                objects: ObjectList {
                    first_id: layer.first_object_id,
                    objects,
                },
            },
        };
        Self {
            id: layer.id,
            name: layer.name,
            x: 0,
            y: 0,
            opacity: 1,
            visible: layer.is_visible,
            content,
        }
    }
}

/// A list of objects that get their ids while they are serialised. This avoids a numbered copy of the
/// list, which on a large map has a million objects.
struct ObjectList<'a> {
    first_id: usize,
    objects: &'a [TiledObject<'a>],
}

impl Serialize for ObjectList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbered = (self.first_id..).zip(self.objects);
        serializer.collect_seq(numbered.map(|(id, object)| ObjectEntry::new(id, object)))
    }
}

#[derive(Serialize)]
struct ObjectEntry<'a> {
    id: usize,
    name: &'a str,
    r#type: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    gid: Option<Gid>,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    rotation: i32,
    visible: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ellipse: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    point: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    properties: &'a [TiledProperty],
}

impl<'a> ObjectEntry<'a> {
    fn new(id: usize, object: &'a TiledObject) -> Self {
        let gid = match object.shape {
            Shape::Tile(gid) => Some(gid),
            _ => None,
        };
        Self {
            id,
            name: object.name,
            r#type: object.kind,
            gid,
            x: object.rect.x,
            y: object.rect.y,
            width: object.rect.w,
            height: object.rect.h,
            rotation: 0,
            visible: object.is_visible,
            ellipse: object.shape == Shape::Ellipse,
            point: object.shape == Shape::Point,
            properties: &object.properties,
        }
    }
}

#[derive(Serialize)]
struct TilesetEntry<'a> {
    /// The first fields, which differ between a `.tsj` file and a tileset that is embedded in a map.
    #[serde(flatten)]
    heading: Value,
    name: &'a str,
    image: &'a str,
    imagewidth: i32,
    imageheight: i32,
    tilewidth: i32,
    tileheight: i32,
    columns: usize,
    tilecount: u32,
    margin: usize,
    spacing: usize,
    properties: &'a [TiledProperty],
    tiles: Vec<Value>,
}

fn describe_tileset(heading: Value, tileset: &Tileset) -> TilesetEntry<'_> {
    TilesetEntry {
        heading,
        name: &tileset.name,
        image: &tileset.image,
        imagewidth: tileset.image_size.x,
        imageheight: tileset.image_size.y,
        tilewidth: tileset.tile.x,
        tileheight: tileset.tile.y,
        columns: tileset.columns,
        tilecount: tileset.count,
        margin: tileset.margin,
        spacing: tileset.spacing,
        properties: &tileset.properties,
        tiles: tileset.tiles.iter().map(describe_tile).collect(),
    }
}

fn describe_tile(tile: &SpecialTile) -> Value {
    match tile {
        SpecialTile::Animated { id, frames } => {
            let mut animation = Vec::new();
            for frame in frames {
                animation.push(json!({ "tileid": frame.tile, "duration": frame.ms }));
            }
            json!({ "id": id, "animation": animation })
        }
        SpecialTile::Colliding {
            id,
            properties,
            shapes,
        } => json!({
            "id": id,
            "properties": **properties,
            "objectgroup": {
                "type": "objectgroup",
                "name": "",
                "draworder": "index",
                "x": 0,
                "y": 0,
                "opacity": 1,
                "visible": true,
                "objects": ObjectList { first_id: 1, objects: shapes },
            },
        }),
    }
}
