//! The Tiled export. A map is built once, and written both as JSON and as XML. See `docs/tiled.md`.

mod layers;
mod model;
mod people;
mod properties;
mod story;
mod tilesets;
mod tmj;
mod tmx;
mod world_file;

use std::io;

use self::tilesets::{atlas_tileset, collision_tileset, season_tileset};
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
        let stem = format!(
            "{}/{}",
            path::TILED,
            atlas.owner.unwrap_or(path::SHARED_ATLAS)
        );
        let usual = tmj::tileset_json(&atlas_tileset(atlas))?;
        let mut files = vec![OutputFile::new(format!("{stem}.tsj"), usual)];
        for (season, paths) in atlas.season_paths() {
            let json = tmj::tileset_json(&season_tileset(atlas, &paths))?;
            files.push(OutputFile::new(format!("{stem}.{season}.tsj"), json));
        }
        Ok(files)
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
