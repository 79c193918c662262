//! Remembering which files each map was rendered into, so that a ship renders only what has changed.
//!
//! The cache holds no file's contents, only hashes: a file is taken from the output folder if it is still
//! what was written. So a cache that is missing, stale or damaged never changes what is shipped.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use export::{manifest, sha256};
use serde::{Deserialize, Serialize};

use super::target::{STATE_FOLDER, ShipTarget};
use crate::files::rescue::Contents;
use crate::files::write::write_whole;
use crate::render::artifacts::{Artifact, Artifacts, AtlasGroup, GroupCache, PathAndHash};

const FILE_NAME: &str = "cache";

/// What the last ship of a project wrote.
#[derive(Debug)]
pub(crate) struct Cache {
    /// By the hash of all that the files were made from.
    records: BTreeMap<String, Record>,
    /// Where the cache's own file is.
    folder: PathBuf,
    out: PathBuf,
}

/// The files of one *group*, which is an atlas and the maps that are drawn from it. The manifest has a
/// record of its own.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Record {
    files: Vec<PathAndHash>,
    /// Distinct tiles in the group's atlas.
    tiles: usize,
}

impl Cache {
    pub(crate) fn load(target: &ShipTarget) -> Self {
        let folder = target.work_folder.join(STATE_FOLDER);
        let (_, json) = find_cache_file(&folder);
        let records = json.and_then(|json| serde_json::from_str(&json).ok());
        Self {
            records: records.unwrap_or_default(),
            folder,
            out: target.out.path.clone(),
        }
    }

    /// Records `artifacts` for the next ship. A failure is not reported, since the next ship is only slower
    /// for it.
    pub(super) fn save_if_changed(&self, artifacts: &Artifacts) {
        let records = records_of(artifacts);
        if records == self.records {
            return;
        }
        if let Ok(json) = serde_json::to_string(&records) {
            let (path, _) = find_cache_file(&self.folder);
            let text = format!("{}\n{json}", sha256(json.as_bytes()));
            let _ = write_whole(&path, text.as_bytes(), &self.folder);
        }
    }

    /// Whether `manifest` has the same list of files as the last ship's manifest, but differs elsewhere.
    pub(super) fn is_edited_manifest(&self, manifest: &[u8]) -> bool {
        let Some(record) = self.records.get(&manifest_key(manifest)) else {
            return false;
        };
        let hash = sha256(manifest);
        record.files.iter().all(|(_, written)| *written != hash)
    }

    /// Each map and atlas of the last ship, and its manifest.
    pub(super) fn files(&self) -> BTreeSet<&PathAndHash> {
        let records = self.records.values();
        records.flat_map(|record| &record.files).collect()
    }
}

impl GroupCache for Cache {
    /// A group's files, if they are all still in the output folder as they were written.
    fn cached_group(&self, key: &str) -> Option<AtlasGroup> {
        let record = self.records.get(key)?;
        let mut files = Vec::new();
        for (path, hash) in &record.files {
            let full_path = self.out.join(path);
            // Reading a pipe would never end.
            if !full_path.is_file() {
                return None;
            }
            let mut file = Artifact::new(path, fs::read(full_path).ok()?);
            if file.hash != *hash {
                return None;
            }
            file.is_cached = true;
            files.push(file);
        }
        Some(AtlasGroup {
            files,
            tile_count: record.tiles,
        })
    }
}

fn records_of(artifacts: &Artifacts) -> BTreeMap<String, Record> {
    let mut records = BTreeMap::new();
    for group in &artifacts.groups {
        let files = &artifacts.files[group.files.clone()];
        let record = Record {
            files: files.iter().map(Artifact::path_and_hash).collect(),
            tiles: group.tile_count,
        };
        records.insert(group.key.clone(), record);
    }
    if let Some(manifest) = artifacts.files.last() {
        let record = Record {
            files: vec![manifest.path_and_hash()],
            tiles: 0,
        };
        records.insert(manifest_key(&manifest.bytes), record);
    }
    records
}

/// The key of a manifest's record. Only the list of files is hashed, so the key stays the same when the
/// rest of the manifest is edited.
fn manifest_key(manifest: &[u8]) -> String {
    let (_, file_list) = manifest::split_at_files(manifest);
    sha256(file_list)
}

/// The cache's path, and its JSON if the file exists. A file that is damaged or is not forge's is left
/// alone, and the cache takes the next name: `cache-2`, `cache-3` and so on.
fn find_cache_file(folder: &Path) -> (PathBuf, Option<String>) {
    let mut path = folder.join(FILE_NAME);
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        if let Some(json) = read_verified_json(&path) {
            return (path, Some(json));
        }
        number += 1;
        path = folder.join(format!("{FILE_NAME}-{number}"));
    }
    (path, None)
}

/// What follows a file's first line, if that line is its hash.
fn read_verified_json(path: &Path) -> Option<String> {
    let contents = Contents::read(path).ok()?;
    let (hash, json) = str::from_utf8(&contents.bytes).ok()?.split_once('\n')?;
    if hash != sha256(json.as_bytes()) {
        return None;
    }
    Some(json.to_owned())
}
