//! Comparing the output folder with what should be in it. Nothing is changed here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use export::{manifest, path};
use rayon::prelude::*;
use source::{fold, slashed};

use super::cache::Cache;
use super::change::{Change, OldFile};
use super::listing::{KnownFiles, Listing, is_real_folder, refuse_blocked_folder};
use super::staging::{Leftovers, STAGING};
use crate::render::artifacts::Artifact;

/// How the output folder differs from the artifacts.
pub(super) struct Survey<'a> {
    /// Removals come first. If the manifest changes, it is last.
    pub changes: Vec<Change<'a>>,
    /// How many of the maps that forge wrote there are still shipped.
    pub maps_kept: usize,
    /// Whether an earlier ship left its staging folder behind.
    pub was_interrupted: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn new(out: &Path, new_files: &'a [Artifact]) -> Result<Self> {
        let listing = Listing::read(out, new_files)?;
        refuse_blocked_folder(out, STAGING)?;
        let was_interrupted = is_real_folder(out, STAGING)?;
        let leftovers = if was_interrupted {
            Leftovers::find(&out.join(STAGING))?
        } else {
            Leftovers::default()
        };
        let known = KnownFiles::read(out, &listing, leftovers.journaled)?;
        let folder = OldFolder {
            out,
            listing,
            known,
        };

        let old_paths = folder.old_paths(new_files);
        let writes: Vec<Option<Change>> = new_files
            .par_iter()
            .zip(&old_paths)
            .map(|(new, old_path)| folder.compare(new, *old_path))
            .collect::<Result<_>>()?;
        let still_shipped: BTreeSet<&str> = old_paths.into_iter().flatten().collect();

        let mut changes = Vec::new();
        for unlisted in &leftovers.unlisted {
            let path = slashed(unlisted.strip_prefix(out)?);
            changes.push(Change::removal(OldFile::read(out, &path)?));
        }
        changes.extend(folder.removals(&still_shipped)?);
        changes.extend(writes.into_iter().flatten());

        let maps_kept = still_shipped
            .iter()
            .filter(|path| path::is_map(path) && folder.known.has_path(path))
            .count();
        Ok(Self {
            changes,
            maps_kept,
            was_interrupted,
        })
    }

    /// The files that would be replaced or removed.
    pub(super) fn old_files(&self) -> impl Iterator<Item = &OldFile> {
        self.changes.iter().filter_map(|change| change.old.as_ref())
    }

    /// The files that would be replaced or removed, and that are *foreign*: not exactly as forge wrote
    /// them. A ship rescues such files.
    pub(super) fn foreign_files(&self) -> impl Iterator<Item = &OldFile> {
        self.old_files().filter(|old| !old.is_ours)
    }

    /// Marks every file that would be replaced or removed as foreign, so that it is rescued.
    pub(super) fn mark_all_foreign(&mut self) {
        for change in &mut self.changes {
            if let Some(old) = &mut change.old {
                old.is_ours = false;
            }
        }
    }

    /// Marks the old manifest as foreign if it was edited. A manifest holds no hash of itself, so only the
    /// cache can reveal an edit that keeps forge's formatting.
    pub(super) fn mark_manifest_foreign_if_edited(&mut self, cache: &Cache) {
        let Some(Change {
            path,
            old: Some(old),
            new: Some(new),
        }) = self.changes.last_mut()
        else {
            return;
        };
        if path != path::MANIFEST || !cache.is_edited_manifest(&old.contents.bytes) {
            return;
        }
        // If the two manifests differ only in their lists of files, the old one was not edited but came
        // from another ship, as after a merge.
        let (old_world, _) = manifest::split_at_files(&old.contents.bytes);
        let (new_world, _) = manifest::split_at_files(&new.bytes);
        if old_world != new_world {
            old.is_ours = false;
        }
    }
}

/// The output folder before the ship.
struct OldFolder<'a> {
    out: &'a Path,
    listing: Listing,
    known: KnownFiles,
}

impl OldFolder<'_> {
    /// For each new file, the path of whatever it takes the place of.
    fn old_paths<'s>(&'s self, new_files: &'s [Artifact]) -> Vec<Option<&'s str>> {
        let paths = self.listing.paths();
        let by_folded_path: BTreeMap<_, _> = paths.map(|path| (fold(path), path)).collect();
        let mut old_paths = Vec::new();
        for new in new_files {
            if self.listing.contains(&new.path) {
                old_paths.push(Some(new.path.as_str()));
            } else if let Some(&other_spelling) = by_folded_path.get(&fold(&new.path))
                && self.replaces_other_spelling(new, other_spelling)
            {
                old_paths.push(Some(other_spelling));
            } else {
                old_paths.push(None);
            }
        }
        old_paths
    }

    /// Whether a new file takes the place of the file `other_spelling`, whose path differs only in letter
    /// case. It does if forge wrote the old file, or if the disk cannot tell the two paths apart.
    fn replaces_other_spelling(&self, new: &Artifact, other_spelling: &str) -> bool {
        self.known.has_path(other_spelling) || self.out.join(&new.path).symlink_metadata().is_ok()
    }

    /// The change that puts `new` in place. `None` if the same file is there already.
    fn compare<'n>(&self, new: &'n Artifact, old_path: Option<&str>) -> Result<Option<Change<'n>>> {
        if new.is_cached && self.listing.has_regular_file(&new.path) {
            return Ok(None);
        }
        let mut change = Change {
            path: new.path.clone(),
            old: None,
            new: Some(new),
        };
        if let Some(old_path) = old_path {
            let mut old = OldFile::read(self.out, old_path)?;
            if old.is_same_as(new) {
                return Ok(None);
            }
            old.is_ours = self.known.is_unmodified(&old);
            change.old = Some(old);
        }
        Ok(Some(change))
    }

    /// The files that forge once wrote and no longer ships.
    fn removals(&self, still_shipped: &BTreeSet<&str>) -> Result<Vec<Change<'static>>> {
        let mut removals = Vec::new();
        for path in self.known.paths() {
            if path::is_ours(path)
                && self.listing.has_regular_file(path)
                && !still_shipped.contains(path)
            {
                let mut old = OldFile::read(self.out, path)?;
                old.is_ours = self.known.is_unmodified(&old);
                removals.push(Change::removal(old));
            }
        }
        Ok(removals)
    }
}
