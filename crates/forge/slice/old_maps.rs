//! The maps that an earlier `forge atlas` may have left in a folder. A *map* here is a `STEM.map.json`,
//! which says which tile of an atlas is on each cell of one picture.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use export::SlicedMap;
use source::{fold, is_hidden};

use super::output::MAP_ENDING;

/// One `STEM.map.json` as it is on the disk.
pub(super) struct OldMap {
    pub name: String,
    pub json: Vec<u8>,
    /// Parsed when it is first needed. Parsing a large map is slow, and a map that has not changed is never
    /// parsed.
    parsed: OnceCell<Option<SlicedMap>>,
}

impl OldMap {
    pub(super) fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            name: file_name(path),
            json: fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
            parsed: OnceCell::new(),
        })
    }

    /// `None` if it can no longer be read as a map.
    pub(super) fn parsed(&self) -> Option<&SlicedMap> {
        self.parsed
            .get_or_init(|| SlicedMap::read(&self.json))
            .as_ref()
    }

    pub(super) fn into_parsed(self) -> Option<SlicedMap> {
        match self.parsed.into_inner() {
            Some(parsed) => parsed,
            None => SlicedMap::read(&self.json),
        }
    }

    /// Whether it is just as forge wrote it.
    pub(super) fn is_unedited(&self) -> bool {
        self.parsed()
            .is_some_and(|map| map.is_written_as(&self.json))
    }

    /// Whether this map takes its tiles from the atlas of this name. A map that cannot be parsed counts if
    /// its text contains the name.
    pub(super) fn uses_atlas(&self, atlas_name: &str) -> bool {
        match self.parsed() {
            Some(map) => fold(&map.atlas.image) == fold(atlas_name),
            None => String::from_utf8_lossy(&self.json).contains(&format!("\"{atlas_name}\"")),
        }
    }
}

/// All the maps in one folder, except hidden files.
pub(super) struct OldMaps {
    pub folder: PathBuf,
    /// In order of name.
    pub maps: Vec<OldMap>,
}

impl OldMaps {
    /// A folder that does not exist has none.
    pub(super) fn read(folder: &Path) -> Result<Self> {
        let mut maps = Vec::new();
        if folder.is_dir() {
            let entries = folder
                .read_dir()
                .with_context(|| format!("cannot list {}", folder.display()))?;
            for entry in entries {
                let path = entry?.path();
                if fold(&file_name(&path)).ends_with(MAP_ENDING)
                    && !is_hidden(&path)
                    && path.is_file()
                {
                    maps.push(OldMap::read(&path)?);
                }
            }
        }
        maps.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self {
            folder: folder.to_owned(),
            maps,
        })
    }

    /// The maps that can be read and that use the atlas of this name, each with the name of its file.
    pub(super) fn of_atlas(&self, atlas_name: &str) -> impl Iterator<Item = (&str, &SlicedMap)> {
        self.maps
            .iter()
            .filter(|old| old.uses_atlas(atlas_name))
            .filter_map(|old| Some((old.name.as_str(), old.parsed()?)))
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
