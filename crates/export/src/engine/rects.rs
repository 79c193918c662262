//! Covering cells with rectangles.

use runtime::{Cell, Rect, Size};

/// Covers some cells with a small number of rectangles. The cells must be in reading order.
pub(super) fn covering_rects(cells: &[Cell]) -> Vec<Rect> {
    let mut runs = Vec::new();
    for run in cells.chunk_by(|left, right| left.by(1, 0) == *right) {
        runs.push(Rect::at(run[0], Size::new(run.len() as i32, 1)));
    }
    // After this sort, runs that span the same columns are next to each other, from top to bottom.
    runs.sort_by_key(|run| (run.x, run.w, run.y));

    let mut rects: Vec<Rect> = Vec::new();
    for run in runs {
        match rects.last_mut() {
            Some(above) if above.x == run.x && above.w == run.w && above.bottom() == run.y => {
                above.h += 1
            }
            _ => rects.push(run),
        }
    }
    rects
}

/// Converts a rectangle from cells to pixels. `tile` is a tile's side in pixels.
pub(crate) fn in_pixels(cells: Rect, tile: i32) -> Rect {
    Rect::at(cells.corner() * tile, cells.size() * tile)
}
