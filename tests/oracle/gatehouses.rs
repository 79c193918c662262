//! A random town that rows of buildings cut into yards, so that only passages and the open cells of
//! props lead from one yard to the next. It comes as a spec, and as the JSON that the manual describes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::oracle::dice::Dice;
use crate::oracle::shipped::Shipped;
use crate::oracle::town_model::cells;
use crate::support::json::Cell;

const WIDTH: i32 = 18;
const ROWS_OF_BUILDINGS: i32 = 3;
/// A building of one storey under two rows of roof, and then two rows of yard.
const BUILDING_ROWS: i32 = 4;
const PITCH: i32 = BUILDING_ROWS + 2;
const HEIGHT: i32 = 2 + ROWS_OF_BUILDINGS * PITCH;

pub(crate) struct Gatehouses {
    spec: String,
    kit: String,
    letters: Vec<Vec<u8>>,
    changes: Vec<Value>,
    things: Vec<Value>,
    /// One for each cell of each door, with the door's west cell as `id`.
    warps: Vec<Value>,
    key: Cell,
    lever: Cell,
}

impl Gatehouses {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let mut in_a_yard = || {
            let yard = dice.below(ROWS_OF_BUILDINGS as usize + 1) as i32;
            (dice.below(WIDTH as usize) as i32, yard * PITCH + 1)
        };
        let mut town = Self {
            spec: format!("size = [{WIDTH}, {HEIGHT}]\nspokes = false\n"),
            kit: "extends = 'village'\n".into(),
            letters: vec![vec![b'.'; WIDTH as usize]; HEIGHT as usize],
            changes: Vec::new(),
            things: Vec::new(),
            warps: Vec::new(),
            key: in_a_yard(),
            lever: in_a_yard(),
        };
        for row in 0..ROWS_OF_BUILDINGS {
            let y = 2 + row * PITCH;
            let split = 6 + dice.below(4) as i32;
            town.add_building((0, y), split, dice);
            town.add_ruin((split, y), dice);
            town.add_building((split + 3, y), WIDTH - split - 3, dice);
        }
        town
    }

    fn add_building(&mut self, (x, y): Cell, width: i32, dice: &mut Dice) {
        let first = 1 + dice.below(width as usize - 3) as i32;
        let passage: Vec<i32> = (first..first + dice.below(3) as i32).collect();
        let when = if dice.one_in(6) {
            json!({ "not": { "flag": "razed" } })
        } else {
            Value::Null
        };
        let mut walls = cells((x, y + 1), (width, BUILDING_ROWS - 1));
        walls.retain(|cell| !passage.contains(&(cell.0 - x)));
        self.paint(&walls, b'X', &when);

        let bottom = y + BUILDING_ROWS - 1;
        let mut doors = Vec::new();
        let mut bay = 1;
        while bay < width - 1 {
            let (style, bays) = dice.pick(&[("door-wood", 1), ("door-barn", 2)]);
            let is_clear = passage
                .iter()
                .all(|open| *open < bay - 1 || *open > bay + bays);
            if is_clear && bay + bays < width && dice.one_in(4) {
                doors.push(format!(
                    "{{ bay = {bay}, door_style = '{style}', to = 'x' }}"
                ));
                let door = cells((x + bay, bottom), (bays, 1));
                self.paint(&door, b'E', &when);
                for at in &door {
                    self.warps
                        .push(json!({ "id": door[0], "at": at, "to": "x", "when": when }));
                }
                bay += bays;
            } else {
                bay += 1;
            }
        }
        self.spec += &format!(
            "[[buildings]]\nid = '{x} {y}'\nat = [{x}, {y}]\nwidth = {width}\nroof_rows = 2\ndoor = false\n\
             passage = {passage:?}\ndoors = [{}]\n",
            doors.join(", ")
        );
        if !when.is_null() {
            self.spec += "when = 'not razed'\n";
        }
        if passage.len() == 2 && dice.one_in(2) {
            self.add_gate((x + first, y + 1 + dice.below(3) as i32));
        }
    }

    /// A locked gate, inside a passage.
    fn add_gate(&mut self, (x, y): Cell) {
        let id = format!("gate {x} {y}");
        self.spec +=
            &format!("[[props]]\nid = '{id}'\nkind = 'gate'\nat = [{x}, {y}]\nlock = 'iron'\n");
        let gate = cells((x, y), (2, 1));
        self.paint(&gate, b'o', &json!({ "not": { "used": id } }));
        self.things
            .push(json!({ "id": id, "cells": gate, "lock": "iron" }));
    }

    /// A prop of 3 by 3 cells, of which any may be solid.
    fn add_ruin(&mut self, (x, y): Cell, dice: &mut Dice) {
        let corner = (x, y + 1);
        let mut solid = cells(corner, (3, 3));
        let kept = dice.pick(&solid);
        solid.retain(|cell| *cell == kept || dice.one_in(2));
        self.paint(&solid, b'o', &Value::Null);
        let letter = |cell: Cell| if solid.contains(&cell) { 'X' } else { '.' };
        let rows: Vec<String> = (y + 1..y + 4)
            .map(|row| cells((x, row), (3, 1)).into_iter().map(letter).collect())
            .collect();
        self.kit += &format!("[props.ruin{y}]\nfrom = 'props.boulder'\nsolid = {rows:?}\n");
        self.spec += &format!("[[props]]\nkind = 'ruin{y}'\nat = [{x}, {}]\n", y + 1);
    }

    fn paint(&mut self, cells: &[Cell], letter: u8, when: &Value) {
        if !when.is_null() {
            let letter = char::from(letter);
            self.changes
                .push(json!({ "when": when, "letter": letter, "cells": cells }));
            return;
        }
        for &(x, y) in cells {
            self.letters[y as usize][x as usize] = letter;
        }
    }

    pub(crate) fn files(&self) -> [(&'static str, String); 3] {
        let ((key_x, key_y), (x, y)) = (self.key, self.lever);
        let settings = format!(
            "kit = 'mine'\nexternal = ['x']\nstart = 'a#0,0'\nflags.razed = false\nkeys.iron = 'a#{key_x},{key_y}'\n\
             lints.trap = 'allow'"
        );
        let lever = format!(
            "[[zones]]\nid = 'lever'\nkind = 'z'\nrect = [{x}, {y}, 1, 1]\nsets = 'razed'\n"
        );
        [
            ("forge.toml", settings),
            ("kits/mine/kit.toml", self.kit.clone()),
            ("towns/a.toml", self.spec.clone() + &lever),
        ]
    }

    pub(crate) fn model(&self) -> Shipped {
        let letters: Vec<_> = self
            .letters
            .iter()
            .map(|row| String::from_utf8_lossy(row))
            .collect();
        let map = json!({
            "name": "a",
            "kind": "town",
            "size": [WIDTH, HEIGHT],
            "letters": letters,
            "legend": { ".": { "walk": true }, "E": { "walk": true } },
            "changes": self.changes,
            "things": self.things,
            "warps": self.warps,
            "zones": [{ "cells": [self.lever], "sets": ["razed"] }],
        });
        let manifest = json!({
            "start": { "map": "a", "land": [0, 0] },
            "flags": { "razed": false },
            "keys": { "iron": { "map": "a", "land": self.key } },
        });
        let maps = BTreeMap::from([("a".to_owned(), map)]);
        Shipped { manifest, maps }
    }
}
