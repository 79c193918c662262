//! The files that `forge atlas` writes: the atlas, and for each picture a *map*, which says which tile is
//! on each of its cells.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::Result;
use atlas::{Slicer, Slices};
use export::{SlicedAtlas, SlicedMap};

use super::options::SliceOptions;

pub(super) const ATLAS: &str = "atlas.png";
pub(super) const MAP_ENDING: &str = ".map.json";

/// One picture as tiles of the atlas.
pub(super) struct SlicedPicture {
    /// The name of its map's file.
    pub map_name: String,
    pub slices: Slices,
}

/// A map that is to be written.
pub(super) struct NewMap {
    pub name: String,
    pub json: Vec<u8>,
}

/// An atlas and its maps, still in memory.
pub(super) struct Output {
    pub png: Vec<u8>,
    /// What each map says of the atlas.
    pub atlas: SlicedAtlas,
    pub maps: Vec<NewMap>,
}

impl Output {
    pub(super) fn new(
        slicer: &Slicer,
        pictures: &[SlicedPicture],
        options: &SliceOptions,
    ) -> Result<Self> {
        let png = slicer.png()?;
        let atlas = SlicedAtlas::new(ATLAS, slicer, &png);
        let mut maps = Vec::new();
        for picture in pictures {
            let map = SlicedMap::new(&picture.slices, atlas.clone(), options.tile, options.flips);
            maps.push(NewMap {
                name: picture.map_name.clone(),
                json: map.json()?,
            });
        }
        Ok(Self { png, atlas, maps })
    }

    /// Every file is written to a temporary folder before any is moved into place, so that a full disk
    /// leaves no map with the wrong atlas.
    pub(super) fn write(&self, folder: &Path) -> io::Result<()> {
        let mut files = vec![(ATLAS, &self.png)];
        files.extend(self.maps.iter().map(|map| (map.name.as_str(), &map.json)));

        fs::create_dir_all(folder)?;
        let staging = tempfile::tempdir_in(folder)?;
        for (name, bytes) in &files {
            fs::write(staging.path().join(name), bytes)?;
        }
        for (name, _) in &files {
            fs::rename(staging.path().join(name), folder.join(name))?;
        }
        Ok(())
    }
}
