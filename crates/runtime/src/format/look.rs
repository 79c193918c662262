//! The walking sheets that people are drawn from.

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Rect, Side, Size};

/// The sheet of one look. Its rows face north, east, south and west.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct LookSheet {
    pub image: String,
    /// The same frames in night colours.
    pub night: String,
    /// The size of one frame, in pixels.
    pub frame: Size,
    pub columns: usize,
    /// From the top left of a person's cell to that of their frame, in pixels.
    pub offset: Point,
    /// The column for standing, counted from 0.
    pub stand: usize,
    /// The columns of the walk, which loops.
    pub walk: Vec<usize>,
    /// How many milliseconds each of those lasts.
    pub ms: u32,
}

impl LookSheet {
    /// The way that an entity with no `facing` is drawn.
    pub const USUAL_FACING: Side = Side::South;

    /// Where a frame is in the picture, in pixels.
    pub fn frame_rect(&self, facing: Side, column: usize) -> Rect {
        let corner = Point::new(column as i32 * self.frame.x, facing as i32 * self.frame.y);
        Rect::at(corner, self.frame)
    }
}
