//! Tiles on cells, which the JSON has as short lists of numbers.

use serde::{Deserialize, Serialize};

use crate::geometry::Cell;

/// One tile of an object. It is written as `[x, y, tile]`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(from = "(i32, i32, u32)", into = "(i32, i32, u32)")]
pub struct ObjectCell {
    pub at: Cell,
    /// An index into the atlas.
    pub tile: u32,
}

impl From<(i32, i32, u32)> for ObjectCell {
    fn from((x, y, tile): (i32, i32, u32)) -> Self {
        Self {
            at: Cell::new(x, y),
            tile,
        }
    }
}

impl From<ObjectCell> for (i32, i32, u32) {
    fn from(cell: ObjectCell) -> Self {
        (cell.at.x, cell.at.y, cell.tile)
    }
}

/// A part of an object that is lit at night, such as a window. The tile is drawn straight after its
/// object, and from the day atlas so that it stays bright. It is written as `[x, y, tile, object]`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(from = "(i32, i32, u32, usize)", into = "(i32, i32, u32, usize)")]
pub struct LitCell {
    pub at: Cell,
    /// An index into the atlas.
    pub tile: u32,
    /// An index into the map's `objects`.
    pub object: usize,
}

impl From<(i32, i32, u32, usize)> for LitCell {
    fn from((x, y, tile, object): (i32, i32, u32, usize)) -> Self {
        Self {
            at: Cell::new(x, y),
            tile,
            object,
        }
    }
}

impl From<LitCell> for (i32, i32, u32, usize) {
    fn from(cell: LitCell) -> Self {
        (cell.at.x, cell.at.y, cell.tile, cell.object)
    }
}
