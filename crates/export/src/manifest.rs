//! Writing `manifest.json`, and reading the manifest of an earlier ship even if it is damaged.

use std::collections::BTreeMap;

use runtime::{FORMAT_VERSION, KeyPlace, Manifest, Name, StartPlace};
use world::{KeyOrigin, Start};

use crate::json_layout::{Layout, to_json};
use crate::shipped::ShippedWorld;

const HASH_LENGTH: usize = 64;

/// The manifest of a world. `files` has the hash of every other file, by path.
pub fn write(
    world: &ShippedWorld,
    seasons: &[Name],
    files: BTreeMap<String, String>,
) -> serde_json::Result<Vec<u8>> {
    let start_place = |start: &Start| StartPlace {
        place: world.place(&start.landing),
        leave: start.outside.as_ref().map(|outside| world.place(outside)),
    };
    let story = world.checked.story();
    let mut manifest = Manifest {
        version: FORMAT_VERSION,
        start: start_place(world.checked.start()),
        entries: world.checked.entries().iter().map(start_place).collect(),
        goal: story.goal.as_ref().map(|goal| goal.value.clone()),
        flags: story
            .flags
            .iter()
            .map(|(name, start)| (name.clone(), *start))
            .collect(),
        keys: Default::default(),
        spent: Vec::new(),
        opens: Default::default(),
        seasons: seasons.to_vec(),
        maps: world
            .shipped_maps()
            .iter()
            .map(|map| map.name.clone())
            .collect(),
        files,
    };
    for ((name, key), landing) in story.keys.iter().zip(world.checked.keys().values()) {
        let place = match (landing, &key.origin) {
            (Some(landing), _) => KeyPlace::Lies(world.place(landing)),
            (None, KeyOrigin::Given) => KeyPlace::Given,
            (None, _) => KeyPlace::Game,
        };
        manifest.keys.insert(name.clone(), place);
        if key.is_spent {
            manifest.spent.push(name.clone());
        }
        if !key.opens.is_empty() {
            manifest.opens.insert(name.clone(), key.opens.clone());
        }
    }
    manifest_json(&manifest)
}

fn manifest_json(manifest: &Manifest) -> serde_json::Result<Vec<u8>> {
    to_json(manifest, |field| match field {
        "start" | "goal" | "seasons" => Layout::OneLine,
        _ => Layout::ItemPerLine,
    })
}

/// Whether `bytes` are a manifest of the current version, formatted byte for byte as forge writes it.
pub fn is_untouched(bytes: &[u8]) -> bool {
    let Ok(manifest) = serde_json::from_slice::<Manifest>(bytes) else {
        return false;
    };
    manifest.version == FORMAT_VERSION && manifest_json(&manifest).is_ok_and(|json| json == bytes)
}

/// The pairs of a path and its hash that can still be found in a manifest. The file may be truncated or
/// hold a merge conflict, so it is not parsed as JSON. The result is empty for a file that lacks the
/// fields of forge's manifest, such as another tool's list of hashes.
pub fn listed_files(bytes: &[u8]) -> Vec<(String, String)> {
    let text = String::from_utf8_lossy(bytes);
    let parts: Vec<&str> = text.split('"').collect();
    let mut files = Vec::new();
    if !["version", "start", "files"]
        .iter()
        .all(|field| parts.contains(field))
    {
        return files;
    }
    for window in parts.windows(3) {
        if let [path, between, hash] = window
            && between.trim() == ":"
            && hash.len() == HASH_LENGTH
            && hash.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            files.push(((*path).to_owned(), (*hash).to_owned()));
        }
    }
    files
}

/// Splits a manifest that forge wrote in two: the fields that describe the world, and the field
/// `files`.
pub fn split_at_files(bytes: &[u8]) -> (&[u8], &[u8]) {
    let heading = b"\n  \"files\": {";
    let start = bytes
        .windows(heading.len())
        .position(|window| window == heading);
    bytes.split_at(start.unwrap_or(0))
}
