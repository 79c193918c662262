//! Each prop's *base row*: the row by which it is sorted from back to front.

use kit::Catalog;
use runtime::{Cell, Grid, Size};
use rustc_hash::FxHashMap;
use world::Assumptions;

use crate::placed::piece::{Pieces, PlacedPiece};

/// A `top` prop is drawn on whatever shares its cells, so it takes the base row of that.
pub(crate) struct BaseRows<'a> {
    catalog: &'a Catalog,
    /// The base row of what always stands on each cell. `None` if the map has no `top` prop to need it.
    always: Option<Grid<i32>>,
    /// What stands on a cell, on top of that, under some condition. The topmost is last.
    sometimes: FxHashMap<Cell, Vec<&'a PlacedPiece>>,
}

impl<'a> BaseRows<'a> {
    pub(crate) fn new(catalog: &'a Catalog, pieces: &'a Pieces, size: Size) -> Self {
        let mut rows = Self {
            catalog,
            always: None,
            sometimes: FxHashMap::default(),
        };
        if !pieces.iter().any(|placed| placed.is_top_prop(catalog)) {
            return rows;
        }
        let always = rows.always.insert(Grid::new(size, 0));
        for placed in pieces.iter().filter(|placed| !placed.is_loose) {
            if placed.when.is_some() {
                for cell in placed.footprint.cells() {
                    rows.sometimes.entry(cell).or_default().push(placed);
                }
                continue;
            }
            always.fill(placed.footprint, placed.base_row());
            // It lies on top of whatever was placed on its cells before.
            if !rows.sometimes.is_empty() {
                for cell in placed.footprint.cells() {
                    rows.sometimes.remove(&cell);
                }
            }
        }
        rows
    }

    /// The base row of a prop. That of a `top` prop may depend on what the story puts under it.
    pub(crate) fn of(&self, placed: &PlacedPiece, story: &Assumptions) -> i32 {
        let mut base = placed.base_row();
        if let Some(always) = &self.always
            && placed.is_top_prop(self.catalog)
        {
            for cell in placed.footprint.cells() {
                let mut conditional = self.sometimes.get(&cell).into_iter().flatten();
                let under = match conditional.rfind(|under| story.holds(&under.when)) {
                    Some(under) => Some(under.base_row()),
                    None => always.get(cell),
                };
                base = base.max(under.unwrap_or(base));
            }
        }
        base
    }
}
