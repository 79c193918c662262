//! A random interior with terrain, heights and ledges, and a model of its JSON as the manual describes it.
//! Its story has two stages: before and after a walker treads on the cell that sets `quake`.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::oracle::dice::Dice;
use crate::oracle::shipped::Shipped;
use crate::oracle::town_model::cells;
use crate::support::json::Cell;

/// Two halls with a doorway between them, a mat in one and a stair in the other.
const PLAN: [&str; 11] = [
    "#CCCCC#CCCCC#",
    "#AAAAA#AAUAA#",
    "#.....#.....#",
    "#.....#.....#",
    "#.....#.....#",
    "#.....#.....#",
    "#.....d.....#",
    "#.....#.....#",
    "#.....#.....#",
    "#.....#.....#",
    "##D##########",
];
const SIZE: Cell = (13, 11);
const DOORWAY: Cell = (6, 6);
const MAT: Cell = (2, 10);
const ARRIVAL: Cell = (2, 9);
const STAIR: Cell = (9, 1);

/// The name of each letter of the model, and the way that it is jumped. Grass and soil have letters of
/// the plan in the kit.
const MEANINGS: [(char, &str, Option<&str>); 13] = [
    ('.', "floor", None),
    ('d', "doorway", None),
    ('D', "mat", None),
    ('U', "stair-up", None),
    ('g', "grass", None),
    ('s', "soil", None),
    ('^', "stairs", None),
    ('=', "bridge", None),
    ('v', "ledge", Some("south")),
    ('<', "ledge-west", Some("west")),
    ('>', "ledge-east", Some("east")),
    ('w', "water", None),
    ('%', "cliff", None),
];

struct Area {
    corner: Cell,
    size: Cell,
    /// The value of `quake` that it needs, if any.
    when: Option<bool>,
    terrain: Option<char>,
    height: Option<u8>,
}

pub(crate) struct Cellar {
    ground: char,
    cliff_rows: i32,
    areas: Vec<Area>,
    trigger: Cell,
}

fn planned((x, y): Cell) -> char {
    PLAN[y as usize].as_bytes()[x as usize].into()
}

fn name_of(letter: char) -> Option<&'static str> {
    let meaning = MEANINGS.iter().find(|meaning| meaning.0 == letter);
    meaning.map(|meaning| meaning.1)
}

fn is_overlay(letter: char) -> bool {
    "^=v<>".contains(letter)
}

impl Area {
    fn random(dice: &mut Dice) -> Self {
        let (terrain, height, size) = match dice.below(10) {
            0 | 1 => (
                None,
                Some(1 + dice.below(2) as u8),
                (2 + dice.below(6), 2 + dice.below(4)),
            ),
            2 => (
                Some(dice.pick(&['w', 's'])),
                Some(1),
                (2 + dice.below(3), 2),
            ),
            3 => (Some('w'), None, dice.pick(&[(7, 1), (1, 11), (3, 3)])),
            4 => (
                Some(dice.pick(&['g', 's', '='])),
                None,
                (1 + dice.below(5), 1 + dice.below(3)),
            ),
            5 | 6 => (Some('^'), None, (1, 2 + dice.below(4))),
            7 => (Some('v'), None, (3 + dice.below(8), 1)),
            _ => (Some(dice.pick(&['<', '>'])), None, (1, dice.pick(&[3, 11]))),
        };
        let size = (size.0 as i32, size.1 as i32);
        let mut below = |room: i32| dice.below(room as usize + 1) as i32;
        Self {
            corner: (below(SIZE.0 - size.0), below(SIZE.1 - size.1)),
            size,
            when: dice.pick(&[None, None, Some(true), Some(false)]),
            terrain,
            height,
        }
    }

    fn toml(&self) -> String {
        let ((x, y), (width, height)) = (self.corner, self.size);
        let mut keys = format!("[[areas]]\nrect = [{x}, {y}, {width}, {height}]\n");
        if let Some(name) = self.terrain.and_then(name_of) {
            keys += &format!("terrain = '{name}'\n");
        }
        if let Some(height) = self.height {
            keys += &format!("height = {height}\n");
        }
        match self.when {
            Some(true) => keys + "when = 'quake'\n",
            Some(false) => keys + "when = 'not quake'\n",
            None => keys,
        }
    }
}

impl Cellar {
    /// One in which a walker can always be put down by the mat.
    pub(crate) fn new(dice: &mut Dice) -> Self {
        loop {
            let mut floor = cells((0, 0), SIZE);
            floor.retain(|cell| planned(*cell) == '.' && *cell != ARRIVAL);
            let cellar = Self {
                ground: dice.pick(&['.', '.', 's', 'g']),
                cliff_rows: 1 + dice.below(2) as i32,
                areas: (0..=dice.below(6)).map(|_| Area::random(dice)).collect(),
                trigger: dice.pick(&floor),
            };
            let is_open = |quake| ".gs^=".contains(cellar.square(ARRIVAL, quake).0);
            if is_open(false) && is_open(true) {
                return cellar;
            }
        }
    }

    /// The terrain and the level of a cell of the floor.
    fn painted(&self, (x, y): Cell, quake: bool) -> (char, u8) {
        let (mut letter, mut level) = (self.ground, 0);
        for area in &self.areas {
            let (across, down) = (x - area.corner.0, y - area.corner.1);
            let covers = (0..area.size.0).contains(&across) && (0..area.size.1).contains(&down);
            if covers && area.when.is_none_or(|value| value == quake) {
                letter = area.terrain.unwrap_or(letter);
                level = area.height.unwrap_or(level);
            }
        }
        (letter, level)
    }

    /// A cell's letter in the model, and its height. That of a wall is left at 0.
    fn square(&self, (x, y): Cell, quake: bool) -> (char, char) {
        let digit = |level: u8| char::from(b'0' + level);
        let level_at = |cell| digit(self.painted(cell, quake).1);
        match planned((x, y)) {
            '.' => {}
            'd' => return ('d', level_at((x - 1, y))),
            'D' => return ('D', level_at((x, y - 1))),
            'U' => return ('U', level_at((x, y + 1))),
            wall => return (wall, '0'),
        }
        let (letter, level) = self.painted((x, y), quake);
        let column = (1..=self.cliff_rows).map(|rows| (x, y - rows));
        let floor = column.take_while(|above| planned(*above) == '.');
        let top = floor
            .map(|above| self.painted(above, quake))
            .find(|top| top.1 > level);
        match letter {
            '^' => ('^', '^'),
            _ if !is_overlay(letter) && top.is_some_and(|top| top.0 != '^') => ('%', digit(level)),
            _ => (letter, digit(level)),
        }
    }

    /// The legend's name for each cell that is no wall, and its height.
    pub(crate) fn names_and_heights(&self, quake: bool) -> BTreeMap<Cell, (&'static str, char)> {
        let named = |cell| {
            let (letter, height) = self.square(cell, quake);
            Some((cell, (name_of(letter)?, height)))
        };
        cells((0, 0), SIZE).into_iter().filter_map(named).collect()
    }

    /// Whether the doorway is ever at another height than the floor to its east, or under a cliff face.
    pub(crate) fn has_bad_doorway(&self) -> bool {
        let (x, y) = DOORWAY;
        [false, true].into_iter().any(|quake| {
            let level = self.painted((x - 1, y), quake).1;
            let (east, east_level) = self.painted((x + 1, y), quake);
            let has_face = self.cliff_rows == 2 && self.painted((x - 1, y - 2), quake).1 > level;
            has_face || (east_level != level && !is_overlay(east))
        })
    }

    /// `more` is further keys of the interior.
    pub(crate) fn files(&self, more: &str) -> [(&'static str, String); 3] {
        let settings =
            "start = 'a#0,0'\nflags.quake = false\nkeys.raft = { at = 'a#0,1', opens = 'water' }\n";
        let town = "size = [3, 2]\nwarps = [{ at = [2, 0], to = 'den' }]";
        let mut spec = format!(
            "{more}\nplan = '''\n{}\n'''\ncliff_rows = {}\n\
             warps = [{{ at = [{}, {}], to = 'a#0,0' }}]\n\
             zones = [{{ id = 'z', kind = 'z', rect = [{}, {}, 1, 1], sets = 'quake' }}]\n",
            PLAN.join("\n"),
            self.cliff_rows,
            STAIR.0,
            STAIR.1,
            self.trigger.0,
            self.trigger.1
        );
        if let Some(name) = name_of(self.ground)
            && self.ground != '.'
        {
            spec += &format!("ground = '{name}'\n");
        }
        spec.extend(self.areas.iter().map(Area::toml));
        [
            ("forge.toml", settings.to_owned()),
            ("towns/a.toml", town.to_owned()),
            ("interiors/den.toml", spec),
        ]
    }

    pub(crate) fn model(&self) -> Shipped {
        let rows = |part: fn((char, char)) -> char| -> Vec<String> {
            let row = |y| {
                (0..SIZE.0)
                    .map(|x| part(self.square((x, y), false)))
                    .collect()
            };
            (0..SIZE.1).map(row).collect()
        };
        let mut changes = Vec::new();
        for cell in cells((0, 0), SIZE) {
            let (letter, height) = self.square(cell, true);
            if (letter, height) != self.square(cell, false) {
                changes.push(json!({ "when": { "flag": "quake" }, "letter": letter, "height": height, "cells": [cell] }));
            }
        }
        let meaning = |(letter, name, jump): (char, &str, Option<&str>)| {
            let entry = json!({ "is": name, "walk": !"w%".contains(letter), "jump": jump });
            (letter.to_string(), entry)
        };
        let legend: Map<String, Value> = MEANINGS.into_iter().map(meaning).collect();
        let town = json!({
            "name": "a", "kind": "town", "size": [3, 2], "letters": ["...", "..."], "legend": legend,
            "warps": [{ "at": [2, 0], "to": "den", "map": "den", "land": ARRIVAL }],
        });
        let den = json!({
            "name": "den", "kind": "interior", "size": SIZE, "legend": legend, "changes": changes,
            "letters": rows(|square| square.0), "heights": rows(|square| square.1),
            "warps": [{ "at": STAIR, "to": "a#0,0", "map": "a", "land": [0, 0] }, { "at": MAT, "to": "leave" }],
            "zones": [{ "cells": [self.trigger], "sets": ["quake"] }],
        });
        Shipped {
            manifest: json!({
                "start": { "map": "a", "land": [0, 0] },
                "flags": { "quake": false },
                "keys": { "raft": { "map": "a", "land": [0, 1] } },
                "opens": { "raft": ["water"] },
            }),
            maps: BTreeMap::from([("a".to_owned(), town), ("den".to_owned(), den)]),
        }
    }
}
