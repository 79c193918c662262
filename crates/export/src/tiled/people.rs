//! People as tile objects. Each look of a map is a tileset, whose tiles are the frames of its sheet.

use std::collections::HashMap;

use runtime::{LookSheet, MapData, Name, Rect, Side, Size};
use serde_json::json;

use super::model::{Gid, Shape, TiledObject, Tileset};
use super::properties::{TiledProperty, tiled_properties};
use super::story::with_when;
use crate::engine::{Marker, object_tiles};

/// The tilesets of a map's looks, each with the number of its first tile. `first` is that of the first.
pub(super) fn look_tilesets(map: &MapData, mut first: Gid) -> Vec<(Gid, Tileset)> {
    let mut tilesets = Vec::new();
    for (name, sheet) in &map.looks {
        let tileset = look_tileset(name, sheet);
        let count = tileset.count;
        tilesets.push((first, tileset));
        first += count;
    }
    tilesets
}

fn look_tileset(name: &Name, sheet: &LookSheet) -> Tileset {
    let rows = Side::ALL.len();
    let night = TiledProperty {
        name: "night".to_owned(),
        value_type: "file",
        value: json!(sheet.night),
    };
    let values = json!({ "stand": sheet.stand, "walk": sheet.walk, "ms": sheet.ms });
    let timing = tiled_properties(values, &None);
    Tileset {
        name: format!("look.{name}"),
        image: sheet.image.clone(),
        image_size: Size::new(
            sheet.frame.x * sheet.columns as i32,
            sheet.frame.y * rows as i32,
        ),
        tile: sheet.frame,
        columns: sheet.columns,
        count: (sheet.columns * rows) as u32,
        margin: 0,
        spacing: 0,
        properties: timing.iter().cloned().chain([night]).collect(),
        tiles: Vec::new(),
    }
}

/// Puts each person after the tiles of their row. `objects` has one item for each of the map's [`object_tiles`],
/// and `tilesets` are its [`look_tilesets`].
pub(super) fn with_people<'a>(
    objects: Vec<TiledObject<'a>>,
    map: &'a MapData,
    markers: &[Marker<'a>],
    tilesets: &[(Gid, Tileset)],
) -> Vec<TiledObject<'a>> {
    if map.looks.is_empty() {
        return objects;
    }
    let firsts = tilesets.iter().map(|(first, _)| *first);
    let first_tiles: HashMap<&Name, Gid> = map.looks.keys().zip(firsts).collect();
    let bases = object_tiles(map).map(|tile| map.objects[tile.object].base);
    let mut by_base: Vec<_> = bases.zip(objects).collect();
    for marker in markers {
        let Some(person) = marker.person else {
            continue;
        };
        let (entity, sheet) = (person.entity, person.sheet);
        let frame = person.facing() as usize * sheet.columns + sheet.stand;
        // A tile object is placed by its bottom left corner.
        let corner = (entity.at * map.tile + sheet.offset).by(0, sheet.frame.y);
        let values = json!({ "base": entity.at.y, "look": person.look });
        let properties = tiled_properties(with_when(values, &entity.when), &None);
        let object = TiledObject {
            name: &entity.id,
            kind: &entity.kind,
            shape: Shape::Tile(first_tiles[person.look] + frame as u32),
            is_visible: marker.is_in_new_game,
            owner: marker.owner,
            ..TiledObject::new(Rect::at(corner, sheet.frame), properties)
        };
        by_base.push((entity.at.y, object));
    }
    by_base.sort_by_key(|(base, _)| *base);
    by_base.into_iter().map(|(_, object)| object).collect()
}
