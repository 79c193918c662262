//! One map, and what each of its cells is to a walker at some point of the story.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::oracle::names::Names;
use crate::oracle::parts::{Counter, Edge, Thing, Warp, Zone};
use crate::oracle::shipped::{fields, is_imported, items};
use crate::oracle::side::Side;
use crate::oracle::story::{Condition, Instance, Story};
use crate::support::json::{Cell, cell, letters, list, text};

// What a map's `heights` holds, other than digits.
pub(crate) const STAIRS: u8 = b'^';
pub(crate) const DECK: u8 = b'=';

/// A cell as it is just now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Footing {
    pub walk: bool,
    pub jump: Option<Side>,
    pub height: u8,
}

/// What a letter of the legend means.
#[derive(Clone, Default)]
struct Meaning {
    walk: bool,
    jump: Option<Side>,
    /// The keys with which it can be walked on.
    opened_by: Vec<usize>,
}

struct Change {
    when: Condition,
    meaning: Meaning,
    height: Option<u8>,
}

/// A cell through the whole story.
struct Square {
    meaning: Meaning,
    height: u8,
    /// Later ones lie on top.
    changes: Vec<Change>,
    /// Indices into the map's warps.
    warps: Vec<usize>,
}

pub(crate) struct Map {
    pub name: String,
    pub is_town: bool,
    pub is_imported: bool,
    pub size: Cell,
    /// Row by row.
    squares: Vec<Square>,
    pub warps: Vec<Warp>,
    pub edges: Vec<Edge>,
    pub things: Vec<Thing>,
    pub zones: Vec<Zone>,
    pub counters: Vec<Counter>,
}

/// Reads each item of one of a map's lists.
fn read_all<T>(
    map: &Value,
    field: &str,
    names: &mut Names,
    read: fn(&Value, &Value, &mut Names) -> T,
) -> Vec<T> {
    let items = items(&map[field]).iter();
    items.map(|item| read(item, map, names)).collect()
}

fn first_byte(value: &Value) -> Option<u8> {
    value.as_str()?.bytes().next()
}

fn read_legend(map: &Value, manifest: &Value, names: &Names) -> BTreeMap<u8, Meaning> {
    let mut legend = BTreeMap::new();
    for (letter, entry) in fields(&map["legend"]) {
        let opened_by = fields(&manifest["opens"])
            .filter(|(_, terrains)| list(terrains).contains(&entry["is"]))
            .map(|(key, _)| names.key(key));
        let meaning = Meaning {
            walk: entry["walk"] == true,
            jump: entry["jump"].as_str().map(Side::named),
            opened_by: opened_by.collect(),
        };
        legend.insert(letter.as_bytes()[0], meaning);
    }
    legend
}

impl Map {
    pub(crate) fn read(name: &str, json: &Value, manifest: &Value, names: &mut Names) -> Self {
        let zones = read_all(json, "zones", names, Zone::read);
        let mut map = Self {
            name: name.to_owned(),
            is_town: json["kind"] == "town",
            is_imported: is_imported(json),
            size: cell(&json["size"]),
            squares: Vec::new(),
            warps: read_all(json, "warps", names, Warp::read),
            edges: read_all(json, "edges", names, Edge::read),
            things: read_all(json, "things", names, Thing::read),
            zones: zones.into_iter().flatten().collect(),
            counters: read_all(json, "counters", names, Counter::read),
        };

        // A model's legend leaves out the letters that block.
        let legend = read_legend(json, manifest, names);
        let meaning = |letter: u8| legend.get(&letter).cloned().unwrap_or_default();
        let heights: String = items(&json["heights"]).iter().map(text).collect();
        for (index, letter) in letters(json).concat().bytes().enumerate() {
            map.squares.push(Square {
                meaning: meaning(letter),
                height: *heights.as_bytes().get(index).unwrap_or(&b'0'),
                changes: Vec::new(),
                warps: Vec::new(),
            });
        }
        for change in items(&json["changes"]) {
            for at in list(&change["cells"]) {
                map.square_mut(cell(at)).changes.push(Change {
                    when: names.condition(json, &change["when"]),
                    meaning: meaning(first_byte(&change["letter"]).unwrap()),
                    height: first_byte(&change["height"]),
                });
            }
        }
        for index in 0..map.warps.len() {
            map.square_mut(map.warps[index].at).warps.push(index);
        }
        map
    }

    pub(crate) fn contains(&self, (x, y): Cell) -> bool {
        x >= 0 && y >= 0 && x < self.size.0 && y < self.size.1
    }

    fn square(&self, (x, y): Cell) -> &Square {
        &self.squares[(y * self.size.0 + x) as usize]
    }

    fn square_mut(&mut self, (x, y): Cell) -> &mut Square {
        &mut self.squares[(y * self.size.0 + x) as usize]
    }

    pub(crate) fn footing(&self, at: Cell, story: &Story, instance: Instance) -> Footing {
        if !self.contains(at) {
            return Footing::default();
        }
        let square = self.square(at);
        let mut meaning = &square.meaning;
        let mut height = square.height;
        for change in &square.changes {
            if change.when.holds(story, instance) {
                meaning = &change.meaning;
                height = change.height.unwrap_or(height);
            }
        }
        Footing {
            walk: meaning.walk || meaning.opened_by.iter().any(|key| story.keys[*key] > 0),
            jump: meaning.jump,
            height,
        }
    }

    /// The indices of the warps that are on a cell just now. Only an imported map can have several.
    pub(crate) fn warps_at(&self, at: Cell, story: &Story, instance: Instance) -> Vec<usize> {
        let mut present = Vec::new();
        for &index in &self.square(at).warps {
            if self.warps[index].when.holds(story, instance) {
                present.push(index);
            }
        }
        present
    }

    /// Whether a cell is open ground of one height, and no warp.
    pub(crate) fn can_land(&self, at: Cell, story: &Story, instance: Instance) -> bool {
        let footing = self.footing(at, story, instance);
        footing.walk
            && footing.jump.is_none()
            && footing.height != DECK
            && self.warps_at(at, story, instance).is_empty()
    }

    /// Whether a cell is the same all through the story, and stepping on it does nothing.
    pub(crate) fn is_plain(&self, at: Cell) -> bool {
        let square = self.square(at);
        square.changes.is_empty()
            && square.warps.is_empty()
            && square.meaning.opened_by.is_empty()
            && !self.zones.iter().any(|zone| zone.cells.contains(&at))
    }
}
