//! The Godot 4 export: one scene a map. Its nodes are described in `docs/godot.md`.

mod layers;
mod nodes;
mod people;
mod scene;
mod sort_order;
mod story;
mod syntax;
mod tileset;

use std::io;

use crate::engine::collision_sheet_png;
use crate::exporter::{Exporter, OutputFile};
use crate::path;
use crate::shipped::{ShippedMap, ShippedWorld};

pub(crate) struct GodotExporter;

impl Exporter for GodotExporter {
    fn map_files(&self, map: &ShippedMap) -> io::Result<Vec<OutputFile>> {
        let mut text = Vec::new();
        scene::write_scene(&mut text, map)?;
        let path = format!("{}/{}.tscn", path::GODOT, map.data.name);
        Ok(vec![OutputFile::new(path, text)])
    }

    fn world_files(&self, _world: &ShippedWorld, tile: i32) -> io::Result<Vec<OutputFile>> {
        Ok(vec![OutputFile::new(
            path::collision_sheet(path::GODOT),
            collision_sheet_png(tile)?,
        )])
    }
}
