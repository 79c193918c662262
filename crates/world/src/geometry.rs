//! Cells, rectangles and compass sides. `y` grows downwards.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A position on a grid of cells or pixels, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema, Serialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    /// The eight neighbours as offsets, clockwise from north.
    pub const AROUND: [Cell; 8] = [
        Cell::new(0, -1),
        Cell::new(1, -1),
        Cell::new(1, 0),
        Cell::new(1, 1),
        Cell::new(0, 1),
        Cell::new(-1, 1),
        Cell::new(-1, 0),
        Cell::new(-1, -1),
    ];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn by(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub fn toward(self, side: Side) -> Self {
        self + Self::AROUND[side as usize * 2]
    }
}

impl Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.by(other.x, other.y)
    }
}

impl Sub for Cell {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.by(-other.x, -other.y)
    }
}

impl Mul<i32> for Cell {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "[i32; 4]")]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn at(corner: Cell, size: Cell) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    pub const fn of(cell: Cell) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The smallest rectangle that holds both cells.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self::of(a).union(Self::of(b))
    }

    /// The smallest rectangle that holds some cells.
    pub fn around(cells: &[Cell]) -> Self {
        cells.iter().copied().map(Self::of).reduce(Self::union).unwrap_or_default()
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn size(self) -> Cell {
        Cell::new(self.w, self.h)
    }

    /// The first column past the rectangle.
    pub fn right(self) -> i32 {
        self.x + self.w
    }

    /// The first row past the rectangle.
    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn area(self) -> u64 {
        self.w.max(0) as u64 * self.h.max(0) as u64
    }

    pub fn has(self, cell: Cell) -> bool {
        cell.x >= self.x && cell.y >= self.y && cell.x < self.right() && cell.y < self.bottom()
    }

    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn moved(self, by: Cell) -> Self {
        Self::at(self.corner() + by, self.size())
    }

    pub fn grown(self, by: i32) -> Self {
        Self::new(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)
    }

    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The part inside `other`, which may be empty.
    pub fn clipped(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (w, h) = (self.right().min(other.right()) - x, self.bottom().min(other.bottom()) - y);
        if w > 0 && h > 0 { Self::new(x, y, w, h) } else { Self::new(other.x, other.y, 0, 0) }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Cell::new(x, y)))
    }
}

impl TryFrom<[i32; 4]> for Rect {
    type Error = &'static str;
    fn try_from([x, y, w, h]: [i32; 4]) -> Result<Self, Self::Error> {
        if w < 1 || h < 1 {
            return Err("is [x, y, width, height], and its width and height must be 1 or more");
        }
        Ok(Self { x, y, w, h })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// forge's only randomness: a hash of a seed and a cell. Shipped maps depend on these exact numbers.
pub fn noise(seed: u64, cell: Cell) -> u32 {
    let place = (u64::from(cell.x as u32) << 32) | u64::from(cell.y as u32);
    let mut bits = place ^ seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 32) as u32
}
