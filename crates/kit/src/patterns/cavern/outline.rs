//! The natural outline of some cells.

use std::sync::LazyLock;

use runtime::{Cell, Point, Rect, Size};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;

/// How many pixels a corner loses or gains on each line, from the corner on. A staircase of cells becomes a
/// diagonal, and the middle of every cell stays as it is.
const CORNER: [i32; 8] = [6, 4, 3, 2, 1, 1, 0, 0];
const HALF_TILE: i32 = PATTERN_TILE / 2;

/// The outline round a point where four cells meet, by the sum of north-west 1, north-east 2, south-west 4 and
/// south-east 8.
static JUNCTIONS: LazyLock<[Mask; 16]> = LazyLock::new(|| std::array::from_fn(draw_junction));

/// The pixels of the cells that are `filled`, in a window of `cells`, with every corner rounded. Two that touch
/// only at a corner are joined, since no walker passes between them. The window's outer half cells are left empty.
pub fn rounded_cells(cells: Size, filled: impl Fn(Cell) -> bool) -> Mask {
    let mut mask = Mask::empty(cells * PATTERN_TILE);
    for cell in Rect::at(Cell::default(), cells.by(-1, -1)).cells() {
        let mut sum = 0;
        for bit in 0..4 {
            sum |= usize::from(filled(cell.by(bit % 2, bit / 2))) << bit;
        }
        let corner = (cell * PATTERN_TILE).by(HALF_TILE, HALF_TILE);
        mask.add(&JUNCTIONS[sum], corner);
    }
    mask
}

fn draw_junction(sum: usize) -> Mask {
    let is_filled = |column: i32, row: i32| (sum >> (column + 2 * row)) & 1 == 1;
    let from_middle = |along: i32| (along - HALF_TILE).max(HALF_TILE - 1 - along);
    Mask::from_fn(Size::new(PATTERN_TILE, PATTERN_TILE), |pixel: Point| {
        let (column, row) = (pixel.x / HALF_TILE, pixel.y / HALF_TILE);
        let is_own_filled = is_filled(column, row);
        if from_middle(pixel.x) >= CORNER[from_middle(pixel.y) as usize] {
            is_own_filled
        } else if is_own_filled {
            sum.count_ones() > 1
        } else {
            is_filled(1 - column, row) && is_filled(column, 1 - row)
        }
    })
}
