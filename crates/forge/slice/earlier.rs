//! Checking what is in the folder before `forge atlas` writes there. The command replaces only files that
//! it can prove it wrote, and leaves no map pointing at the wrong tiles. A *map* here is a `STEM.map.json`,
//! which says which tile of the atlas is on each cell of one picture.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use atlas::Slicer;
use same_file::is_same_file;
use source::{fold, limit};

use super::old_maps::{OldMap, OldMaps};
use super::options::SliceOptions;
use super::output::{ATLAS, NewMap, Output};

/// The folder that is to be written to, as it is now.
pub(super) struct ExistingOutput<'a> {
    pub folder: &'a Path,
    /// Where the atlas is that `--keep` names.
    pub kept_atlas: Option<&'a Path>,
    pub options: &'a SliceOptions,
}

impl ExistingOutput<'_> {
    /// Refuses unless `output` can be written with no loss. Gives updated maps for the pictures that an
    /// earlier run sliced into the same atlas, since each map records the atlas's size and hash.
    pub(super) fn check_and_refresh(
        &self,
        old_maps: OldMaps,
        output: &Output,
        slicer: &Slicer,
    ) -> Result<Vec<NewMap>> {
        for new in &output.maps {
            self.check_map_is_replaceable(new, &old_maps)?;
        }
        let old_png = self.read_atlas()?;
        if let Some(old_png) = &old_png
            && *old_png != output.png
            && !self.is_own_atlas(old_png, &old_maps)?
        {
            return Err(self.refusal_to_replace(ATLAS));
        }

        let mut others = old_maps.maps;
        others.retain(|old| {
            !output.maps.iter().any(|new| self.replaces(new, old)) && old.uses_atlas(ATLAS)
        });
        if others.is_empty() {
            return Ok(Vec::new());
        }
        self.refresh_maps(others, old_png, output, slicer)
    }

    fn check_map_is_replaceable(&self, new: &NewMap, old_maps: &OldMaps) -> Result<()> {
        if !self.has_file(&new.name)? {
            return Ok(());
        }
        let old = match old_maps.maps.iter().find(|old| self.replaces(new, old)) {
            Some(old) => old,
            // The map of a hidden picture is hidden too, and so is not listed.
            None => &OldMap::read(&self.folder.join(&new.name))?,
        };
        if old.json == new.json || old.is_unedited() {
            Ok(())
        } else {
            Err(self.refusal_to_replace(&new.name))
        }
    }

    /// Whether `new` would overwrite `old`. If their names differ in letter case, that depends on the disk.
    fn replaces(&self, new: &NewMap, old: &OldMap) -> bool {
        fold(&new.name) == fold(&old.name)
            && is_same_file(self.folder.join(&new.name), self.folder.join(&old.name))
                .unwrap_or(false)
    }

    /// Whether forge wrote the atlas `png`: either a map records its hash, or it is exactly what forge
    /// would write for its tiles.
    fn is_own_atlas(&self, png: &[u8], old_maps: &OldMaps) -> Result<bool> {
        if old_maps
            .of_atlas(ATLAS)
            .any(|(_, map)| map.atlas.is_of(png) == Some(true))
        {
            return Ok(true);
        }
        let tile = match old_maps.of_atlas(ATLAS).next() {
            Some((_, map)) => map.tile,
            None => self.options.tile,
        };
        match tiles_of(png, tile) {
            Some(tiles) => Ok(tiles.is_written_as(png)?),
            None => Ok(false),
        }
    }

    /// Refuses unless the maps of other pictures stay right with the new atlas, and gives an updated copy
    /// of each such map that has not been edited.
    fn refresh_maps(
        &self,
        others: Vec<OldMap>,
        old_png: Option<Vec<u8>>,
        output: &Output,
        slicer: &Slicer,
    ) -> Result<Vec<NewMap>> {
        // If the atlas has been moved away, the file that `--keep` names may be that atlas.
        let is_moved = old_png.is_none();
        let old_png = old_png
            .or_else(|| fs::read(self.kept_atlas?).ok())
            .unwrap_or_default();
        let old_tiles = tiles_of(&old_png, self.options.tile);
        let keeps_indices = old_tiles.as_ref().is_some_and(|old| slicer.extends(old));
        let keeps_columns = old_tiles.is_some_and(|old| old.columns == slicer.columns);

        let mut refreshed = Vec::new();
        for old in others {
            let is_of_other_atlas = old.parsed().is_some_and(|map| {
                map.tile != self.options.tile
                    || (is_moved && map.atlas.is_of(&old_png) == Some(false))
            });
            let name = old.name.clone();
            ensure!(
                keeps_indices && !is_of_other_atlas,
                "{name} would point at the wrong tiles; slice its image too, add --keep {}, or delete it",
                self.options.out.join(ATLAS).display()
            );
            if old.is_unedited()
                && let Some(mut map) = old.into_parsed()
            {
                map.atlas = output.atlas.clone();
                let json = map.json()?;
                refreshed.push(NewMap { name, json });
            } else {
                ensure!(
                    keeps_columns,
                    "{name} would point at the wrong tiles, since the atlas must be widened and that map has been \
                     edited; move it away"
                );
            }
        }
        Ok(refreshed)
    }

    /// `None` if there is no atlas.
    fn read_atlas(&self) -> Result<Option<Vec<u8>>> {
        if !self.has_file(ATLAS)? {
            return Ok(None);
        }
        let png = fs::read(self.folder.join(ATLAS)).with_context(|| self.cannot_read(ATLAS))?;
        Ok(Some(png))
    }

    /// Whether the folder has a file of this name. A link or a folder of that name is an error, since forge
    /// cannot have written it.
    fn has_file(&self, name: &str) -> Result<bool> {
        match self.folder.join(name).symlink_metadata() {
            Ok(found) if found.is_file() => Ok(true),
            Ok(_) => Err(self.refusal_to_replace(name)),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(false)
            }
            Err(error) => Err(error).context(self.cannot_read(name)),
        }
    }

    fn cannot_read(&self, name: &str) -> String {
        format!("cannot read {}", self.options.out.join(name).display())
    }

    fn refusal_to_replace(&self, name: &str) -> Error {
        anyhow!(
            "{} is not as `forge atlas` wrote it, so it may be your own work; move it, or give another folder with -o",
            self.options.out.join(name).display()
        )
    }
}

/// The tiles of an atlas; `None` unless `png` is a picture that divides into whole tiles.
fn tiles_of(png: &[u8], tile: i32) -> Option<Slicer> {
    if !(1..=limit::PICTURE_SIDE).contains(&tile) {
        return None;
    }
    let picture = atlas::decode(png).ok()?;
    let merges_flips = false;
    let mut tiles = Slicer::new(tile, merges_flips);
    tiles.keep(&picture.frames[0]).ok()?;
    Some(tiles)
}
