//! forge's own format: a JSON file for each map, and the atlases as PNGs. See `docs/output.md`.

use std::io;

use rayon::prelude::*;
use runtime::MapData;

use crate::exporter::{Exporter, OutputFile};
use crate::json_layout::{Layout, to_json};
use crate::path;
use crate::shipped::{ShippedAtlas, ShippedMap, ShippedWorld};

/// The contents of `.gitattributes`. It stops git from converting line endings, so that the files match
/// their hashes in the manifest on every system.
const GIT_ATTRIBUTES: &str = "* -text\n";

pub(crate) struct JsonExporter;

impl Exporter for JsonExporter {
    fn map_files(&self, map: &ShippedMap) -> io::Result<Vec<OutputFile>> {
        let json = to_json(&map.data, |field| match field {
            "size" | "atlas" | "properties" => Layout::OneLine,
            _ => Layout::ItemPerLine,
        })?;
        Ok(vec![OutputFile::new(MapData::path(&map.data.name), json)])
    }

    fn atlas_files(&self, atlas: &ShippedAtlas) -> io::Result<Vec<OutputFile>> {
        let mut paths = vec![path::atlas(atlas.owner)];
        if atlas.changes_with_seasons {
            paths.extend(atlas.season_paths().map(|(_, paths)| paths));
        }
        let encode = |index: usize| match index.checked_sub(1) {
            Some(season) => atlas.packed.season_pngs(season),
            None => atlas.packed.pngs(),
        };
        let pngs: Vec<_> = (0..paths.len()).into_par_iter().map(encode).collect();
        let mut files = Vec::new();
        for (paths, pngs) in paths.into_iter().zip(pngs) {
            let [day, night] = pngs?;
            files.push(OutputFile::new(paths.day, day));
            files.push(OutputFile::new(paths.night, night));
        }
        Ok(files)
    }

    fn world_files(&self, _world: &ShippedWorld, _tile: i32) -> io::Result<Vec<OutputFile>> {
        Ok(vec![OutputFile::new(
            path::GIT_ATTRIBUTES,
            GIT_ATTRIBUTES.into(),
        )])
    }
}
