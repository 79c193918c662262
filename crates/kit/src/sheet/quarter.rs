//! The four quarters of a cell, and the cells round each.
//!
//! A quarter's outer corner is the middle of a *dual tile*: a tile of the grid that lies half a
//! cell off the map's, and so has the centre of a cell at each of its corners.

use runtime::{Point, Rect, Size};

use crate::sheet::neighborhood::Neighborhood;

/// A quarter of a cell, or a corner of a dual tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quarter {
    NorthWest,
    NorthEast,
    SouthWest,
    SouthEast,
}

impl Quarter {
    /// In reading order.
    pub const ALL: [Self; 4] = [
        Self::NorthWest,
        Self::NorthEast,
        Self::SouthWest,
        Self::SouthEast,
    ];

    /// Its column and its row, each 0 or 1.
    pub fn position(self) -> Point {
        Point::new(self as i32 % 2, self as i32 / 2)
    }

    /// The offset of the diagonal neighbour that it faces.
    pub fn outward(self) -> Point {
        self.position() * 2 - Point::new(1, 1)
    }

    /// The quarter's pixels in a cell of `size`. If the size is odd, the east and the south get the
    /// extra pixel.
    pub fn pixels(self, size: Size) -> Rect {
        let west = size.x / 2;
        let north = size.y / 2;
        let east = size.x - west;
        let south = size.y - north;
        match self {
            Self::NorthWest => Rect::new(0, 0, west, north),
            Self::NorthEast => Rect::new(west, 0, east, north),
            Self::SouthWest => Rect::new(0, north, west, south),
            Self::SouthEast => Rect::new(west, north, east, south),
        }
    }

    /// What to add to a pixel of this quarter to get the pixel of the dual tile that covers it.
    pub fn dual_tile_offset(self, size: Size) -> Point {
        let opposite = Point::new(1, 1) - self.position();
        Point::new(
            opposite.x * size.x - size.x / 2,
            opposite.y * size.y - size.y / 2,
        )
    }
}

/// Which corners of a dual tile are of the kind being drawn: the sum of north-west 1, north-east 2,
/// south-west 4 and south-east 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corners(pub(crate) u8);

impl Corners {
    pub const ALL: Self = Self(0b1111);
    pub const NONE: Self = Self(0);

    /// All sixteen, from [`NONE`](Self::NONE) to [`ALL`](Self::ALL).
    pub(crate) fn combinations() -> impl Iterator<Item = Self> {
        (Self::NONE.0..=Self::ALL.0).map(Self)
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn inverse(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }

    pub(crate) fn has(self, corner: Quarter) -> bool {
        self.0 & (1 << corner as u8) != 0
    }
}

/// Which of the four cells round a quarter's outer corner are of the kind being drawn.
#[derive(Clone, Copy, Debug)]
pub struct QuarterNeighbors {
    pub quarter: Quarter,
    /// The quarter's own cell.
    pub own: bool,
    /// The cell to its west or east.
    pub horizontal: bool,
    /// The cell to its north or south.
    pub vertical: bool,
    pub diagonal: bool,
    /// All eight neighbours of the quarter's cell.
    pub neighborhood: Neighborhood,
}

impl QuarterNeighbors {
    /// For each quarter of a cell that is of the kind being drawn.
    pub(crate) fn of_cell(neighborhood: Neighborhood) -> [Self; 4] {
        Quarter::ALL.map(|quarter| {
            let outward = quarter.outward();
            Self {
                quarter,
                own: true,
                horizontal: neighborhood.joins(Point::new(outward.x, 0)),
                vertical: neighborhood.joins(Point::new(0, outward.y)),
                diagonal: neighborhood.joins(outward),
                neighborhood,
            }
        })
    }

    /// The four cells as the corners of a dual tile.
    pub fn corners(self) -> Corners {
        // The diagonal cell lies at the quarter's own corner. Bit 0 of a corner's number tells
        // east from west, and bit 1 south from north.
        let diagonal = self.quarter as u8;
        Corners(
            (u8::from(self.diagonal) << diagonal)
                | (u8::from(self.vertical) << (diagonal ^ 0b01))
                | (u8::from(self.horizontal) << (diagonal ^ 0b10))
                | (u8::from(self.own) << (diagonal ^ 0b11)),
        )
    }
}
