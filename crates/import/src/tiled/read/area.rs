//! Sets of cells in the Tiled file's own coordinates, for use before the map's bounds are known.

use runtime::{Cell, Rect};

use crate::tiled::geometry::Shape;

/// The cells of an object, or some of those of a tile layer.
pub(super) enum Area {
    Shape(Shape),
    /// One mask for a whole tile layer or, in an infinite map, one for each chunk of the layer.
    Masks(Vec<CellMask>),
    Cells(Vec<Cell>),
}

/// Some of the cells of a rectangle.
#[derive(Clone)]
pub(super) struct CellMask {
    pub rect: Rect,
    /// For each cell of `rect`, in reading order.
    pub is_set: Vec<bool>,
}

impl CellMask {
    /// The cells that are set, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let rows = (self.rect.y..).zip(self.is_set.chunks(self.rect.w as usize));
        rows.flat_map(|(y, row)| {
            let set = (self.rect.x..).zip(row).filter(|(_, is_set)| **is_set);
            set.map(move |(x, _)| Cell::new(x, y))
        })
    }
}
