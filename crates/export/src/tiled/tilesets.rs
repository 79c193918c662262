//! The two tilesets of every map: its atlas, and the sheet of collision tiles, which are called
//! *barriers*.

use atlas::Atlas;
use runtime::Size;
use serde_json::{Value, json};

use super::model::{Frame, SpecialTile, TiledObject, Tileset};
use super::properties::{TiledProperties, TiledProperty, tiled_properties};
use crate::engine::Barrier;
use crate::path::{self, AtlasPaths};
use crate::shipped::ShippedAtlas;

/// The atlas as it usually looks. Its properties name its other pictures.
pub(super) fn atlas_tileset(atlas: &ShippedAtlas) -> Tileset {
    let paths = path::atlas(atlas.owner);
    let mut properties = vec![file_property("night".to_owned(), &paths.night)];
    for (season, paths) in atlas.season_paths() {
        for (field, picture) in [("image", paths.day), ("night", paths.night)] {
            properties.push(file_property(format!("seasons.{season}.{field}"), &picture));
        }
    }
    tileset(atlas.packed, &paths.day, properties)
}

/// The atlas in one season, which can take the place of the usual tileset.
pub(super) fn season_tileset(atlas: &ShippedAtlas, paths: &AtlasPaths) -> Tileset {
    let night = file_property("night".to_owned(), &paths.night);
    tileset(atlas.packed, &paths.day, vec![night])
}

fn file_property(name: String, path: &str) -> TiledProperty {
    TiledProperty {
        name,
        value_type: "file",
        value: path::relative_to(path::TILED, path).into(),
    }
}

fn tileset(packed: &Atlas, picture: &str, properties: Vec<TiledProperty>) -> Tileset {
    let mut tiles = Vec::new();
    for animation in &packed.animations {
        let frames = animation
            .frames()
            .map(|(tile, ms)| Frame { tile, ms })
            .collect();
        tiles.push(SpecialTile::Animated {
            id: animation.tile,
            frames,
        });
    }
    Tileset {
        name: "atlas".to_owned(),
        image: path::relative_to(path::TILED, picture),
        image_size: packed.size(),
        tile: Size::new(1, 1) * packed.tile as i32,
        columns: packed.packing.columns,
        // Tiled counts every slot in the picture, including the empty ones.
        count: (packed.packing.columns * packed.rows()) as u32,
        margin: packed.packing.extrude,
        spacing: 2 * packed.packing.extrude,
        properties: properties.into(),
        tiles,
    }
}

pub(super) fn collision_tileset(tile: i32) -> Tileset {
    Tileset {
        name: "collision".to_owned(),
        image: path::relative_to(path::TILED, &path::collision_sheet(path::TILED)),
        image_size: Size::new(Barrier::COUNT as i32 * tile, tile),
        tile: Size::new(tile, tile),
        columns: Barrier::COUNT as usize,
        count: Barrier::COUNT,
        margin: 0,
        spacing: 0,
        properties: TiledProperties::default(),
        tiles: Barrier::all()
            .into_iter()
            .map(|barrier| barrier_tile(barrier, tile))
            .collect(),
    }
}

/// The custom properties of a barrier: `solid`, `jump` for a ledge, or the name of each side that has a
/// *rim*, which is a thin wall.
pub(super) fn barrier_values(barrier: Barrier) -> Value {
    let mut values = json!({});
    let rims = barrier.rims();
    if rims.is_empty() {
        values["solid"] = json!(true);
    }
    values["jump"] = json!(barrier.jump());
    for side in rims {
        values[side.to_string()] = json!(true);
    }

    values
}

fn barrier_tile(barrier: Barrier, tile: i32) -> SpecialTile {
    let mut shapes = Vec::new();
    for rect in barrier.shapes(tile) {
        shapes.push(TiledObject::new(rect, TiledProperties::default()));
    }
    SpecialTile::Colliding {
        id: barrier.index(),
        properties: tiled_properties(barrier_values(barrier), &None),
        shapes,
    }
}
