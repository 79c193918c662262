//! A small picture that is written twice, by day and by night.

use std::io;

use indexmap::IndexSet;
use runtime::Grid;
use rustc_hash::FxBuildHasher;

use super::encode::{compress_rows, day_and_night};
use super::palette::Palette;
use crate::color::Color;

/// A picture whose colours are numbered by first use, so that equal pictures have equal numbers.
pub struct IndexedPicture {
    colors: IndexSet<Color, FxBuildHasher>,
    indices: Grid<usize>,
}

impl IndexedPicture {
    pub fn new(pixels: &Grid<Color>) -> Self {
        let mut colors = IndexSet::default();
        // A run of one colour needs only one look-up.
        let mut last = None;
        let indices = pixels.map(|&color| match last {
            Some((known, index)) if known == color => index,
            _ => last.insert((color, colors.insert_full(color).0)).1,
        });
        Self { colors, indices }
    }

    /// Appends its colours and its pixels, to be hashed.
    pub fn append_bytes(&self, bytes: &mut Vec<u8>) {
        bytes.extend((self.colors.len() as u32).to_le_bytes());
        for color in &self.colors {
            bytes.extend([color.day, color.night].as_flattened());
        }
        let width = 1 + self.colors.len().ilog(256) as usize;
        for index in self.indices.values() {
            bytes.extend_from_slice(&index.to_le_bytes()[..width]);
        }
    }

    pub fn day_and_night_pngs(&self) -> io::Result<[Vec<u8>; 2]> {
        let day = Palette::new(self.colors.iter().map(|color| color.day));
        let night = Palette::new(self.colors.iter().map(|color| color.night));
        day_and_night(self.indices.size(), &day, &night, |palette| {
            compress_rows(&self.indices, palette)
        })
    }
}
