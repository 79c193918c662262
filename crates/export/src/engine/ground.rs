//! The barriers of a map's ground, as they depend on the story. Objects that come and go are left out.
//!
//! A barrier is a collision tile: a solid cell, a ledge, or *rims*, which are thin walls along the
//! sides of a cell where the height changes.

use std::collections::HashMap;
use std::sync::Arc;

use runtime::{Cell, Collision, Condition, Footing, Side, When};
use world::{Assumptions, Change, Story};

use super::barriers::Barrier;

/// A map's terrain, with the areas that the story changes and the terrains that keys open.
pub(super) struct Ground<'a> {
    collision: &'a Collision,
    /// Whether the map has heights in some stage.
    pub has_heights: bool,
    changes: HashMap<Cell, Vec<&'a Change>>,
    /// For each blocked letter that keys open, the condition that one of those keys is held.
    opened_when: HashMap<u8, When>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(collision: &'a Collision, story: &Story, changes: &'a [Change]) -> Self {
        let mut ground = Self {
            collision,
            has_heights: collision.heights.is_some(),
            changes: HashMap::new(),
            opened_when: HashMap::new(),
        };
        for change in changes {
            if change.object.is_none() {
                ground.has_heights |= change.height.is_some();
                for &cell in &change.cells {
                    ground.changes.entry(cell).or_default().push(change);
                }
            }
        }
        for (name, key) in story.keys.iter() {
            for (letter, entry) in collision.legend.iter() {
                if !entry.walk && key.opens.contains(&entry.is) {
                    let is_held = Some(Arc::new(Condition::AtLeast(name.clone(), 1)));
                    let opened = match ground.opened_when.get(&letter) {
                        Some(earlier) => Condition::either(earlier, &is_held),
                        None => is_held,
                    };
                    ground.opened_when.insert(letter, opened);
                }
            }
        }
        ground
    }

    /// The condition that the walker holds none of the keys that make the terrain `letter` walkable.
    /// `None` if there is no such key.
    pub(super) fn shut_when(&self, letter: u8) -> When {
        let opened = self.opened_when.get(&letter)?.as_ref()?;
        Some(Arc::new(opened.negated()))
    }

    /// The cells whose barriers the story may change, in reading order.
    pub(super) fn changing_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.changes.keys().copied().collect();
        if !self.opened_when.is_empty() {
            let letters = &self.collision.letters;
            cells.extend(letters.find(|letter| self.opened_when.contains_key(&letter)));
        }
        // A cell's rims also depend on the cells beside it.
        if self.has_heights {
            let mut neighbours = Vec::new();
            for cell in &cells {
                for side in Side::ALL {
                    let next = cell.toward(side);
                    if self.collision.bounds().has(next) {
                        neighbours.push(next);
                    }
                }
            }
            cells.extend(neighbours);
        }
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        cells
    }

    /// The barriers on a cell in one case of the story. Each side that has a rim is a barrier of its own.
    pub(super) fn barriers(&self, cell: Cell, story: &Assumptions) -> Vec<Barrier> {
        let footing = |cell: Cell| self.footing(cell, story);
        let mut barriers = Vec::from_iter(Barrier::on(footing(cell)));
        if self.has_heights
            && let Some(rims) = Barrier::rims_of(footing, cell)
        {
            for side in rims.rims() {
                barriers.extend(Barrier::along([side]));
            }
        }
        barriers
    }

    fn footing(&self, cell: Cell, story: &Assumptions) -> Option<Footing> {
        let mut letter = self.collision.letters.get(cell)?;
        let mut height = self.collision.height(cell);
        // At most one change of the ground holds on a cell at a time.
        if let Some(changes) = self.changes.get(&cell)
            && let Some(change) = changes.iter().find(|change| story.holds(&change.when))
        {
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
