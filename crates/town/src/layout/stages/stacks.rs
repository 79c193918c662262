//! Which areas with a `when` lie on each cell.

use indexmap::IndexSet;
use kit::Catalog;
use runtime::{Cell, Grid, Size};
use rustc_hash::FxHashMap;
use source::limit;

use super::excess::Excess;
use crate::layout::areas::Areas;

/// What areas of one switch do to a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Coat {
    pub switch: usize,
    /// As in [`painted_grids`](crate::placed::area::PlacedArea::painted_grids).
    pub grids: u8,
}

/// The index of the stack of a cell with no such area.
pub(super) const EMPTY_STACK: u32 = 0;

/// The coats on each cell. Cells with the same coats share a stack.
pub(super) struct Stacks {
    /// Each cell's index into `list`.
    pub of_cell: Grid<u32>,
    /// The topmost coat of each comes first.
    pub list: IndexSet<Vec<Coat>>,
}

impl Stacks {
    pub(super) fn new(areas: &Areas, size: Size, catalog: &Catalog) -> Result<Self, Excess> {
        let mut stacks = Self {
            of_cell: Grid::new(size, EMPTY_STACK),
            list: IndexSet::from([Vec::new()]),
        };
        for area in &areas.list {
            let Some(switch) = area.placed.switch else {
                continue;
            };
            let grids = area.placed.painted_grids(catalog);
            let mut coated: FxHashMap<u32, u32> = FxHashMap::default();
            for cell in area.placed.rects.iter().flat_map(|rect| rect.cells()) {
                let below = stacks.of_cell[cell];
                stacks.of_cell[cell] = match coated.get(&below) {
                    Some(stack) => *stack,
                    None => {
                        let stack = stacks.add_coat(below, Coat { switch, grids }, cell)?;
                        coated.insert(below, stack);
                        stack
                    }
                };
            }
        }
        Ok(stacks)
    }

    /// The stack that has `top` on the stack `below`.
    fn add_coat(&mut self, below: u32, top: Coat, cell: Cell) -> Result<u32, Excess> {
        let can_show = |coat: &&Coat| coat.switch != top.switch || coat.grids & !top.grids != 0;
        let mut coats = vec![top];
        coats.extend(self.list[below as usize].iter().filter(can_show));
        if count_switches(&coats) > limit::NEARBY_CONDITIONS {
            return Err(Excess::Conditions(cell));
        }
        if self.list.len() > limit::GROUND_CASES {
            return Err(Excess::Cases(cell));
        }
        Ok(self.list.insert_full(coats).0 as u32)
    }
}

/// How many different switches some coats have.
pub(super) fn count_switches(coats: &[Coat]) -> usize {
    let mut switches: Vec<usize> = coats.iter().map(|coat| coat.switch).collect();
    switches.sort_unstable();
    switches.dedup();
    switches.len()
}
