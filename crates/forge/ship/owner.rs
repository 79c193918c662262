//! Whether the files in an output folder are this project's or another's.
//!
//! The files themselves do not show this, since its bytes do not depend on where the project is. So forge
//! goes by where the folder lies, by the cache's record of the project's last ship, and by the settings of
//! the projects in nearby folders.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use export::path;
use source::{Diagnostics, Source, Sources};

use super::cache::Cache;
use super::survey::Survey;
use crate::compile::out_folder::OutFolder;
use crate::compile::settings::{SETTINGS_FILE, Settings};
use crate::files::disk::{Disk, locate, readable_entries};

pub(super) enum Owner {
    This,
    /// The project at this path has the same output folder.
    Other(PathBuf),
    /// No other project was found, but most of the maps in the output folder are not this project's.
    Unknown,
}

/// Whose output `out` holds, as the project in `root` sees it.
pub(super) fn find_owner(root: &Path, out: &Path, survey: &Survey, cache: &Cache) -> Owner {
    // A folder belongs to the nearest project above it that ships there.
    for folder in out.ancestors().skip(1) {
        if is_same_folder(folder, root) {
            return Owner::This;
        }
        if ships_to(folder, out) {
            return Owner::Other(folder.to_owned());
        }
    }
    if remembers_old_files(survey, cache) {
        return Owner::This;
    }
    for folder in nearby_folders(root, out) {
        if !is_same_folder(&folder, root) && ships_to(&folder, out) {
            return Owner::Other(folder);
        }
    }
    let maps_removed = survey
        .changes
        .iter()
        .filter(|change| change.new.is_none() && path::is_map(&change.path))
        .count();
    if maps_removed > survey.maps_kept {
        Owner::Unknown
    } else {
        Owner::This
    }
}

/// Whether the project's last ship wrote every map and atlas that the new ship would replace or delete.
fn remembers_old_files(survey: &Survey, cache: &Cache) -> bool {
    let last_shipped = cache.files();
    for old in survey.old_files() {
        let is_map_or_atlas = path::is_in(&old.path, "maps") || path::is_shared_atlas(&old.path);
        if old.is_ours && is_map_or_atlas && !last_shipped.contains(&(old.path.clone(), old.hash()))
        {
            return false;
        }
    }
    true
}

/// The folders on the way from `root` to `out`, and those directly inside them.
fn nearby_folders(root: &Path, out: &Path) -> BTreeSet<PathBuf> {
    let mut found = BTreeSet::new();
    for (from, to) in [(root, out), (out, root)] {
        for folder in from.ancestors() {
            found.insert(folder.to_owned());
            found.extend(readable_entries(folder).map(|entry| entry.path()));
            if to.starts_with(folder) {
                break;
            }
        }
    }
    found
}

/// Whether `folder` is a project whose output folder is `out`.
fn ships_to(folder: &Path, out: &Path) -> bool {
    if !locate(folder, SETTINGS_FILE).is_file() {
        return false;
    }
    let disk = Disk::new(folder);
    let Ok(source) = Source::load(&disk, SETTINGS_FILE) else {
        return false;
    };
    let mut sources = Sources::default();
    let file = sources.add(source);
    // Errors in the other project's settings are ignored: they are for whoever builds that project.
    let settings = reader::read::<Settings>(&sources, file, &mut Diagnostics::default())
        .map(|parsed| parsed.value)
        .unwrap_or_default();
    is_same_folder(&OutFolder::from_settings(&settings, &disk).path, out)
}

/// Neither path need exist.
fn is_same_folder(one: &Path, other: &Path) -> bool {
    if one == other {
        return true;
    }
    match (dunce::canonicalize(one), dunce::canonicalize(other)) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}
