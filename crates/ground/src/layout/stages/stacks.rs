//! Which areas with a `when` lie on each cell. Those of one cell, topmost first, are its *stack*.

use indexmap::IndexSet;
use kit::Catalog;
use runtime::{Cell, Grid, Size};
use rustc_hash::FxHashMap;
use source::limit;

use super::limits::{Limit, LimitExceeded};
use crate::layout::areas::Areas;

/// An area, reduced to what decides when it shows and which areas it hides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StackedArea {
    /// Its `when`, as an index into the distinct conditions of the map's areas.
    pub condition: usize,
    /// One bit for each grid, such as terrain or levels, that the area paints. See
    /// [`painted_grids`](crate::placed::area::PlacedArea::painted_grids).
    pub grids: u8,
}

impl StackedArea {
    /// Whether nothing of this area shows once later areas have painted `grids`.
    pub(super) fn is_hidden_by(self, grids: u8) -> bool {
        self.grids & !grids == 0
    }
}

/// The index of the stack of a cell on which no area with a `when` lies.
pub(super) const EMPTY_STACK: u32 = 0;

/// The stack of every cell of a map.
pub(super) struct Stacks {
    /// Each cell's index into `list`.
    pub of_cell: Grid<u32>,
    /// The distinct stacks.
    pub list: IndexSet<Vec<StackedArea>>,
}

impl Stacks {
    pub(super) fn new(areas: &Areas, size: Size, catalog: &Catalog) -> Result<Self, LimitExceeded> {
        let mut stacks = Self {
            of_cell: Grid::new(size, EMPTY_STACK),
            list: IndexSet::from([Vec::new()]),
        };
        for area in &areas.list {
            let Some(condition) = area.placed.condition else {
                continue;
            };
            let top = StackedArea {
                condition,
                grids: area.placed.painted_grids(catalog),
            };
            // For each stack, the one that has this area on top of it.
            let mut extended: FxHashMap<u32, u32> = FxHashMap::default();
            for cell in area.placed.rects.iter().flat_map(|rect| rect.cells()) {
                let below = stacks.of_cell[cell];
                stacks.of_cell[cell] = match extended.get(&below) {
                    Some(stack) => *stack,
                    None => {
                        let stack = stacks.add_on_top(below, top, cell)?;
                        extended.insert(below, stack);
                        stack
                    }
                };
            }
        }
        Ok(stacks)
    }

    /// The index of the stack that has `top` on the stack `below`. An error names `cell`.
    fn add_on_top(
        &mut self,
        below: u32,
        top: StackedArea,
        cell: Cell,
    ) -> Result<u32, LimitExceeded> {
        let mut stack = vec![top];
        for &area in &self.list[below as usize] {
            let never_shows = area.condition == top.condition && area.is_hidden_by(top.grids);
            if !never_shows {
                stack.push(area);
            }
        }
        if count_conditions(&stack) > limit::NEARBY_CONDITIONS {
            return Err(Limit::NearbyConditions.exceeded_at(cell));
        }
        if self.list.len() > limit::GROUND_CASES {
            return Err(Limit::GroundCases.exceeded_at(cell));
        }
        Ok(self.list.insert_full(stack).0 as u32)
    }
}

/// How many distinct conditions some areas have.
pub(super) fn count_conditions(areas: &[StackedArea]) -> usize {
    let mut conditions: Vec<usize> = areas.iter().map(|area| area.condition).collect();
    conditions.sort_unstable();
    conditions.dedup();
    conditions.len()
}
