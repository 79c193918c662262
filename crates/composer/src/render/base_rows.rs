//! Each prop's *base row*: the row by which it is sorted from back to front.

use kit::{Catalog, Kit, PropId, PropState};
use runtime::{Cell, Grid, Size};
use rustc_hash::FxHashMap;
use world::Assumptions;

use crate::placed::piece::{Pieces, PlacedPiece};

/// The base row of a prop that walkers pass through or over in `state`, where its bottom row would draw
/// it in front of them.
pub(crate) fn row_behind_walkers(
    placed: &PlacedPiece,
    prop: PropId,
    state: PropState,
    kit: &Kit,
) -> Option<i32> {
    let kind = &kit.catalog.props[prop];
    let is_open = state == PropState::Open;
    // A walker on any row passes in front of the north post, and of a gate that has swung north.
    if kind.fills_doorway || (is_open && kit.art.props[prop].is_gateway) {
        return Some(placed.footprint.y);
    }
    if !is_open || (!kind.is_fragile && placed.open_while().is_none()) {
        return None;
    }
    // Shards and sunken spikes lie on the floor, so they are also under a walker who is leaving northwards.
    let picture = kit.art.props[placed.picture(prop)].open.first()?;
    let lies_flat = picture.first_frame().height() <= placed.footprint.h * kit.art.tile;
    lies_flat.then(|| (placed.footprint.y - 1).max(0))
}

/// Finds the base rows of a map's props. A `top` prop is drawn on top of the object that shares its
/// cells, so it takes that object's base row if that is further south than its own.
pub(crate) struct BaseRows<'a> {
    catalog: &'a Catalog,
    /// For each cell, the base row of the object that always stands there. `None` if the map has no
    /// `top` prop, since the grid is then not needed.
    always: Option<Grid<i32>>,
    /// For each cell, the objects with a `when` that stand on top of the object in `always`. The
    /// topmost is last.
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
            // This object lies on top of the conditional objects that were placed on its cells before it.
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
