//! One square of pixels, with its frames if it moves.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use crate::Color;

/// Cheap to clone, and equal to any tile that looks the same by day and night.
#[derive(Clone, Debug)]
pub struct Tile {
    hash: u64,
    data: Arc<Data>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Data {
    /// In order of first use, so that equal pictures have equal data.
    colors: Vec<Color>,
    /// Positions in `colors`, frame after frame.
    pixels: Vec<u16>,
    frames: usize,
    ms: u32,
}

impl Tile {
    /// A tile from the pixels of `frames` frames, one after another. Frames that are all alike become one.
    pub fn new<P: Copy + PartialEq>(source: &[P], frames: usize, ms: u32, color: impl Fn(P) -> Color) -> Self {
        let mut colors: Vec<Color> = Vec::new();
        let mut pixels = Vec::with_capacity(source.len());
        for run in source.chunk_by(|a, b| a == b) {
            let color = color(run[0]);
            let at = colors.iter().position(|known| *known == color).unwrap_or_else(|| {
                colors.push(color);
                colors.len() - 1
            });
            pixels.extend(std::iter::repeat_n(at as u16, run.len()));
        }
        let area = pixels.len() / frames;
        let still = pixels.chunks(area).all(|frame| *frame == pixels[..area]);
        let (frames, ms) = if still { (1, 0) } else { (frames, ms) };
        pixels.truncate(area * frames);
        let data = Data { colors, pixels, frames, ms };
        Self { hash: FxBuildHasher.hash_one(&data), data: Arc::new(data) }
    }

    pub fn is_clear(&self) -> bool {
        self.data.colors == [Color::CLEAR]
    }

    pub(crate) fn colors(&self) -> &[Color] {
        &self.data.colors
    }

    pub(crate) fn frames(&self) -> usize {
        self.data.frames
    }

    pub(crate) fn ms(&self) -> u32 {
        self.data.ms
    }

    /// One frame's pixels, as positions in `colors`.
    pub(crate) fn frame(&self, frame: usize) -> &[u16] {
        let area = self.data.pixels.len() / self.data.frames;
        &self.data.pixels[frame * area..][..area]
    }
}

impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.data == other.data
    }
}

impl Eq for Tile {}

impl Hash for Tile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}
