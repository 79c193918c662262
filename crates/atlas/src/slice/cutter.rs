//! Cutting one picture into tiles, a band at a time. A band is the rows of pixels that make one row of tiles.

use runtime::{Grid, Size};
use rustc_hash::FxHashMap;

use super::gaps::Gaps;
use super::tiles::{PlacedTile, SlicedTiles};
use crate::png::pixel_format::PixelFormat;

/// The bytes in one row of the most common tile: indexed, and 16 pixels a side.
const COMMON_ROW_BYTES: usize = 16;

/// Takes the bands of a picture from the top, and places their tiles in an atlas.
pub(super) struct Cutter<'a> {
    tiles: &'a mut SlicedTiles,
    format: PixelFormat,
    /// The picture's columns and rows of tiles.
    grid: Size,
    gaps: Gaps,
    /// The placement of each tile met so far, by its raw bytes. A tile is thus converted to colours, and
    /// searched for in mirrored forms, only the first time that it is met.
    seen: FxHashMap<Box<[u8]>, PlacedTile>,
    /// The cells so far, in reading order.
    cells: Vec<PlacedTile>,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(
        tiles: &'a mut SlicedTiles,
        format: PixelFormat,
        grid: Size,
        gaps: Gaps,
    ) -> Self {
        Self {
            tiles,
            format,
            grid,
            gaps,
            seen: FxHashMap::default(),
            cells: Vec::new(),
        }
    }

    /// `band` is the bytes of whole rows of the picture, as many as a tile is high.
    pub(super) fn cut_band(&mut self, band: &[u8]) {
        let side = self.tiles.side();
        let pixel_bytes = self.format.bytes_per_pixel();
        let rows: Vec<&[u8]> = band.chunks(band.len() / side).collect();
        let mut tile = vec![0; side * side * pixel_bytes];
        for column in 0..self.grid.x as usize {
            let left = self.gaps.margin as usize + column * (side + self.gaps.spacing as usize);
            // With a constant width, the compiler inlines the copy instead of calling `memcpy` for each row.
            match side * pixel_bytes {
                COMMON_ROW_BYTES => {
                    copy_tile(&rows, left * pixel_bytes, COMMON_ROW_BYTES, &mut tile)
                }
                width => copy_tile(&rows, left * pixel_bytes, width, &mut tile),
            }
            let placed = self.place(&tile);
            self.cells.push(placed);
        }
    }

    /// How much of the picture has been cut, from 0 to 1.
    pub(super) fn share_done(&self) -> f32 {
        (self.cells.len() / self.grid.x as usize) as f32 / self.grid.y as f32
    }

    pub(super) fn finish(self) -> Grid<PlacedTile> {
        Grid::from_values(self.grid.x, self.cells)
    }

    fn place(&mut self, bytes: &[u8]) -> PlacedTile {
        if let Some(placed) = self.seen.get(bytes) {
            return *placed;
        }
        let placed = self.tiles.place(self.format.colors(bytes));
        self.seen.insert(bytes.into(), placed);
        placed
    }
}

/// Fills `tile` with `width` bytes from each row, starting at its byte `left`.
#[inline(always)]
fn copy_tile(rows: &[&[u8]], left: usize, width: usize, tile: &mut [u8]) {
    for (target, row) in tile.chunks_exact_mut(width).zip(rows) {
        target.copy_from_slice(&row[left..][..width]);
    }
}
