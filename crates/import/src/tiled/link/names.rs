//! What the maps are called, and which map a warp means.
//!
//! A *base folder* is the last folder before any wildcard in a glob pattern of the `[tiled]` table's `maps`.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use source::{Diagnostics, Name, Named, Spanned};
use world::Map;

use crate::paths::{beside, in_folder, strip_folder, without_ending};
use crate::tiled::read::TiledMap;
use crate::tiled::rules::Naming;

/// Every name by which a warp may give a map.
pub(crate) struct MapNames<'a> {
    /// For each name or alias, the map's real name, with the span of the start of the map's file.
    maps: Named<Spanned<Name>>,
    /// The base folders. `None` unless maps are named by path.
    folders: Option<&'a BTreeSet<String>>,
}

/// Gathers the names of all maps. Imported maps whose name is taken are reported and dropped. If maps are
/// named by path, each also gets shorter forms of its path as aliases. `folders` are the base folders.
pub(crate) fn name_maps<'a>(
    imported: &mut Vec<TiledMap>,
    native: &[&Map],
    naming: &Naming,
    folders: &'a BTreeSet<String>,
    diagnostics: &mut Diagnostics,
) -> MapNames<'a> {
    let mut names = MapNames {
        maps: Named::new(),
        folders: None,
    };
    for map in native {
        names.add_own_name(map, diagnostics);
    }
    imported.retain(|tiled| names.add_own_name(&tiled.map, diagnostics));
    if matches!(naming, Naming::Path) {
        names.folders = Some(folders);
        names.add_path_aliases(imported, folders);
    }
    names
}

impl MapNames<'_> {
    /// Registers `name` for `map`. Returns whether the name was free.
    fn add(&mut self, name: &str, map: &Map) -> bool {
        let own_name = Spanned::new(map.name.clone(), map.source.top());
        self.maps.add_exact(name, own_name)
    }

    /// Registers a map's real name. Returns whether the name was free, and reports a duplicate if not.
    fn add_own_name(&mut self, map: &Map, diagnostics: &mut Diagnostics) -> bool {
        let is_free = self.add(&map.name, map);
        if !is_free && let Some(first) = self.maps.get(&map.name) {
            let name = Spanned::new(map.name.to_string(), map.source.top());
            diagnostics.duplicate("map", &name, first.span);
        }
        is_free
    }

    /// An alias that is taken is left out.
    fn add_alias(&mut self, alias: &str, map: &mut Map) {
        if self.add(alias, map) {
            map.source.aliases.push(alias.into());
        }
    }

    /// Adds as aliases each map's path without its file extension, and its path relative to a base folder,
    /// with and without the extension. A relative path that two maps share is not added.
    fn add_path_aliases(&mut self, imported: &mut [TiledMap], folders: &BTreeSet<String>) {
        let mut uses = FxHashMap::<String, usize>::default();
        for TiledMap { map, .. } in imported.iter_mut() {
            let path = map.name.clone();
            self.add_alias(without_ending(&path), map);
            for short in short_paths(&path, folders) {
                *uses.entry(short.to_owned()).or_default() += 1;
            }
        }
        for TiledMap { map, .. } in imported {
            let path = map.name.clone();
            for short in short_paths(&path, folders) {
                if uses[short] == 1 {
                    self.add_alias(without_ending(short), map);
                    self.add_alias(short, map);
                }
            }
        }
    }

    /// The real name of the map that `written` refers to in the file at `from`. A candidate name that matches
    /// in exact letter case is preferred to any other.
    pub(super) fn find(&self, written: &str, from: &str) -> Option<&Name> {
        let mut first_found = None;
        for candidate in self.candidates(written, from) {
            let Some(index) = self.maps.position(&candidate) else {
                continue;
            };
            let own_name = &self.maps[index].value;
            if **self.maps.name(index) == *candidate.trim() {
                return Some(own_name);
            }
            first_found.get_or_insert(own_name);
        }
        first_found
    }

    /// The names that `written` may stand for. Tiled writes a path relative to the map's file. People write
    /// one relative to the project's root, or to a base folder.
    fn candidates(&self, written: &str, from: &str) -> Vec<String> {
        let mut candidates = Vec::new();
        if let Some(folders) = self.folders {
            candidates.push(beside(from, written));
            candidates.push(in_folder("", written));
            for folder in folders {
                if strip_folder(from, folder).is_some() {
                    candidates.push(in_folder(folder, written));
                }
            }
        }
        candidates.push(written.to_owned());
        candidates
    }
}

/// `path` relative to each of `folders` that it lies in.
fn short_paths<'a>(path: &'a str, folders: &BTreeSet<String>) -> impl Iterator<Item = &'a str> {
    folders
        .iter()
        .filter_map(move |folder| strip_folder(path, folder))
}
