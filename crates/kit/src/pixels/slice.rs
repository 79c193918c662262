//! Nine-slicing: resizing a picture by keeping its rim and repeating its middle.

use runtime::{Point, Rect, Size};

/// How many pixels are kept on each side of a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NineSlice {
    pub(crate) left: i32,
    pub(crate) top: i32,
    pub(crate) right: i32,
    pub(crate) bottom: i32,
}

impl NineSlice {
    /// The pixel of a picture of size `original` that shows at `point` once the picture has the
    /// size `resized`.
    pub(crate) fn source(self, point: Point, resized: Size, original: Size) -> Point {
        Point::new(
            source_on_axis(point.x, resized.x, original.x, self.left, self.right),
            source_on_axis(point.y, resized.y, original.y, self.top, self.bottom),
        )
    }

    /// Whether a picture of this size has a middle to repeat.
    pub(crate) fn fits(self, size: Size) -> bool {
        self.to_array().iter().all(|kept| *kept >= 0)
            && self.left + self.right < size.x
            && self.top + self.bottom < size.y
    }

    /// The part of a picture of this size that repeats.
    pub(crate) fn middle(self, size: Size) -> Rect {
        let corner = Point::new(self.left, self.top);
        Rect::at(corner, size.by(-self.right, -self.bottom) - corner)
    }

    /// The four widths, in the order of a spec's `slice` key.
    pub(crate) fn to_array(self) -> [i32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }
}

/// `start` and `end` are how many pixels are kept at either end of the axis.
fn source_on_axis(position: i32, resized: i32, original: i32, start: i32, end: i32) -> i32 {
    // If the two ends do not both fit, the far end gets half of the length, or all that the near
    // end leaves if that is more.
    let end_shown = end.min((resized / 2).max(resized - start));
    if position >= resized - end_shown {
        original - (resized - position)
    } else if position < start {
        position
    } else {
        let middle = (original - start - end).max(1);
        start + (position - start) % middle
    }
}
