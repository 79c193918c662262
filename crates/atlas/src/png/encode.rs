//! Writing a PNG file.

use std::io;

use indexmap::IndexSet;
use runtime::{Grid, Size};
use rustc_hash::FxBuildHasher;

use super::compress::{CompressedRows, Effort, RowCompressor};
use super::palette::Palette;
use crate::color::Rgba;

/// Room for all that a file holds beside its rows, a full palette included.
const OVERHEAD_BYTES: usize = 1200;

/// A PNG of some pixels: indexed up to 256 colours, and in full colour past that.
pub fn encode_png(pixels: &Grid<Rgba>) -> io::Result<Vec<u8>> {
    let mut colors = IndexSet::<Rgba, FxBuildHasher>::default();
    let indices = pixels.map(|color| colors.insert_full(*color).0);
    let palette = Palette::new(colors);
    png_file(pixels.size(), &palette, &compress_rows(&indices, &palette)?)
}

/// The rows of a picture whose pixels are indices into `palette`.
pub(super) fn compress_rows(
    indices: &Grid<usize>,
    palette: &Palette,
) -> io::Result<CompressedRows> {
    let mut compressor = RowCompressor::new(Effort::Thorough);
    let mut row = Vec::new();
    for indices in indices.rows() {
        row.clear();
        palette.append_pixels(&mut row, indices.iter().copied());
        compressor.push(&row)?;
    }
    compressor.finish()
}

/// The files of one picture in two palettes. `compress` gives its rows in a palette.
pub(crate) fn day_and_night(
    size: Size,
    day: &Palette,
    night: &Palette,
    compress: impl Fn(&Palette) -> io::Result<CompressedRows>,
) -> io::Result<[Vec<u8>; 2]> {
    let mut rows = compress(day)?;
    let day_png = png_file(size, day, &rows)?;
    // Indexed pictures differ only in their palettes, so they share their rows.
    if !night.is_indexed() {
        rows = compress(night)?;
    }
    Ok([day_png, png_file(size, night, &rows)?])
}

/// The file of a picture of `size` pixels.
pub(crate) fn png_file(
    size: Size,
    palette: &Palette,
    rows: &CompressedRows,
) -> io::Result<Vec<u8>> {
    let mut file = Vec::with_capacity(rows.bytes().len() + OVERHEAD_BYTES);
    let mut encoder = png::Encoder::new(&mut file, size.x as u32, size.y as u32);
    palette.declare(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, rows.bytes())?;
    writer.finish()?;
    Ok(file)
}
