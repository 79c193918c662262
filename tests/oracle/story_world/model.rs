//! A [`Draft`] as the JSON that the manual describes, for a world that the gate will not ship. Each
//! warp has the `id` of its entry too.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::draft::{
    Destination, Draft, Entry, HOUSE, Kind, Origin, STAIR_LANDING, Spot, Stage, cells_of,
};
use super::formula::Formula;
use super::specs::plan;
use crate::oracle::ground::SIDE;
use crate::oracle::shipped::Shipped;

impl Spot {
    /// As the JSON gives a place.
    pub(crate) fn place(&self) -> Value {
        json!({ "map": self.map, "instance": self.instance, "land": self.cell })
    }
}

fn tree(formula: &Option<Formula>) -> Value {
    formula.as_ref().map_or(Value::Null, Formula::tree)
}

fn all<'a>(formulas: impl IntoIterator<Item = &'a Formula>) -> Value {
    let parts: Vec<Value> = formulas.into_iter().map(Formula::tree).collect();
    json!({ "all": parts })
}

fn push(map: &mut Value, list: &str, item: Value) {
    if map[list].is_null() {
        map[list] = json!([]);
    }
    map[list].as_array_mut().unwrap().push(item);
}

impl Draft {
    pub(crate) fn model(&self) -> Shipped {
        let mut maps = BTreeMap::new();
        for &town in &self.towns {
            maps.insert(town.to_owned(), self.bare_town(town));
        }
        for &(name, fitting) in &self.interiors {
            let open = json!({ "walk": true });
            let map = json!({
                "kind": "interior",
                "size": [6, 6],
                "letters": plan(fitting),
                "legend": { ".": open, "U": open, "u": open, "L": open },
            });
            maps.insert(name.to_owned(), map);
        }
        for (name, map) in &mut maps {
            map["name"] = json!(name);
            for (number, entry) in self.entries_of(name).into_iter().enumerate() {
                self.add_entry(map, entry, number);
            }
        }
        let manifest = self.manifest();
        Shipped { manifest, maps }
    }

    fn manifest(&self) -> Value {
        let mut manifest = json!({ "start": self.start(&self.starts[0]) });
        for entry in &self.starts[1..] {
            push(&mut manifest, "entries", self.start(entry));
        }
        if let Some(goal) = &self.goal {
            manifest["goal"] = goal.tree();
        }
        for (flag, value) in &self.flags {
            manifest["flags"][flag] = value.clone();
        }
        for key in &self.keys {
            manifest["keys"][&key.name] = match key.origin {
                Origin::Given => json!("given"),
                Origin::Game => json!("game"),
                Origin::Lies(spot) => spot.place(),
            };
            if key.is_spent {
                push(&mut manifest, "spent", json!(key.name));
            }
            if key.opens_water {
                manifest["opens"][&key.name] = json!(["water"]);
            }
        }
        manifest
    }

    fn start(&self, spot: &Spot) -> Value {
        let mut start = spot.place();
        if let Some(door) = self.door_to(spot) {
            let (x, y) = door.cells[0];
            start["leave"] = json!({ "map": door.map, "land": [x, y + 1] });
        }
        start
    }

    /// The first door that leads to a spot's instance of the house.
    pub(super) fn door_to(&self, spot: &Spot) -> Option<&Entry> {
        let mut entries = self.towns.iter().flat_map(|town| self.entries_of(town));
        entries.find(|entry| match (entry.kind, entry.rules.to) {
            (Kind::Building, Some(Destination::Spot(to))) => {
                spot.instance.is_some() && to.instance == spot.instance
            }
            _ => false,
        })
    }

    /// A town with its ground and its edges.
    fn bare_town(&self, town: &str) -> Value {
        let stages = self.stages(town);
        let first = &stages[0].ground;
        let mut map = first.to_json();
        for Stage { conditions, ground } in &stages[1..] {
            for at in cells_of((0, 0), (SIDE as i32, SIDE as i32)) {
                let (letter, height) = ground.letters_at(at);
                if (letter, height) != first.letters_at(at) {
                    let change = json!({
                        "when": all(conditions),
                        "letter": char::from(letter),
                        "height": char::from(height),
                        "cells": [at],
                    });
                    push(&mut map, "changes", change);
                }
            }
        }
        for edge in &self.edges {
            let (other, side, offset) = match edge.towns {
                [first, other] if first == town => (other, edge.side, edge.offset),
                [other, second] if second == town => (other, edge.side.opposite(), -edge.offset),
                _ => continue,
            };
            let needs = all(edge.needs.iter().flatten());
            let edge =
                json!({ "side": side.name(), "map": other, "offset": offset, "needs": needs });
            push(&mut map, "edges", edge);
        }
        map
    }

    /// `number` is the entry's own among those of its map.
    fn add_entry(&self, map: &mut Value, entry: &Entry, number: usize) {
        let when = tree(&entry.rules.when);
        let mut rules = json!({
            "id": entry.id,
            "cells": entry.cells,
            "when": when,
            "needs": tree(&entry.rules.needs),
            "lock": entry.rules.lock,
        });
        for (key, names) in entry.rules.lists() {
            rules[key] = json!(names);
        }
        match entry.kind {
            Kind::Area(_) => {}
            Kind::Zone => push(map, "zones", rules),
            Kind::Warp => self.add_warp(map, entry, rules, number),
            Kind::Building => {
                // A walker passes behind the top row.
                let walls = json!({ "when": when, "letter": "X", "cells": entry.footprint()[3..] });
                let door = json!({ "when": when, "letter": ".", "cells": entry.cells });
                push(map, "changes", walls);
                push(map, "changes", door);
                self.add_warp(map, entry, rules, number);
            }
            Kind::Prop(_) | Kind::Entity { .. } => add_object(map, entry, rules),
        }
    }

    fn add_warp(&self, map: &mut Value, entry: &Entry, rules: Value, number: usize) {
        let mut warp = with_target(rules, entry);
        if entry
            .rules
            .lock
            .as_ref()
            .is_some_and(|key| self.can_lose(key))
        {
            warp["lock_id"] = json!(number);
        }
        for at in &entry.cells {
            warp["at"] = json!(at);
            push(map, "warps", warp.clone());
        }
    }

    fn can_lose(&self, name: &String) -> bool {
        self.keys
            .iter()
            .any(|key| key.name == *name && key.is_spent)
            || self
                .entries
                .iter()
                .any(|entry| entry.rules.takes.contains(name))
    }
}

fn add_object(map: &mut Value, entry: &Entry, mut rules: Value) {
    let when = rules["when"].clone();
    if entry.is_solid() {
        let blocks_when = match entry.rules.lock {
            Some(_) => json!({ "all": [when, { "not": { "used": entry.id } }] }),
            None => when.clone(),
        };
        let change = json!({ "when": blocks_when, "letter": "o", "cells": entry.cells });
        push(map, "changes", change);
    }
    if matches!(entry.kind, Kind::Prop("counter")) {
        let counter = json!({ "at": entry.cells[0], "size": [1, 1], "when": when });
        push(map, "counters", counter);
    }
    if entry.rules.to.is_some() {
        rules["warp"] = with_target(json!({ "at": entry.cells[0] }), entry);
    }
    if entry.rules.has_effect() {
        push(map, "things", rules);
    }
}

/// A warp with the fields that say where its entry leads.
fn with_target(mut warp: Value, entry: &Entry) -> Value {
    let to = entry.rules.to.unwrap();
    let floor = |map| json!({ "map": map, "land": STAIR_LANDING });
    let target = match to {
        Destination::Spot(spot) => spot.place(),
        Destination::Floor(map) => floor(map),
        Destination::Lift => json!({ "choices": HOUSE.map(floor) }),
        Destination::Leave | Destination::External => json!({}),
    };
    for (key, value) in target.as_object().unwrap() {
        warp[key] = value.clone();
    }
    warp["to"] = json!(to.to_string());
    warp["one_way"] = json!(entry.rules.is_one_way);
    warp
}
