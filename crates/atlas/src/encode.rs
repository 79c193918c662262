//! Writing PNGs: indexed up to 256 colours, RGBA past that. Rows are compressed as they come.

use std::io::{self, Write};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use sirocco::Format;
use sirocco::deflate::{Level, Writer};
use world::{Cell, Grid};

use crate::Rgba;

/// Tiles repeat whole runs of bytes, which even a shallow search finds.
pub(crate) const QUICK: Level = Level::new(1);
/// For what ships, where no tile repeats and every player pays for the size.
pub(crate) const SMALL: Level = Level::new(5);

pub(crate) const MOST_INDEXED: usize = 256;

/// The compressed rows of a picture.
pub(crate) struct Rows {
    stream: Writer<Vec<u8>>,
    /// The colours to write out, when there are too many to index.
    direct: Option<Vec<Rgba>>,
    bytes: Vec<u8>,
}

impl Rows {
    pub(crate) fn new(palette: &[Rgba], level: Level) -> Self {
        let direct = (!is_indexed(palette)).then(|| palette.to_vec());
        Self { stream: Writer::new(Format::Zlib, level, Vec::new()), direct, bytes: Vec::new() }
    }

    /// Adds whole rows of `width` positions in the palette, each pixel `scale` times as wide and as tall.
    pub(crate) fn push(&mut self, pixels: &[u32], width: usize, scale: usize) -> io::Result<()> {
        const UNFILTERED: u8 = 0;
        const SAME_AS_ABOVE: u8 = 2;
        self.bytes.clear();
        for row in pixels.chunks(width) {
            self.bytes.push(UNFILTERED);
            let start = self.bytes.len();
            let wide = row.iter().flat_map(|pixel| std::iter::repeat_n(*pixel, scale));
            match &self.direct {
                Some(palette) => self.bytes.extend(wide.flat_map(|pixel| palette[pixel as usize])),
                None if scale == 1 => self.bytes.extend(row.iter().map(|pixel| *pixel as u8)),
                None => self.bytes.extend(wide.map(|pixel| pixel as u8)),
            }
            let length = self.bytes.len() - start;
            for _ in 1..scale {
                self.bytes.push(SAME_AS_ABOVE);
                self.bytes.resize(self.bytes.len() + length, 0);
            }
        }
        self.stream.write_all(&self.bytes)
    }

    pub(crate) fn finish(self) -> io::Result<Vec<u8>> {
        self.stream.finish()
    }
}

pub(crate) fn is_indexed(palette: &[Rgba]) -> bool {
    palette.len() <= MOST_INDEXED
}

/// A PNG from finished [`Rows`]. Indexed rows serve any palette of the same length.
pub(crate) fn png(size: Cell, palette: &[Rgba], rows: &[u8]) -> io::Result<Vec<u8>> {
    let mut file = Vec::with_capacity(rows.len() + 1200);
    let mut encoder = png::Encoder::new(&mut file, size.x as u32, size.y as u32);
    if is_indexed(palette) {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.iter().flat_map(|color| [color[0], color[1], color[2]]).collect::<Vec<_>>());
        if let Some(last) = palette.iter().rposition(|color| color[3] < 255) {
            encoder.set_trns(palette[..=last].iter().map(|color| color[3]).collect::<Vec<_>>());
        }
    } else {
        encoder.set_color(png::ColorType::Rgba);
    }
    let mut writer = encoder.write_header()?;
    writer.write_chunk(png::chunk::IDAT, rows)?;
    writer.finish()?;
    Ok(file)
}

pub fn encode_png(pixels: &Grid<Rgba>) -> io::Result<Vec<u8>> {
    let mut colors = IndexSet::<Rgba, FxBuildHasher>::default();
    let places: Vec<u32> = pixels.values().iter().map(|color| colors.insert_full(*color).0 as u32).collect();
    let palette: Vec<Rgba> = colors.into_iter().collect();
    let mut rows = Rows::new(&palette, SMALL);
    rows.push(&places, pixels.size().x as usize, 1)?;
    png(pixels.size(), &palette, &rows.finish()?)
}
