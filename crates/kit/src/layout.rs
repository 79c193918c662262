//! How a sheet of joining tiles is arranged. Every layout answers one question: which part of the sheet draws
//! this quarter of a cell?

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use world::{Cell, Rect};

use crate::Sprite;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// No sheet: a texture that repeats.
    #[default]
    Plain,
    /// Sixteen tiles by the four sides.
    Mask16,
    /// Forty-seven tiles by sides and corners.
    Blob47,
    /// Five tiles, cut into quarters.
    Quarters,
    /// A patch of three by three tiles, with no inner corners.
    Nine,
    /// RPG Maker's floor block: a preview and the inner corners, over a patch of two by two.
    Rpgmaker,
    /// Its wall block: the patch alone.
    #[serde(rename = "rpgmaker-wall")]
    RpgmakerWall,
    /// Sixteen tiles on a grid offset by half a cell.
    Dual,
    /// Four tiles, cut into quarters, that are drawn on the neighbours.
    Skirt,
}

/// Which cells round one quarter of a cell are of the kind being drawn.
#[derive(Clone, Copy, Debug)]
pub struct Near {
    /// 0 or 1 on each axis.
    pub quarter: Cell,
    pub own: bool,
    /// The three other cells that touch the quarter's outer corner.
    pub beside: bool,
    pub upright: bool,
    pub diagonal: bool,
    /// One bit for each of the eight neighbours that is of another kind, clockwise from north.
    pub others: u8,
}

impl Near {
    pub const QUARTERS: [Cell; 4] = [Cell::new(0, 0), Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1)];

    /// The bits of [`Near::others`], given whether the neighbour at each offset is of the same kind.
    pub fn others(same: impl Fn(Cell) -> bool) -> u8 {
        (0..8).zip(Cell::AROUND).filter(|(_, offset)| !same(*offset)).map(|(bit, _)| 1 << bit).sum()
    }

    /// The offset of the diagonal neighbour that a quarter faces.
    pub fn outward(quarter: Cell) -> Cell {
        quarter * 2 - Cell::new(1, 1)
    }

    /// The pixels of a quarter in a cell of `size`.
    pub fn pixels(quarter: Cell, size: Cell) -> Rect {
        let (left, top) = (size.x / 2, size.y / 2);
        let span = |second: i32, first: i32, whole: i32| if second == 0 { first } else { whole - first };
        Rect::new(quarter.x * left, quarter.y * top, span(quarter.x, left, size.x), span(quarter.y, top, size.y))
    }

    /// The four cells as corners of one offset tile: north-west 1, north-east 2, south-west 4, south-east 8.
    pub fn corners(self) -> u8 {
        let own = (1 - self.quarter.x) + 2 * (1 - self.quarter.y);
        let cells = [self.own, self.beside, self.upright, self.diagonal];
        (0..4).zip(cells).filter(|(_, set)| *set).map(|(flip, _)| 1 << (own ^ flip)).sum()
    }

    /// How far a cell's pixel is from the pixel of the offset tile that covers it.
    pub fn offset_shift(self, size: Cell) -> Cell {
        let half = Cell::new(size.x / 2, size.y / 2);
        Cell::new((1 - self.quarter.x) * size.x, (1 - self.quarter.y) * size.y) - half
    }
}

/// Drops the corners that a side already covers, which leaves 47 of the 256 masks.
fn blob(others: u8) -> u8 {
    let sides = others & 0b0101_0101;
    others & !(sides.rotate_left(1) | sides.rotate_right(1))
}

impl Layout {
    /// The sheet's size in tiles.
    pub fn grid(self) -> Cell {
        match self {
            Self::Plain => Cell::new(1, 1),
            Self::Mask16 | Self::Dual => Cell::new(4, 4),
            Self::Blob47 => Cell::new(8, 6),
            Self::Quarters => Cell::new(5, 1),
            Self::Skirt => Cell::new(4, 1),
            Self::Nine => Cell::new(3, 3),
            Self::Rpgmaker => Cell::new(2, 3),
            Self::RpgmakerWall => Cell::new(2, 2),
        }
    }

    /// Whether the sheet draws only on cells of its own kind.
    pub fn stays_inside(self) -> bool {
        !matches!(self, Self::Dual | Self::Skirt)
    }

    /// The top left pixel of the sheet's tile that draws a quarter, moved so that the cell's own pixel positions
    /// can be added to it. Nothing where the sheet has no part in it.
    pub fn source(self, near: Near, size: Cell) -> Option<Cell> {
        let kind = |beside: bool, upright: bool, diagonal: bool| match (beside, upright) {
            (false, false) => 4 * i32::from(diagonal),
            _ => i32::from(beside) + 2 * i32::from(upright),
        };
        // In a patch, a quarter that faces other terrain comes from that side, and any other from further in.
        let patch = |inner: &dyn Fn(i32) -> i32, last: i32| {
            let along = |same: bool, quarter: i32| if same { inner(quarter) } else { quarter * last };
            along(near.beside, near.quarter.x) + along(near.upright, near.quarter.y) * self.grid().x
        };
        let index = match self {
            Self::Nine if near.own => patch(&|_| 1, 2),
            Self::Rpgmaker if near.own && near.beside && near.upright && !near.diagonal => 1,
            Self::Rpgmaker if near.own => 2 + patch(&|quarter| 1 - quarter, 1),
            Self::RpgmakerWall if near.own => patch(&|quarter| 1 - quarter, 1),
            Self::Dual => i32::from(near.corners()),
            Self::Skirt if !near.own => kind(near.beside, near.upright, near.diagonal) - 1,
            Self::Mask16 if near.own => (0..4).map(|side| i32::from((near.others >> (2 * side)) & 1) << side).sum(),
            Self::Blob47 if near.own => (0..blob(near.others)).filter(|mask| blob(*mask) == *mask).count() as i32,
            Self::Quarters if near.own => kind(!near.beside, !near.upright, !near.diagonal),
            _ => -1,
        };
        let columns = self.grid().x;
        let shift = if self == Self::Dual { near.offset_shift(size) } else { Cell::default() };
        (index >= 0).then(|| Cell::new(index % columns * size.x, index / columns * size.y) + shift)
    }

    /// The whole tile for a cell of the sheet's own kind, given which neighbours are of another.
    pub fn tile(self, sheet: &Sprite, others: u8) -> Sprite {
        let size = Cell::new(sheet.w() / self.grid().x, sheet.h() / self.grid().y);
        let same = |offset: Cell| (0..8).zip(Cell::AROUND).any(|(bit, at)| at == offset && others & (1 << bit) == 0);
        let mut tile = Sprite::new(size);
        for quarter in Near::QUARTERS {
            let out = Near::outward(quarter);
            let (beside, upright) = (same(Cell::new(out.x, 0)), same(Cell::new(0, out.y)));
            let near = Near { quarter, own: true, beside, upright, diagonal: same(out), others };
            let pixels = Near::pixels(quarter, size);
            tile.paste(&sheet.crop(pixels.moved(self.source(near, size).unwrap_or_default())), pixels.corner());
        }
        tile
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_blob_has_47_tiles() {
        assert_eq!((0..=255).filter(|mask| blob(*mask) == *mask).count(), 47);
    }
}
