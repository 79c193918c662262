//! A random town with warps on and round its cliffs, and a model of its JSON as the manual describes
//! it. Its story has two stages: before and after a walker treads on the cell that sets `quake`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::oracle::dice::Dice;
use crate::oracle::shipped::Shipped;
use crate::oracle::town_model::cells;
use crate::support::json::Cell;

const WIDTH: i32 = 10;
const HEIGHT: i32 = 12;
/// These lie south of all that a face can reach.
const START: Cell = (0, HEIGHT - 1);
const KEY: Cell = (2, HEIGHT - 1);
const TRIGGER: Cell = (4, HEIGHT - 1);
/// The plan of the room that the warps lead to.
const DEN: [&str; 5] = ["#CCC#", "#AAA#", "#...#", "#...#", "##D##"];

/// The value of `quake` that an entry needs, if any.
type When = Option<bool>;

#[derive(Clone, Copy)]
enum Paint {
    Height(u8),
    Terrain(&'static str, u8),
}

struct Entry<T> {
    corner: Cell,
    size: Cell,
    when: When,
    what: T,
}

impl<T> Entry<T> {
    fn cells(&self) -> Vec<Cell> {
        cells(self.corner, self.size)
    }

    /// The values of `quake` with which it is there.
    fn stages(&self) -> Vec<bool> {
        self.when.map_or(vec![false, true], |value| vec![value])
    }

    fn keys(&self) -> String {
        let ((x, y), (width, height)) = (self.corner, self.size);
        let when = match self.when {
            Some(true) => "when = 'quake'\n",
            Some(false) => "when = 'not quake'\n",
            None => "",
        };
        format!("rect = [{x}, {y}, {width}, {height}]\n{when}")
    }
}

/// What an entry of `warps` has besides its place.
struct Passage {
    is_locked: bool,
}

pub(crate) struct CaveTown {
    cliff_rows: i32,
    areas: Vec<Entry<Paint>>,
    warps: Vec<Entry<Passage>>,
}

fn any_when(dice: &mut Dice) -> When {
    dice.pick(&[None, None, None, None, Some(true), Some(true), Some(false)])
}

fn tree(when: When) -> Value {
    match when {
        Some(true) => json!({ "flag": "quake" }),
        Some(false) => json!({ "not": { "flag": "quake" } }),
        None => Value::Null,
    }
}

impl CaveTown {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let mut town = Self {
            cliff_rows: 1 + dice.below(3) as i32,
            areas: Vec::new(),
            warps: Vec::new(),
        };
        for _ in 0..=dice.below(3) {
            let size = (4 + dice.below(7) as i32, 1 + dice.below(4) as i32);
            let left = dice.below((WIDTH - size.0 + 1) as usize) as i32;
            town.areas.push(Entry {
                corner: (left, dice.below(4) as i32),
                size,
                when: any_when(dice),
                what: Paint::Height(1 + dice.below(2) as u8),
            });
        }
        let crossings = [
            ("stairs", b'^'),
            ("stairs", b'^'),
            ("ledge", b'v'),
            ("bridge", b'='),
        ];
        for _ in 0..dice.below(3) {
            let (name, letter) = dice.pick(&crossings);
            if let Some(corner) = town.any_face(None, dice) {
                let size = (
                    1,
                    if name == "stairs" {
                        dice.pick(&[1, town.cliff_rows])
                    } else {
                        1
                    },
                );
                town.areas.push(Entry {
                    corner: (corner.0, corner.1.min(HEIGHT - 2 - size.1)),
                    size,
                    when: any_when(dice),
                    what: Paint::Terrain(name, letter),
                });
            }
        }
        for _ in 0..=dice.below(2) {
            town.add_warp(dice);
        }
        town
    }

    /// A cell of some face, most often at its foot.
    fn any_face(&self, when: When, dice: &mut Dice) -> Option<Cell> {
        let quake = when.unwrap_or(dice.one_in(2));
        let may_be_high = dice.one_in(5);
        let mut faces = cells((0, 0), (WIDTH, HEIGHT));
        faces.retain(|&(x, y)| {
            self.is_face((x, y), quake) && (may_be_high || !self.is_face((x, y + 1), quake))
        });
        dice.draw(&mut faces)
    }

    fn add_warp(&mut self, dice: &mut Dice) {
        let when = any_when(dice);
        let Some((x, y)) = self.any_face(when, dice) else {
            return;
        };
        let (width, height, rise) = dice.pick(&[
            (1, 1, 0),
            (1, 1, 0),
            (1, 1, 0),
            (2, 1, 0),
            (3, 1, 0),
            (1, 2, 1),
            (1, 2, 0),
        ]);
        let warp = Entry {
            corner: (x.min(WIDTH - width), y - rise),
            size: (width, height),
            when,
            what: Passage {
                is_locked: dice.one_in(4),
            },
        };
        let is_taken = |cell: &Cell| self.warps.iter().any(|other| other.cells().contains(cell));
        if !warp.cells().iter().any(is_taken) {
            self.warps.push(warp);
        }
    }

    /// The letter of a cell's terrain, and the height of its ground.
    fn painted(&self, cell: Cell, quake: bool) -> (u8, u8) {
        let (mut letter, mut height) = (b'.', 0);
        for area in &self.areas {
            if area.stages().contains(&quake) && area.cells().contains(&cell) {
                match area.what {
                    Paint::Height(level) => height = level,
                    Paint::Terrain(_, laid) => letter = laid,
                }
            }
        }
        (letter, height)
    }

    fn is_face(&self, (x, y): Cell, quake: bool) -> bool {
        let (letter, height) = self.painted((x, y), quake);
        let mut above = (1..=self.cliff_rows).map(|rows| self.painted((x, y - rows), quake));
        let top = above.find(|(_, level)| *level > height);
        letter == b'.' && top.is_some_and(|(letter, _)| letter != b'^')
    }

    /// The cells of a warp that are a cave mouth. Most warps that are no cave have none.
    fn mouth(&self, warp: &Entry<Passage>) -> Vec<Cell> {
        let is_on_face = |quake: &bool| warp.cells().iter().all(|cell| self.is_face(*cell, *quake));
        if !warp.stages().iter().all(is_on_face) {
            return Vec::new();
        }
        cells(
            (warp.corner.0, warp.corner.1 + warp.size.1 - 1),
            (warp.size.0, 1),
        )
    }

    /// Each cell of a mouth, and whether the story opens or shuts it.
    pub(crate) fn mouths(&self) -> BTreeMap<Cell, bool> {
        let of_warp = |warp: &Entry<Passage>| {
            let has_when = warp.when.is_some();
            self.mouth(warp)
                .into_iter()
                .map(move |cell| (cell, has_when))
        };
        self.warps.iter().flat_map(of_warp).collect()
    }

    /// How many caves are not at the foot of their cliff, or lack rock round them.
    pub(crate) fn misplaced_caves(&self) -> usize {
        let is_misplaced = |warp: &&Entry<Passage>| {
            let stages = warp.stages();
            self.mouth(warp).into_iter().any(|(x, y)| {
                let is_walled_in = |quake: &bool| {
                    let (letter, height) = self.painted((x, y - 1), *quake);
                    let is_higher = letter != b'^' && height > self.painted((x, y), *quake).1;
                    self.is_face((x - 1, y), *quake)
                        && self.is_face((x + 1, y), *quake)
                        && (is_higher || self.is_face((x, y - 1), *quake))
                };
                stages.iter().all(|quake| self.is_face((x, y + 1), *quake))
                    || !stages.iter().all(is_walled_in)
            })
        };
        self.warps.iter().filter(is_misplaced).count()
    }

    /// What `letters` and `heights` hold for a cell in one stage.
    pub(crate) fn square(&self, cell: Cell, quake: bool) -> (char, char) {
        let (mut letter, level) = self.painted(cell, quake);
        let height = if letter == b'^' { letter } else { b'0' + level };
        if self.is_face(cell, quake) {
            let opens = |warp: &Entry<Passage>| {
                warp.stages().contains(&quake) && self.mouth(warp).contains(&cell)
            };
            letter = if self.warps.iter().any(opens) {
                b'E'
            } else {
                b'%'
            };
        }
        (letter.into(), height.into())
    }

    pub(crate) fn files(&self) -> [(&'static str, String); 3] {
        let settings = format!(
            "start = 'a#{},{}'\nflags.quake = false\nkeys.lamp = 'a#{},{}'\nlints.trap = 'allow'",
            START.0, START.1, KEY.0, KEY.1
        );
        let mut spec = format!(
            "size = [{WIDTH}, {HEIGHT}]\ncliff_rows = {}\n\
             zones = [{{ id = 'z', kind = 'z', rect = [{}, {}, 1, 1], sets = 'quake' }}]\n",
            self.cliff_rows, TRIGGER.0, TRIGGER.1
        );
        for area in &self.areas {
            let paint = match area.what {
                Paint::Height(level) => format!("height = {level}"),
                Paint::Terrain(name, _) => format!("terrain = '{name}'"),
            };
            spec += &format!("[[areas]]\n{}{paint}\n", area.keys());
        }
        for warp in &self.warps {
            let lock = if warp.what.is_locked {
                "lock = 'lamp'\n"
            } else {
                ""
            };
            spec += &format!("[[warps]]\n{}to = 'den'\n{lock}", warp.keys());
        }
        [
            ("forge.toml", settings),
            ("towns/a.toml", spec),
            (
                "interiors/den.toml",
                format!("plan = '''\n{}\n'''", DEN.join("\n")),
            ),
        ]
    }

    /// Each cell of a warp has the top left cell of its entry as its `id`.
    pub(crate) fn model(&self) -> Shipped {
        let rows = |part: fn((char, char)) -> char| -> Vec<String> {
            let row = |y| {
                (0..WIDTH)
                    .map(|x| part(self.square((x, y), false)))
                    .collect()
            };
            (0..HEIGHT).map(row).collect()
        };
        let mut changes = Vec::new();
        for cell in cells((0, 0), (WIDTH, HEIGHT)) {
            let (letter, height) = self.square(cell, true);
            if (letter, height) != self.square(cell, false) {
                changes.push(json!({ "when": tree(Some(true)), "letter": letter, "height": height, "cells": [cell] }));
            }
        }
        let mut warps = Vec::new();
        for warp in &self.warps {
            for at in warp.cells() {
                warps.push(json!({
                    "id": warp.corner, "at": at, "to": "den", "map": "den", "land": [2, 3],
                    "when": tree(warp.when), "lock": warp.what.is_locked.then_some("lamp"),
                }));
            }
        }
        let open = json!({ "walk": true });
        let town = json!({
            "name": "a", "kind": "town", "size": [WIDTH, HEIGHT],
            "letters": rows(|square| square.0), "heights": rows(|square| square.1),
            "legend": { ".": open, "E": open, "^": open, "=": open, "v": { "walk": true, "jump": "south" } },
            "changes": changes, "warps": warps,
            "zones": [{ "cells": [TRIGGER], "sets": ["quake"] }],
        });
        let den = json!({
            "name": "den", "kind": "interior", "size": [5, 5], "letters": DEN,
            "legend": { ".": open, "D": open },
            "warps": [{ "at": [2, 4], "to": "leave" }],
        });
        Shipped {
            manifest: json!({
                "start": { "map": "a", "land": START },
                "flags": { "quake": false },
                "keys": { "lamp": { "map": "a", "land": KEY } },
            }),
            maps: BTreeMap::from([("a".to_owned(), town), ("den".to_owned(), den)]),
        }
    }
}
