//! The outline of a gable that faces the viewer, and of the roof that runs back from it.

use runtime::{Point, Size};

use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How thick a roof is where it ends over a gable.
pub(crate) const VERGE_HEIGHT: i32 = 5;

/// A gable and its roof, in pixels at [`PATTERN_TILE`](crate::PATTERN_TILE).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gable {
    pub width: i32,
    /// The height from eave to ridge.
    pub rise: i32,
    /// How wide the lower slopes of a gambrel are, which climb 2 in 1. It is 0 for a plain gable.
    pub knee: i32,
    /// How far the roof runs back.
    pub depth: i32,
}

/// One column of pixels of a gable's roof.
#[derive(Clone, Copy)]
pub(crate) struct SlopeColumn {
    pub is_west: bool,
    pub from_ridge: i32,
    pub from_eave: i32,
    /// Whether it is on a lower slope of a gambrel.
    pub is_steep: bool,
    /// The row of its back edge.
    pub top: i32,
}

impl Gable {
    /// How far above the eave the roof is in the column `x`.
    pub fn height_at(self, x: i32) -> i32 {
        self.rise - self.column(x).top
    }

    pub(crate) fn column(self, x: i32) -> SlopeColumn {
        let half = self.width / 2;
        let from_eave = x.min(self.width - 1 - x);
        let from_ridge = half - 1 - from_eave;
        let is_steep = from_eave < self.knee;
        let top = if is_steep {
            self.rise - 2 * (from_eave + 1)
        } else {
            from_ridge * (self.rise - 2 * self.knee) / (half - self.knee)
        };
        SlopeColumn {
            is_west: x < half,
            from_ridge,
            from_eave,
            is_steep,
            top,
        }
    }

    /// The row of a point `along` pixels from the back of a column, counted down from the eave.
    pub(crate) fn row_from_eave(self, column: SlopeColumn, along: i32) -> i32 {
        column.top + along - self.rise - self.depth
    }

    /// A picture of the roof. `pixel` is given a column, and the distance from its back edge.
    pub(crate) fn draw(self, pixel: impl Fn(SlopeColumn, i32) -> Pixel) -> Sprite {
        let size = Size::new(self.width, self.rise + self.depth + VERGE_HEIGHT);
        let mut roof = Sprite::new(size);
        for x in 0..self.width {
            let column = self.column(x);
            for along in 0..self.depth + VERGE_HEIGHT * column.stretch() {
                roof.set(Point::new(x, column.top + along), pixel(column, along));
            }
        }
        roof
    }
}

impl SlopeColumn {
    /// How many rows one row of the verge takes. It looks as thick on a steep slope as on any other
    /// if it is twice as tall.
    pub(crate) fn stretch(self) -> i32 {
        if self.is_steep { 2 } else { 1 }
    }
}
