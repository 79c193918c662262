//! Cells, rectangles and compass sides. `y` grows downwards.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A position on a grid of cells or pixels, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(rename = "Cell")
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A point that counts cells of a map.
pub type Cell = Point;

/// A width and a height, as `x` and `y`.
pub type Size = Point;

impl Point {
    /// The eight neighbours as offsets, clockwise from north.
    pub const AROUND: [Point; 8] = [
        Point::new(0, -1),
        Point::new(1, -1),
        Point::new(1, 0),
        Point::new(1, 1),
        Point::new(0, 1),
        Point::new(-1, 1),
        Point::new(-1, 0),
        Point::new(-1, -1),
    ];

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// This point, moved.
    pub fn by(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The neighbour on one side.
    pub fn toward(self, side: Side) -> Self {
        self + side.offset()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.by(other.x, other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.by(-other.x, -other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(cell: Point) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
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

    /// The rectangle with a top left corner and a size.
    pub const fn at(corner: Point, size: Size) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The rectangle of one cell.
    pub const fn of(cell: Point) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The smallest rectangle that holds both cells.
    pub fn between(a: Point, b: Point) -> Self {
        Self::of(a).union(Self::of(b))
    }

    /// The smallest rectangle that holds some cells.
    pub fn around(cells: &[Point]) -> Self {
        cells
            .iter()
            .copied()
            .map(Self::of)
            .reduce(Self::union)
            .unwrap_or_default()
    }

    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn size(self) -> Size {
        Point::new(self.w, self.h)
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

    /// Whether a cell is inside.
    pub fn has(self, cell: Point) -> bool {
        cell.x >= self.x && cell.y >= self.y && cell.x < self.right() && cell.y < self.bottom()
    }

    /// Whether another rectangle is wholly inside.
    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn moved(self, by: Point) -> Self {
        Self::at(self.corner() + by, self.size())
    }

    /// This rectangle, extended by `by` on every side.
    pub fn grown(self, by: i32) -> Self {
        Self::new(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(
            x,
            y,
            self.right().max(other.right()) - x,
            self.bottom().max(other.bottom()) - y,
        )
    }

    /// The part inside `other`, which may be empty.
    pub fn clipped(self, other: Self) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let w = self.right().min(other.right()) - x;
        let h = self.bottom().min(other.bottom()) - y;
        if w > 0 && h > 0 {
            Self::new(x, y, w, h)
        } else {
            Self::new(other.x, other.y, 0, 0)
        }
    }

    /// The strip just inside one side, `depth` thick.
    pub fn rim(self, side: Side, depth: i32) -> Self {
        match side {
            Side::North => Self { h: depth, ..self },
            Side::East => Self {
                x: self.right() - depth,
                w: depth,
                ..self
            },
            Side::South => Self {
                y: self.bottom() - depth,
                h: depth,
                ..self
            },
            Side::West => Self { w: depth, ..self },
        }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> + Clone {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    /// The offset of one step in this direction.
    pub fn offset(self) -> Point {
        Point::AROUND[self as usize * 2]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
