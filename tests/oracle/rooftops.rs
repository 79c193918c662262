//! A random town with walked roofs and cutaways among plateaus, and where its walker can go.
//!
//! The rule here knows parapets and walls, and not the heights by which forge stands in for a parapet.

use std::collections::{BTreeMap, BTreeSet};

use crate::oracle::dice::Dice;
use crate::oracle::side::Side;
use crate::oracle::town_model::cells;
use crate::support::json::Cell;

const SIZE: (i32, i32) = (17, 15);
/// The walker starts on the lever, which toggles the flag `lit`. The rows down to its own stay bare.
const LEVER: Cell = (0, 0);

/// What is underfoot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Blocked,
    /// The floor of a room too.
    Ground(u8),
    Steps,
    /// It is jumped southwards.
    Ledge,
    /// The roof of a house, or its stair above the foot.
    Roof(usize),
    /// The foot of a house's stair, and the level that it stands at.
    Foot(usize, u8),
}

#[derive(Clone, Copy)]
struct House {
    corner: Cell,
    width: i32,
    /// The column of its stair. A house without one is a cutaway.
    stair: Option<i32>,
    roof_rows: i32,
    level: u8,
    /// The value of `lit` with which it is there, unless it always is.
    when: Option<bool>,
}

/// The walker's cell, and whether `lit` is true.
pub(crate) type State = (Cell, bool);

#[derive(Default)]
pub(crate) struct Rooftops {
    pub spec: String,
    ground: BTreeMap<Cell, Place>,
    houses: Vec<House>,
    /// Each barrel's cell and `when`.
    barrels: Vec<(Cell, Option<bool>)>,
    has_lever: bool,
}

fn number(dice: &mut Dice, count: i32) -> i32 {
    dice.below(count as usize) as i32
}

fn any_cell(dice: &mut Dice) -> Cell {
    (number(dice, SIZE.0), 2 + number(dice, SIZE.1 - 2))
}

fn any_when(dice: &mut Dice) -> (Option<bool>, &'static str) {
    dice.pick(&[
        (None, ""),
        (None, ""),
        (None, ""),
        (Some(true), "when = 'lit'\n"),
        (Some(false), "when = 'not lit'\n"),
    ])
}

fn is_there(when: Option<bool>, lit: bool) -> bool {
    when.is_none_or(|wanted| wanted == lit)
}

impl House {
    fn bottom(self) -> i32 {
        self.corner.1 + self.roof_rows + 1
    }

    fn door(self) -> Cell {
        (self.corner.0 + self.width / 2, self.bottom())
    }

    /// Its own cells, and those of its stair.
    fn places(self, index: usize) -> Vec<(Cell, Place)> {
        let (left, top) = self.corner;
        let mut places = Vec::new();
        for (x, y) in cells(self.corner, (self.width, self.roof_rows + 2)) {
            let is_in_room =
                x > left && x < left + self.width - 1 && y > top + 1 && y < self.bottom();
            let place = match self.stair {
                Some(_) if y < top + self.roof_rows => Place::Roof(index),
                None if is_in_room || (x, y) == self.door() => Place::Ground(self.level),
                _ => Place::Blocked,
            };
            places.push(((x, y), place));
        }
        if let Some(x) = self.stair {
            places.extend((self.bottom() - 3..self.bottom()).map(|y| ((x, y), Place::Roof(index))));
            places.push(((x, self.bottom()), Place::Foot(index, self.level)));
        }
        places
    }
}

impl Rooftops {
    pub(crate) const SETTINGS: &str = "[flags]\nlit = false\nmet = false\n[lints]\ntrap = 'allow'";

    pub(crate) fn new(dice: &mut Dice) -> Self {
        let mut town = Self {
            spec: format!("size = [{}, {}]\narrival = [0, 0]\n", SIZE.0, SIZE.1),
            has_lever: !dice.one_in(8),
            ..Self::default()
        };
        town.add_ground(dice);
        for _ in 0..30 {
            town.try_house(dice);
        }
        for _ in 0..14 {
            town.try_barrel(dice);
        }
        for number in 0..40 {
            let (x, y) = any_cell(dice);
            town.spec += &format!(
                "[[entities]]\nid = 'e{number}'\nkind = 'npc'\nat = [{x}, {y}]\nsets = 'met'\n"
            );
        }
        if town.has_lever {
            town.spec +=
                "[[entities]]\nid = 'lever'\nkind = 'lever'\nat = [0, 0]\ntoggles = 'lit'\n";
        }
        town
    }

    /// A town at one level, with a plateau at another along its east side that steps lead onto.
    fn add_ground(&mut self, dice: &mut Dice) {
        let (low, high) = dice.pick(&[(0, 1), (0, 2), (8, 9), (9, 0), (1, 0)]);
        let rim = 8 + number(dice, 6);
        let (columns, rows) = SIZE;
        self.spec += &format!("[[areas]]\nheight = {low}\nrect = [0, 0, {columns}, {rows}]\n");
        self.spec += &format!(
            "[[areas]]\nheight = {high}\nrect = [{rim}, 0, {}, {rows}]\n",
            columns - rim
        );
        for cell in cells((0, 0), SIZE) {
            let level = if cell.0 < rim { low } else { high };
            self.ground.insert(cell, Place::Ground(level));
        }
        // Sand that comes and goes under the houses must change nothing for a walker.
        let (_, when_key) = any_when(dice);
        self.spec += &format!("[[areas]]\nterrain = 'sand'\nrect = [2, 4, 12, 6]\n{when_key}");
        let mut overlays = vec![((rim, 0), "stairs", Place::Steps)];
        for _ in 0..dice.below(3) {
            let (name, place) = dice.pick(&[("stairs", Place::Steps), ("ledge", Place::Ledge)]);
            overlays.push((any_cell(dice), name, place));
        }
        for ((x, y), name, place) in overlays {
            self.spec += &format!("[[areas]]\nterrain = '{name}'\nrect = [{x}, {y}, 1, 1]\n");
            self.ground.insert((x, y), place);
        }
    }

    /// Adds a house if it has level ground to itself whenever it is there.
    fn try_house(&mut self, dice: &mut Dice) {
        let corner = any_cell(dice);
        let width = 3 + number(dice, 3);
        let (stair, keys) = dice.pick(&[
            (
                Some(corner.0 - 1),
                "stair = 'west'\nroof_shape = 'flat'\ndoor = false",
            ),
            (
                Some(corner.0 + width),
                "stair = 'east'\nroof_shape = 'flat'\ndoor = false",
            ),
            (None, "cutaway = true"),
        ]);
        let (when, when_key) = any_when(dice);
        let Place::Ground(level) = self.ground[&corner] else {
            return;
        };
        let roof_rows = 2 + number(dice, 2);
        let house = House {
            corner,
            width,
            stair,
            roof_rows,
            level,
            when,
        };
        let is_free = |cell: Cell| {
            let mut stages = [false, true].into_iter().filter(|lit| is_there(when, *lit));
            self.ground.get(&cell) == Some(&Place::Ground(level))
                && stages.all(|lit| self.built_on((cell, lit)).is_none())
        };
        let index = self.houses.len();
        if index < 4 && house.places(index).iter().all(|(cell, _)| is_free(*cell)) {
            let (x, y) = corner;
            self.spec += &format!(
                "[[buildings]]\nid = 'b{index}'\nat = [{x}, {y}]\nwidth = {width}\nroof_rows = {roof_rows}\n{keys}\n{when_key}"
            );
            self.houses.push(house);
        }
    }

    fn try_barrel(&mut self, dice: &mut Dice) {
        let (x, y) = any_cell(dice);
        let (when, when_key) = any_when(dice);
        let bears_it = |lit| {
            !is_there(when, lit)
                || !matches!(self.place(((x, y), lit)), Place::Blocked | Place::Ledge)
        };
        if bears_it(false) && bears_it(true) {
            self.spec += &format!("[[props]]\nkind = 'barrel'\nat = [{x}, {y}]\n{when_key}");
            self.barrels.push(((x, y), when));
        }
    }

    fn built_on(&self, (cell, lit): State) -> Option<Place> {
        let houses = self.houses.iter().enumerate();
        let mut places = houses
            .filter(|(_, house)| is_there(house.when, lit))
            .flat_map(|(index, house)| house.places(index));
        Some(places.find(|(at, _)| *at == cell)?.1)
    }

    /// What a cell is, whatever stands on it.
    pub(crate) fn bare_place(&self, state: State) -> Place {
        let ground = self.ground.get(&state.0).copied();
        self.built_on(state).or(ground).unwrap_or(Place::Blocked)
    }

    fn place(&self, (cell, lit): State) -> Place {
        let mut barrels = self.barrels.iter();
        if barrels.any(|(at, when)| *at == cell && is_there(*when, lit)) {
            return Place::Blocked;
        }
        self.bare_place((cell, lit))
    }

    /// The cell on which a step ends.
    pub(crate) fn step(&self, (cell, lit): State, side: Side) -> Option<Cell> {
        use Place::{Blocked, Foot, Ground, Ledge, Roof};
        let next = side.of(cell);
        let is_open = match (self.place((cell, lit)), self.place((next, lit))) {
            (_, Blocked) => false,
            (Roof(from), Roof(to) | Foot(to, _)) | (Foot(from, _), Roof(to)) => from == to,
            (Roof(_), _) | (_, Roof(_)) => false,
            (_, Ledge) => {
                let beyond = side.of(next);
                let takes_a_jump = !matches!(self.place((beyond, lit)), Blocked | Ledge | Roof(_));
                return (side == Side::South && takes_a_jump).then_some(beyond);
            }
            (Ground(from) | Foot(_, from), Ground(to) | Foot(_, to)) => from == to,
            _ => true,
        };
        is_open.then_some(next)
    }

    /// Every state that a play can come to.
    pub(crate) fn states(&self) -> BTreeSet<State> {
        let mut reached = BTreeSet::new();
        let mut pending = vec![(LEVER, false)];
        while let Some((cell, lit)) = pending.pop() {
            if !reached.insert((cell, lit)) {
                continue;
            }
            let steps = Side::ALL
                .into_iter()
                .filter_map(|side| self.step((cell, lit), side));
            pending.extend(steps.map(|next| (next, lit)));
            if self.has_lever && cell == LEVER {
                pending.push((cell, !lit));
            }
        }
        reached
    }

    /// The door of each cutaway that no play steps into from its doorstep.
    pub(crate) fn missed_doors(&self) -> BTreeSet<Cell> {
        let states = self.states();
        let is_entered = |house: &House| {
            [false, true].into_iter().any(|lit| {
                let doorstep = (Side::South.of(house.door()), lit);
                is_there(house.when, lit)
                    && states.contains(&doorstep)
                    && self.step(doorstep, Side::North).is_some()
            })
        };
        let cutaways = self.houses.iter().filter(|house| house.stair.is_none());
        cutaways
            .filter(|house| !is_entered(house))
            .map(|house| house.door())
            .collect()
    }

    /// The cells to blame for each end of a stair that no play passes upwards: the tread above the foot, and
    /// the two cells of the roof beside the landing.
    pub(crate) fn missed_stairs(&self) -> BTreeSet<Cell> {
        let states = self.states();
        let mut missed = BTreeSet::new();
        for house in &self.houses {
            let Some(x) = house.stair else {
                continue;
            };
            let is_left = |cell: Cell, side: Side| {
                [false, true].into_iter().any(|lit| {
                    is_there(house.when, lit)
                        && states.contains(&(cell, lit))
                        && self.step((cell, lit), side).is_some()
                })
            };
            let foot = (x, house.bottom());
            if !is_left(foot, Side::North) {
                missed.insert(Side::North.of(foot));
            }
            let inward = if x < house.corner.0 {
                Side::East
            } else {
                Side::West
            };
            let landing = [(x, house.bottom() - 3), (x, house.bottom() - 2)];
            if !landing.into_iter().any(|cell| is_left(cell, inward)) {
                missed.extend(landing.map(|cell| inward.of(cell)));
            }
        }
        missed
    }

    /// Whether a roof or a stair lies beside what the manual says that it may not touch.
    pub(crate) fn has_weak_parapet(&self) -> bool {
        let states = self
            .ground
            .keys()
            .flat_map(|cell| [(*cell, false), (*cell, true)]);
        let mut sides = states.flat_map(|state| Side::ALL.map(|side| (state, side)));
        sides.any(|((cell, lit), side)| {
            let next = side.of(cell);
            match (self.bare_place((cell, lit)), self.bare_place((next, lit))) {
                (Place::Roof(_), Place::Steps) => true,
                (Place::Roof(_), Place::Ledge) => matches!(side, Side::North | Side::South),
                (Place::Roof(own), Place::Foot(other, _)) => own != other,
                (Place::Foot(_, own), _) => {
                    matches!(self.ground.get(&next), Some(Place::Ground(level)) if *level != own)
                }
                _ => false,
            }
        })
    }
}
