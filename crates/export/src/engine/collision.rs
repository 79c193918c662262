//! A map's barriers, parted into those that are always there and those that the story changes.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use runtime::{Cell, Collision, Condition, Footing, Rect, Side, When};
use world::{Assumptions, Cases, Change};

use super::barriers::Barrier;
use super::rects::{covering_rects, in_pixels};
use super::story::{EngineStory, Owner};
use crate::shipped::ShippedMap;

/// One kind of barrier, on some cells, while a condition holds.
pub(crate) struct ChangingBarrier {
    pub when: When,
    pub owner: Option<Owner>,
    /// If it is a rim, it is along one side.
    pub barrier: Barrier,
    /// What a body meets, in pixels.
    pub shapes: Vec<Rect>,
}

pub(crate) struct EngineCollision<'a> {
    collision: &'a Collision,
    pub has_heights: bool,
    /// What is always there on each cell whose ground the story bears on.
    settled: HashMap<Cell, Vec<Barrier>>,
    pub changing: Vec<ChangingBarrier>,
}

type CellsByBarrier = IndexMap<(When, Option<Owner>, Barrier), Vec<Cell>>;

impl<'a> EngineCollision<'a> {
    pub(crate) fn new(map: &'a ShippedMap, story: &EngineStory) -> io::Result<Self> {
        let changes = world::changes(map.laid_out);
        let ground = Ground::new(map, &changes);
        let mut changing = CellsByBarrier::new();
        let mut settled = HashMap::new();
        for cell in ground.changing_cells() {
            let cases = Cases::explore(cell, &None, |story| ground.barriers(cell, story))
                .map_err(|cases| io::Error::other(format!("in `{}`, {cases}", map.data.name)))?;
            let always: &mut Vec<Barrier> = settled.entry(cell).or_default();
            let possible: IndexSet<_> = cases.outcomes().into_iter().flatten().collect();
            for barrier in possible {
                for (when, there) in cases.by(|there| there.contains(barrier)) {
                    match when {
                        _ if !there.contains(barrier) => {}
                        None => always.push(*barrier),
                        when => changing
                            .entry((when, None, *barrier))
                            .or_default()
                            .push(cell),
                    }
                }
            }
        }
        for change in &changes {
            if let Some(object) = change.object
                && !ground.collision.legend.walks(change.letter)
            {
                let opened = ground.opened_when.get(&change.letter).cloned().flatten();
                let is_shut = opened.map(|opened| Arc::new(opened.negated()));
                let when = Condition::both(&change.when, &is_shut);
                let key = (when, story.owner_of(object), Barrier::Solid);
                let cells = changing.entry(key).or_default();
                cells.extend(&change.cells);
            } else if let Some(object) = change.object {
                // A door, which is cut out of its building.
                let key = (change.when.clone(), story.owner_of(object), Barrier::Solid);
                if let Some(cells) = changing.get_mut(&key) {
                    cells.retain(|cell| !change.cells.contains(cell));
                }
            }
        }
        Ok(Self {
            collision: ground.collision,
            has_heights: ground.has_heights,
            settled,
            changing: with_shapes(changing, map.data.tile),
        })
    }

    /// What always keeps a walker from standing on a cell.
    pub(crate) fn on(&self, cell: Cell) -> Option<Barrier> {
        match self.settled.get(&cell) {
            Some(always) => always.iter().copied().find(|one| one.rims().is_empty()),
            None => Barrier::on(self.collision.footing(cell)),
        }
    }

    /// The rims that are always round a cell.
    pub(crate) fn round(&self, cell: Cell) -> Option<Barrier> {
        match self.settled.get(&cell) {
            _ if !self.has_heights => None,
            Some(always) => Barrier::along(always.iter().flat_map(|one| one.rims())),
            None => Barrier::round(|cell| self.collision.footing(cell), cell),
        }
    }
}

fn with_shapes(changing: CellsByBarrier, tile: i32) -> Vec<ChangingBarrier> {
    let mut barriers = Vec::new();
    for ((when, owner, barrier), mut cells) in changing {
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        let shapes = match barrier.rims()[..] {
            [side] => {
                let rim = |cell: &Cell| in_pixels(Rect::of(*cell), tile).rim(side, 1);
                cells.iter().map(rim).collect()
            }
            _ => {
                let rects = covering_rects(&cells).into_iter();
                rects.map(|rect| in_pixels(rect, tile)).collect()
            }
        };
        barriers.push(ChangingBarrier {
            when,
            owner,
            barrier,
            shapes,
        });
    }
    barriers
}

/// The map with none of the objects that come and go.
struct Ground<'a, 'c> {
    collision: &'a Collision,
    has_heights: bool,
    changes: HashMap<Cell, Vec<&'c Change>>,
    /// For each blocked letter that some key opens, the condition that one such is held.
    opened_when: HashMap<u8, When>,
}

impl<'a, 'c> Ground<'a, 'c> {
    fn new(map: &'a ShippedMap, changes: &'c [Change]) -> Self {
        let collision = &map.laid_out.collision;
        let mut ground = Self {
            collision,
            has_heights: collision.heights.is_some(),
            changes: HashMap::new(),
            opened_when: HashMap::new(),
        };
        for change in changes.iter().filter(|change| change.object.is_none()) {
            ground.has_heights |= change.height.is_some();
            for &cell in &change.cells {
                ground.changes.entry(cell).or_default().push(change);
            }
        }
        for (name, key) in map.story.keys.iter() {
            for (letter, entry) in collision.legend.iter() {
                if !entry.walk && key.opens.contains(&entry.is) {
                    let is_held = Some(Arc::new(Condition::AtLeast(name.clone(), 1)));
                    ground
                        .opened_when
                        .entry(letter)
                        .and_modify(|opened| *opened = Condition::either(opened, &is_held))
                        .or_insert(is_held);
                }
            }
        }
        ground
    }

    /// The cells whose barriers the story may change, in reading order.
    fn changing_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.changes.keys().copied().collect();
        if !self.opened_when.is_empty() {
            let letters = &self.collision.letters;
            cells.extend(letters.find(|letter| self.opened_when.contains_key(&letter)));
        }
        if self.has_heights {
            let beside = cells
                .iter()
                .flat_map(|cell| Side::ALL.map(|side| cell.toward(side)));
            let beside: Vec<Cell> = beside
                .filter(|cell| self.collision.bounds().has(*cell))
                .collect();
            cells.extend(beside);
        }
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }

    /// Each rim is listed by itself.
    fn barriers(&self, cell: Cell, story: &Assumptions) -> Vec<Barrier> {
        let footing = |cell: Cell| self.footing(cell, story);
        let mut barriers = Vec::from_iter(Barrier::on(footing(cell)));
        if self.has_heights
            && let Some(rims) = Barrier::round(footing, cell)
        {
            let sides = rims.rims().into_iter();
            barriers.extend(sides.filter_map(|side| Barrier::along([side])));
        }
        barriers
    }

    fn footing(&self, cell: Cell, story: &Assumptions) -> Option<Footing> {
        let mut letter = self.collision.letters.get(cell)?;
        let mut height = self.collision.height(cell);
        let mut changes = self.changes.get(&cell).into_iter().flatten();
        if let Some(change) = changes.find(|change| story.holds(&change.when)) {
            letter = change.letter;
            height = change.height.unwrap_or(height);
        }
        let mut footing = self.collision.legend.get(letter)?.footing(height);
        if let Some(opened) = self.opened_when.get(&letter) {
            footing.walk = story.holds(opened);
        }
        Some(footing)
    }
}
