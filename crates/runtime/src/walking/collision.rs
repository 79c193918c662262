//! Where a walker may stand and step within one map.

use std::sync::Arc;

use super::footing::{Footing, Position, enter};
use super::height::Height;
use super::legend::{Legend, LegendEntry};
use crate::geometry::{Cell, Rect, Side, Size};
use crate::grid::Grid;

/// The data of a map that decides where a walker can step, without the changes that the story makes.
#[derive(Clone, Debug)]
pub struct Collision {
    /// The letter of each cell's terrain, or of what blocks it.
    pub letters: Grid<u8>,
    pub legend: Arc<Legend>,
    /// `None` if the whole map is at height 0.
    pub heights: Option<Grid<Height>>,
}

impl Collision {
    pub fn size(&self) -> Size {
        self.letters.size()
    }

    pub fn bounds(&self) -> Rect {
        self.letters.bounds()
    }

    /// What a cell's letter stands for. `None` outside the map.
    #[inline]
    pub fn entry(&self, cell: Cell) -> Option<&LegendEntry> {
        self.legend.get(self.letters.get(cell)?)
    }

    /// The height of a cell, which must be on the map.
    #[inline]
    pub fn height(&self, cell: Cell) -> Height {
        match &self.heights {
            Some(heights) => heights[cell],
            None => Height(0),
        }
    }

    /// Whether a cell is on the map and not blocked.
    #[inline]
    pub fn walks(&self, cell: Cell) -> bool {
        self.entry(cell).is_some_and(|entry| entry.walk)
    }

    /// If a cell is a ledge, the direction in which it is jumped.
    pub fn jump(&self, cell: Cell) -> Option<Side> {
        self.entry(cell)?.jump
    }

    /// The position of a walker who is put down on a cell. `None` if it is blocked, is a ledge, or
    /// has a deck and so two heights.
    #[inline]
    pub fn stand(&self, cell: Cell) -> Option<Position> {
        let footing = self.footing(cell)?;
        if !footing.takes_a_landing() {
            return None;
        }
        Some(Position {
            cell,
            height: footing.height,
        })
    }

    /// The ground of a cell. `None` outside the map.
    #[inline]
    pub fn footing(&self, cell: Cell) -> Option<Footing> {
        Some(self.entry(cell)?.footing(self.height(cell)))
    }

    /// Where a walker at `height` ends up by stepping onto `cell` of this map, heading in `direction`.
    /// `None` if the step is not allowed. See [`enter`].
    #[inline]
    pub fn enter(
        &self,
        cell: Cell,
        direction: Side,
        height: Height,
        is_warp: impl Fn(Cell) -> bool,
    ) -> Option<Position> {
        enter(cell, direction, height, |cell| self.footing(cell), is_warp)
    }
}
