//! Which letters and heights the ground of a cell can have while some condition holds.
//!
//! With this index, an object that has a `when` is checked only against the ground that it can stand on.

use runtime::{Cell, Grid, Height, When};
use rustc_hash::FxHashMap;

use super::condition_table::{ConditionId, ConditionTable};
use super::on_map::GroundChange;
use super::satisfiable::none_of;

/// One letter and height that the ground of a cell can have, whatever stands on it.
#[derive(Clone, Debug)]
pub struct PossibleGround {
    pub letter: u8,
    pub height: Height,
    /// The condition under which the cell has this letter and height. `None` if the cell never changes.
    pub when: When,
}

/// The index of the empty [`ChangeList`], which belongs to every cell that never changes.
const EMPTY_LIST: u32 = 0;

/// A map's changes of ground, by cell.
#[derive(Debug)]
pub struct ChangingGround<'a> {
    terrain: &'a Grid<u8>,
    heights: Option<&'a Grid<Height>>,
    changes: &'a [GroundChange],
    /// For each cell, the index in `lists` of the changes that cover it. The grid is empty if the
    /// map has no changes.
    list_of: Grid<u32>,
    lists: Vec<ChangeList>,
    /// The condition of each of `changes`.
    change_conditions: Vec<ConditionId>,
    conditions: ConditionTable,
}

/// A linked list of changes. Cells with the same changes share a list, and lists share their tails.
#[derive(Debug, Default)]
struct ChangeList {
    /// The head of the list: the index of its latest change in the map's `changes`.
    change: usize,
    /// The tail of the list: the index in `lists` of the list of its earlier changes.
    rest: u32,
    /// The condition under which none of its changes holds, cached on first use.
    unchanged: Option<ConditionId>,
}

impl<'a> ChangingGround<'a> {
    pub(crate) fn new(
        terrain: &'a Grid<u8>,
        heights: Option<&'a Grid<Height>>,
        changes: &'a [GroundChange],
    ) -> Self {
        let mut list_of = if changes.is_empty() {
            Grid::default()
        } else {
            Grid::new(terrain.size(), EMPTY_LIST)
        };
        let mut lists = vec![ChangeList::default()];
        let mut conditions = ConditionTable::default();
        let mut change_conditions = Vec::new();
        for (change, GroundChange { when, cells, .. }) in changes.iter().enumerate() {
            change_conditions.push(conditions.intern(when));
            // Maps each existing list to the new list that extends it with this change.
            let mut extended: FxHashMap<u32, u32> = FxHashMap::default();
            for &cell in cells {
                let rest = list_of[cell];
                list_of[cell] = *extended.entry(rest).or_insert_with(|| {
                    lists.push(ChangeList {
                        change,
                        rest,
                        unchanged: None,
                    });
                    lists.len() as u32 - 1
                });
            }
        }
        Self {
            terrain,
            heights,
            changes,
            list_of,
            lists,
            change_conditions,
            conditions,
        }
    }

    /// Whether a cell's ground is the same whatever the story.
    #[inline]
    pub fn is_fixed(&self, cell: Cell) -> bool {
        self.list_of.get(cell).is_none_or(|list| list == EMPTY_LIST)
    }

    /// The first ground that passes `is_wanted`, among the grounds that a cell can have while `when` holds.
    #[inline]
    pub fn find(
        &mut self,
        cell: Cell,
        when: &When,
        is_wanted: impl Fn(&PossibleGround) -> bool,
    ) -> Option<PossibleGround> {
        self.all(cell, when).find(is_wanted)
    }

    /// Each ground that a cell can have while `when` holds.
    #[inline]
    pub fn all(&mut self, cell: Cell, when: &When) -> impl Iterator<Item = PossibleGround> + use<> {
        // Most cells are fixed, and for those nothing is allocated.
        let (fixed, changing) = if self.is_fixed(cell) {
            (Some(self.unchanged_ground(cell, None)), Vec::new())
        } else {
            (None, self.possible_grounds(cell, when))
        };
        fixed.into_iter().chain(changing)
    }

    fn possible_grounds(&mut self, cell: Cell, when: &When) -> Vec<PossibleGround> {
        let condition = self.conditions.intern(when);
        let list = self.list_of[cell];
        let mut grounds = Vec::new();
        let unchanged = self.when_unchanged(list);
        if self.conditions.can_both_hold(unchanged, condition) {
            grounds.push(self.unchanged_ground(cell, self.conditions.when(unchanged).clone()));
        }
        for index in self.changes_in(list) {
            if self
                .conditions
                .can_both_hold(self.change_conditions[index], condition)
            {
                let change = &self.changes[index];
                grounds.push(PossibleGround {
                    letter: change.letter,
                    height: change.height,
                    when: change.when.clone(),
                });
            }
        }
        grounds
    }

    #[inline]
    fn unchanged_ground(&self, cell: Cell, when: When) -> PossibleGround {
        PossibleGround {
            letter: self.terrain[cell],
            height: self.heights.map_or(Height(0), |heights| heights[cell]),
            when,
        }
    }

    /// The indices of a list's changes, in rising order.
    fn changes_in(&self, mut list: u32) -> Vec<usize> {
        let mut indices = Vec::new();
        while list != EMPTY_LIST {
            indices.push(self.lists[list as usize].change);
            list = self.lists[list as usize].rest;
        }
        indices.reverse();
        indices
    }

    /// The condition under which none of a list's changes holds.
    fn when_unchanged(&mut self, list: u32) -> ConditionId {
        if let Some(condition) = self.lists[list as usize].unchanged {
            return condition;
        }
        let changes = self.changes_in(list);
        let when = none_of(changes.iter().map(|&index| &self.changes[index].when));
        let condition = self.conditions.intern(&when);
        self.lists[list as usize].unchanged = Some(condition);
        condition
    }
}
