//! Remembering which files each map was drawn into, so that a ship draws only what has changed.
//!
//! The cache holds no file, only hashes: a file is taken from the output folder if it is still what was written. So
//! a cache that is missing, stale or damaged costs time and nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::Path;

use check::Checked;
use formats::Place;
use serde::{Deserialize, Serialize};
use world::Map;

use crate::Build;
use crate::disk::write_whole;
use crate::hash::sha256;
use crate::output::File;

const NAME: &str = "cache";

/// The files of the maps that have one atlas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// Each path, with its SHA-256.
    files: Vec<(String, String)>,
    tiles: usize,
}

/// By the SHA-256 of all that an entry's files were made from.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Cache(BTreeMap<String, Entry>);

impl Cache {
    pub(crate) fn load(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(NAME)).unwrap_or_default();
        let whole = text.split_once('\n').filter(|(hash, json)| *hash == sha256(json.as_bytes()));
        Self(whole.and_then(|(_, json)| serde_json::from_str(json).ok()).unwrap_or_default())
    }

    /// A failure is not reported, since the next ship is only slower for it.
    pub(crate) fn save(&self, folder: &Path) {
        if let Ok(json) = serde_json::to_string(&self.0) {
            _ = write_whole(&folder.join(NAME), format!("{}\n{json}", sha256(json.as_bytes())).as_bytes(), folder);
        }
    }

    pub(crate) fn insert(&mut self, key: String, files: &[File], tiles: usize) {
        self.0.insert(
            key,
            Entry { files: files.iter().map(|file| (file.path.clone(), file.hash.clone())).collect(), tiles },
        );
    }

    /// An entry's files and its count of tiles, if they are all still in `out`.
    pub(crate) fn recall(&self, key: &str, out: &Path) -> Option<(Vec<File>, usize)> {
        let entry = self.0.get(key)?;
        let recall = |(path, hash): &(String, String)| {
            let full = Some(out.join(path)).filter(|full| full.is_file())?;
            Some(File { is_recalled: true, ..File::new(path, fs::read(full).ok()?) }).filter(|file| file.hash == *hash)
        };
        Some((entry.files.iter().map(recall).collect::<Option<_>>()?, entry.tiles))
    }
}

/// A hash of all that the files of some maps are made from: their specs, and whatever the rest of the world tells them.
pub(crate) fn key(build: &Build, checked: &Checked, maps: &[&Map], group: Range<usize>) -> String {
    let mut parts = build.style.clone();
    for at in group {
        let specs = build.maps.specs[at].iter().map(|file| sha256(build.report.sources[*file].text.as_bytes()));
        let landings = checked.leads(at).iter().map(|leads| (std::mem::discriminant(leads), leads.landings()));
        let place = |landing| Place::new(landing, maps);
        let leads = Vec::from_iter(landings.map(|(sort, landings)| (sort, Vec::from_iter(landings.iter().map(place)))));
        let joins = Vec::from_iter(checked.joins(at).iter().map(|join| (join.side, &maps[join.map].name, join.offset)));
        let own = (&maps[at].name, maps[at].kind, Vec::from_iter(specs));
        parts += &format!("{:?}", (own, leads, joins, checked.doorstep(at).map(place)));
    }
    sha256(parts.as_bytes())
}
