//! Writing the PNG of an atlas whose tiles were sliced from other pictures.

use std::io;
use std::iter::repeat_n;

use indexmap::IndexSet;
use runtime::Size;
use rustc_hash::FxBuildHasher;

use super::tiles::SlicedTiles;
use crate::color::{CLEAR, Rgba};
use crate::png::compress::{CompressedRows, Effort, RowCompressor};
use crate::png::encode::png_file;
use crate::png::palette::Palette;

/// The index of [`CLEAR`] in the palette.
const CLEAR_INDEX: usize = 0;

/// Tiles in rows, compressed and ready to be a PNG.
pub(super) struct Sheet {
    /// In pixels.
    size: Size,
    palette: Palette,
    rows: CompressedRows,
}

impl Sheet {
    pub(super) fn new(tiles: &SlicedTiles, columns: usize) -> io::Result<Self> {
        let side = tiles.side();
        let tiles = tiles.as_slice();
        let mut colors = IndexSet::<Rgba, FxBuildHasher>::from_iter([CLEAR]);
        for tile in tiles {
            for run in tile.chunk_by(|left, right| left == right) {
                colors.insert(run[0]);
            }
        }
        let palette = Palette::new(colors.iter().copied());
        let index_of = |color: &Rgba| colors.get_index_of(color).unwrap_or(CLEAR_INDEX);

        let tile_rows = tiles.len().div_ceil(columns).max(1);
        let mut compressor = RowCompressor::new(Effort::Thorough);
        let mut row = Vec::new();
        for y in 0..tile_rows * side {
            row.clear();
            for column in 0..columns {
                match tiles.get(y / side * columns + column) {
                    Some(tile) => {
                        let pixels = &tile[y % side * side..][..side];
                        palette.append_pixels(&mut row, pixels.iter().map(index_of));
                    }
                    None => palette.append_pixels(&mut row, repeat_n(CLEAR_INDEX, side)),
                }
            }
            compressor.push(&row)?;
        }
        Ok(Self {
            size: Size::new(columns as i32, tile_rows as i32) * side as i32,
            palette,
            rows: compressor.finish()?,
        })
    }

    pub(super) fn png(&self) -> io::Result<Vec<u8>> {
        png_file(self.size, &self.palette, &self.rows)
    }

    /// Whether `png` is [`Sheet::png`] byte for byte, but for how the rows were deflated.
    pub(super) fn is_written_as(&self, png: &[u8]) -> io::Result<bool> {
        let Some(rows) = CompressedRows::of_png(png) else {
            return Ok(false);
        };
        Ok(png_file(self.size, &self.palette, &rows)? == png && self.rows.is_equivalent_to(&rows))
    }
}
