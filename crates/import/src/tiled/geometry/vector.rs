//! Positions and sizes with fractions, since Tiled's objects need not lie on whole pixels.

use std::ops::{Add, Div, Mul, Sub};

use runtime::Cell;

/// Cell coordinates are clamped to this magnitude, so that sums of them cannot overflow.
const CELL_LIMIT: f64 = 1e8;

/// A position, a size or a scale. Its arithmetic works on `x` and `y` separately.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub(crate) const ZERO: Self = Self::splat(0.0);
    pub(crate) const HALF: Self = Self::splat(0.5);
    pub(crate) const ONE: Self = Self::splat(1.0);

    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// A vector with `value` as both `x` and `y`.
    pub(crate) const fn splat(value: f64) -> Self {
        Self::new(value, value)
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub(crate) fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    pub(crate) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The cell that holds a position which is measured in cells.
    pub(crate) fn floor(self) -> Cell {
        let floor = |value: f64| value.floor().clamp(-CELL_LIMIT, CELL_LIMIT) as i32;
        Cell::new(floor(self.x), floor(self.y))
    }

    /// The nearest whole number of cells. A half is rounded up.
    pub(crate) fn round(self) -> Cell {
        (self + Self::HALF).floor()
    }
}

impl From<Cell> for Vector {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul for Vector {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }
}

impl Div for Vector {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(self.x / other.x, self.y / other.y)
    }
}

/// An axis-aligned box, by its top left and bottom right corners.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: Vector,
    pub max: Vector,
}

impl Bounds {
    /// The smallest box that holds some points.
    pub(super) fn around(points: &[Vector]) -> Self {
        let points = points.iter().copied();
        Self {
            min: points.clone().reduce(Vector::min).unwrap_or_default(),
            max: points.reduce(Vector::max).unwrap_or_default(),
        }
    }

    pub(super) fn size(self) -> Vector {
        self.max - self.min
    }
}
