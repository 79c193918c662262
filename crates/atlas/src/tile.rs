//! One square of pixels, with its frames if it is animated, and its seasons if it changes with them.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::color::Color;

/// More colours than most tiles have, so that the set of them seldom grows.
const USUAL_COLORS: usize = 32;

/// A square of art. It is cheap to clone, and equal to any tile that looks the same by day and night, in
/// every season.
#[derive(Clone, Debug)]
pub struct Tile {
    /// The hash of `data`, computed once since tiles are looked up often.
    hash: u64,
    data: Arc<TileData>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct TileData {
    /// In order of first use, so that equal pictures have equal data.
    colors: Vec<Color>,
    /// Indices into `colors`, frame after frame.
    pixels: Vec<u16>,
    frame_count: usize,
    /// How many milliseconds each frame lasts; empty for a still tile.
    durations: Vec<u32>,
    /// How it looks in each season, with the same durations. Empty if no season changes it.
    seasons: Vec<Tile>,
}

impl Tile {
    /// A tile whose frames last `ms` each. `color_of` gives the colour of a pixel.
    pub fn new<P: Copy, const N: usize>(
        frames: [&[P]; N],
        ms: u32,
        color_of: impl Fn(P) -> Color,
    ) -> Self {
        Self::timed(frames, &[ms; N], color_of)
    }

    /// A tile whose frames each have their own duration. Frames that are all alike become one.
    pub fn timed<'a, P: Copy + 'a>(
        frames: impl IntoIterator<Item = &'a [P]>,
        durations: &[u32],
        color_of: impl Fn(P) -> Color,
    ) -> Self {
        let mut colors = IndexSet::with_capacity_and_hasher(USUAL_COLORS, FxBuildHasher);
        let mut pixels = Vec::new();
        let mut frame_count = 0;
        for frame in frames {
            frame_count += 1;
            pixels.reserve(frame.len());
            // Adjacent pixels often have the same colour, so a run of them needs only one look-up.
            let mut last_color = None;
            let mut index = 0;
            for &pixel in frame {
                let color = color_of(pixel);
                if last_color != Some(color) {
                    last_color = Some(color);
                    index = colors.insert_full(color).0 as u16;
                }
                pixels.push(index);
            }
        }

        let area = pixels.len() / frame_count;
        let is_still = pixels.chunks(area).all(|frame| *frame == pixels[..area]);
        let mut data = TileData {
            colors: colors.iter().copied().collect(),
            pixels,
            frame_count,
            durations: Vec::new(),
            seasons: Vec::new(),
        };
        if is_still {
            data.pixels.truncate(area);
            data.frame_count = 1;
        } else {
            data.durations = durations.to_vec();
        }
        Self::from_data(data)
    }

    /// A tile of `side` pixels a side with nothing on it.
    pub fn clear(side: i32) -> Self {
        let pixels = vec![Color::CLEAR; (side * side) as usize];
        Self::new([&pixels], 0, |color| color)
    }

    /// The first of `tiles`, which the others take the place of in each season. All must have the same
    /// durations.
    pub fn of_seasons(mut tiles: Vec<Self>) -> Self {
        let usual = tiles.remove(0);
        if tiles.iter().all(|tile| *tile == usual) {
            return usual;
        }
        Self::from_data(TileData {
            seasons: tiles,
            ..TileData::clone(&usual.data)
        })
    }

    /// A tile that shows some of this one's frames in turn, for these durations. It is animated even if the
    /// frames are all alike.
    pub fn retimed(&self, frames: impl Iterator<Item = usize>, durations: &[u32]) -> Self {
        let frames: Vec<&[u16]> = frames.map(|frame| self.frame(frame)).collect();
        Self::from_data(TileData {
            colors: self.data.colors.clone(),
            pixels: frames.concat(),
            frame_count: frames.len(),
            durations: durations.to_vec(),
            seasons: Vec::new(),
        })
    }

    fn from_data(data: TileData) -> Self {
        Self {
            hash: FxBuildHasher.hash_one(&data),
            data: Arc::new(data),
        }
    }

    pub fn is_clear(&self) -> bool {
        self.data.colors == [Color::CLEAR] && self.data.seasons.is_empty()
    }

    /// Whether it hides all that is under it, in every frame.
    pub fn is_opaque(&self) -> bool {
        self.data.colors.iter().all(|color| color.is_opaque())
    }

    /// How it looks in the season with this index.
    pub(crate) fn in_season(&self, season: usize) -> &Self {
        self.data.seasons.get(season).unwrap_or(self)
    }

    pub(crate) fn colors(&self) -> &[Color] {
        &self.data.colors
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.data.frame_count
    }

    /// How many milliseconds each frame lasts; empty for a still tile.
    pub fn durations(&self) -> &[u32] {
        &self.data.durations
    }

    /// One frame's pixels, as indices into [`Tile::colors`].
    pub(crate) fn frame(&self, frame: usize) -> &[u16] {
        let area = self.data.pixels.len() / self.data.frame_count;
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
