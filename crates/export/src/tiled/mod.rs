//! The Tiled export. A map is built once, and written both as JSON and as XML. See `docs/tiled.md`.

mod layers;
mod model;
mod properties;
mod story;
mod tilesets;
mod tmj;
mod tmx;
mod world_file;

use std::io;

use self::tilesets::{atlas_tileset, collision_tileset};
use crate::engine::collision_sheet_png;
use crate::exporter::{Exporter, OutputFile};
use crate::path;
use crate::shipped::{ShippedAtlas, ShippedMap, ShippedWorld};

pub(crate) struct TiledExporter;

impl Exporter for TiledExporter {
    fn map_files(&self, map: &ShippedMap) -> io::Result<Vec<OutputFile>> {
        let name = &map.data.name;
        let tiled = layers::tiled_map(map)?;
        let (json, xml) = rayon::join(|| tmj::map_json(&tiled), || tmx::map_xml(&tiled));
        Ok(vec![
            OutputFile::new(path::tiled_map(name, "tmj"), json?),
            OutputFile::new(path::tiled_map(name, "tmx"), xml?),
        ])
    }

    fn atlas_files(&self, atlas: &ShippedAtlas) -> io::Result<Vec<OutputFile>> {
        let path = format!("{}/{}.tsj", path::TILED, atlas.owner.unwrap_or("atlas"));
        Ok(vec![OutputFile::new(
            path,
            tmj::tileset_json(&atlas_tileset(atlas))?,
        )])
    }

    fn world_files(&self, world: &ShippedWorld, tile: i32) -> io::Result<Vec<OutputFile>> {
        let collision_tileset = tmj::tileset_json(&collision_tileset(tile))?;
        Ok(vec![
            OutputFile::new(
                path::collision_sheet(path::TILED),
                collision_sheet_png(tile)?,
            ),
            OutputFile::new(path::TILED_WORLD, world_file::world_json(world, tile)?),
            OutputFile::new(
                format!("{}/forge.collision.tsj", path::TILED),
                collision_tileset,
            ),
        ])
    }
}
