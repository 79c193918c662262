//! Numbers for the names in a game's JSON, so that a state is small and quick to compare.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::oracle::shipped::{Shipped, fields, items};
use crate::oracle::story::{Condition, FlagChanges, Instance, Mark, NO_INSTANCE};
use crate::support::json::{list, number, text};

pub(crate) struct Names {
    maps: Vec<String>,
    flags: Vec<String>,
    keys: Vec<String>,
    instances: Vec<String>,
    /// By the map and the name of what is marked.
    marks: BTreeMap<(String, String), Mark>,
    next_mark: u8,
}

#[track_caller]
fn index(names: &[String], name: &str) -> usize {
    match names.iter().position(|other| other == name) {
        Some(index) => index,
        None => panic!("{name} is not among {names:?}"),
    }
}

impl Names {
    pub(crate) fn new(shipped: &Shipped) -> Self {
        let manifest = &shipped.manifest;
        let mut instances = BTreeSet::new();
        collect_instances(manifest, &mut instances);
        for map in shipped.maps.values() {
            collect_instances(&map["warps"], &mut instances);
            collect_instances(&map["things"], &mut instances);
        }
        let names_in = |table| fields(table).map(|(name, _)| name.clone()).collect();
        Self {
            maps: shipped.maps.keys().cloned().collect(),
            flags: names_in(&manifest["flags"]),
            keys: names_in(&manifest["keys"]),
            instances: instances.into_iter().collect(),
            marks: BTreeMap::new(),
            next_mark: 0,
        }
    }

    pub(crate) fn map(&self, name: &str) -> usize {
        index(&self.maps, name)
    }

    /// The flag's bit.
    pub(crate) fn flag(&self, name: &str) -> u64 {
        1 << index(&self.flags, name)
    }

    pub(crate) fn key(&self, name: &str) -> usize {
        index(&self.keys, name)
    }

    pub(crate) fn keys(&self, names: &Value) -> Vec<usize> {
        let names = items(names).iter();
        names.map(|name| self.key(text(name))).collect()
    }

    /// The instance that a start, a warp or a key's place names.
    pub(crate) fn instance(&self, place: &Value) -> Instance {
        match place["instance"].as_str() {
            Some(name) => 1 + index(&self.instances, name) as Instance,
            None => NO_INSTANCE,
        }
    }

    /// The mark of something on a map, or with [`Value::Null`] for that, on none.
    pub(crate) fn mark(&mut self, map: &Value, name: &str) -> Mark {
        let key = (map["name"].to_string(), name.to_owned());
        if let Some(mark) = self.marks.get(&key) {
            return *mark;
        }
        let mark = Mark(self.next_mark);
        let mut bits = 1;
        if map["kind"] == "interior" {
            bits += self.instances.len() as u8;
        }
        let next_mark = self.next_mark.checked_add(bits);
        self.next_mark = next_mark.expect("too much story to list its states");
        self.marks.insert(key, mark);
        mark
    }

    /// The `sets`, `clears` and `toggles` of a thing, a warp or a zone.
    pub(crate) fn flag_changes(&self, owner: &Value) -> FlagChanges {
        let bits = |field: &str| {
            let names = items(&owner[field]).iter();
            names.fold(0, |bits, name| bits | self.flag(text(name)))
        };
        FlagChanges {
            sets: bits("sets"),
            clears: bits("clears"),
            toggles: bits("toggles"),
        }
    }

    /// Reads a condition that stands on a map. One that is left out always holds.
    pub(crate) fn condition(&mut self, map: &Value, tree: &Value) -> Condition {
        let Some((node, inner)) = fields(tree).next() else {
            return Condition::Always;
        };
        let mut parts = || {
            let parts = list(inner).iter();
            parts.map(|part| self.condition(map, part)).collect()
        };
        match node.as_str() {
            "all" => Condition::All(parts()),
            "any" => Condition::Any(parts()),
            "not" => Condition::Not(Box::new(self.condition(map, inner))),
            "flag" => Condition::Flag(self.flag(text(inner))),
            "used" => Condition::Used(self.mark(map, text(inner))),
            "at_least" => Condition::AtLeast {
                key: self.key(text(&inner[0])),
                count: number(&inner[1]),
            },
            _ => panic!("{tree} is no condition"),
        }
    }
}

fn collect_instances(value: &Value, found: &mut BTreeSet<String>) {
    if let Some(name) = value["instance"].as_str() {
        found.insert(name.to_owned());
    }
    for (_, inner) in fields(value) {
        collect_instances(inner, found);
    }
    for inner in value.as_array().into_iter().flatten() {
        collect_instances(inner, found);
    }
}
