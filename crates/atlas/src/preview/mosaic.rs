//! Assembling the rows of a preview by copying from its distinct cells, each of which was drawn once.

use std::io;
use std::iter::repeat_n;

use runtime::Grid;

use super::compositor::DrawnCells;
use crate::png::compress::{Effort, RowCompressor};
use crate::png::encode::png_file;

/// The bytes in one row of the most common cell: indexed, 16 pixels a side, and not scaled.
const COMMON_ROW_BYTES: usize = 16;

/// A PNG of the grid `cells`, whose values are indices of cells in `drawn`. A drawn cell is `side` pixels a
/// side.
pub(super) fn mosaic_png(
    cells: &Grid<u32>,
    drawn: &DrawnCells,
    side: usize,
    scale: usize,
) -> io::Result<Vec<u8>> {
    let art = widened_bytes(drawn, scale);
    let width = side * scale * drawn.palette.bytes_per_pixel();
    let mut compressor = RowCompressor::new(Effort::Quick);
    let mut row = vec![0; cells.size().x as usize * width];
    for cells in cells.rows() {
        for y in 0..side {
            let art = &art[y * width..];
            // With a constant width, the compiler inlines the copy instead of calling `memcpy` for each cell.
            match width {
                COMMON_ROW_BYTES => copy_row(cells, art, side, COMMON_ROW_BYTES, &mut row),
                _ => copy_row(cells, art, side, width, &mut row),
            }
            compressor.push(&row)?;
            for _ in 1..scale {
                compressor.repeat_last()?;
            }
        }
    }
    let size = cells.size() * (side * scale) as i32;
    png_file(size, &drawn.palette, &compressor.finish()?)
}

/// The pixels of all the drawn cells as the PNG stores them, each `scale` times over.
fn widened_bytes(drawn: &DrawnCells, scale: usize) -> Vec<u8> {
    let indices = drawn.pixels.iter().map(|index| *index as usize);
    let mut bytes = Vec::with_capacity(indices.len() * scale * drawn.palette.bytes_per_pixel());
    if scale == 1 {
        drawn.palette.append_pixels(&mut bytes, indices);
    } else {
        let repeated = indices.flat_map(|index| repeat_n(index, scale));
        drawn.palette.append_pixels(&mut bytes, repeated);
    }
    bytes
}

/// Fills `row` with `width` bytes for each cell. `art` holds the bytes of the drawn cells, starting at the
/// wanted row of the first. Each drawn cell has `height` rows.
#[inline(always)]
fn copy_row(cells: &[u32], art: &[u8], height: usize, width: usize, row: &mut [u8]) {
    for (target, cell) in row.chunks_exact_mut(width).zip(cells) {
        target.copy_from_slice(&art[*cell as usize * height * width..][..width]);
    }
}
