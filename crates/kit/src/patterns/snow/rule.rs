//! A season's snow, and the wavy lines that all its rules share.

use runtime::Point;
use rustc_hash::FxHashMap;

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

// The stops of the snow's ramp.
pub(super) const OUTLINE: i32 = 1;
pub(super) const SHADED: i32 = 2;
pub(super) const TURNED: i32 = 3;
pub(super) const SUNLIT: i32 = 4;

/// Where a thin layer hangs a pixel lower.
const DRIP: &[u8; 16] = b"0111001000111100";
/// How far the edge of a thick layer draws back.
const LOBES: &[u8; 32] = b"43211000000011233332211112223444";

/// A season's `[snow]`.
#[derive(Debug)]
pub struct Snow {
    pub ramp: Ramp,
    /// The ramp of icicles. Without one there are none.
    pub(crate) icicles: Option<Ramp>,
    /// How deep it lies on a piece that does not say.
    pub(crate) depth: i32,
    /// The inks of leaves that hold snow, each with its brightness from 0 to 4.
    pub(crate) leaves: FxHashMap<Ink, i32>,
    /// The ramps whose lightest stop is used for what faces the sky.
    pub(crate) ledges: Vec<Ramp>,
    /// The ramps that it never covers.
    pub(crate) clear: Vec<Ramp>,
    pub(crate) tile: i32,
}

impl Snow {
    /// A length in the kit's pixels. Only 0 becomes 0.
    pub(super) fn scale(&self, pixels: i32) -> i32 {
        (pixels * self.tile / PATTERN_TILE).max(pixels.min(1))
    }

    /// The pixel of a pattern in which one of the kit's pixels lies.
    pub(super) fn unscale(&self, pixels: i32) -> i32 {
        (pixels * PATTERN_TILE).div_euclid(self.tile)
    }

    pub(super) fn ink(&self, stop: i32) -> Ink {
        self.ramp.stop(stop)
    }

    /// Whether a pixel is glass, flame or the like.
    pub(super) fn is_kept_clear(&self, pixel: Pixel) -> bool {
        pixel.lit != Ink::CLEAR || self.clear.contains(&pixel.ink.ramp())
    }

    /// The pixels of a picture that snow may cover.
    pub(super) fn coverable(&self, sprite: &Sprite) -> Mask {
        Mask::from_grid(sprite, |pixel| {
            pixel.is_opaque() && !self.is_kept_clear(*pixel)
        })
    }

    /// The pixels of a mask that lie at its edge, or at that of the picture.
    pub(super) fn rim(&self, mask: &Mask) -> Mask {
        let step = self.scale(1);
        let mut inner = mask.clone();
        for Point { x, y } in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Point::new(x, y)) {
            inner = &inner & &mask.moved(x * step, y * step);
        }
        mask - &inner
    }
}

/// 0 or 1, at some way `along` an edge.
pub(super) fn drip(along: i32) -> i32 {
    digit(DRIP, along)
}

/// From 0 to 4, at some way `along` an edge.
pub(super) fn lobe(along: i32) -> i32 {
    digit(LOBES, along)
}

/// A digit of a pattern that repeats.
pub(super) fn digit(pattern: &[u8], index: i32) -> i32 {
    i32::from(pattern[index.rem_euclid(pattern.len() as i32) as usize] - b'0')
}

/// An item of a table that is 0 past its end.
pub(super) fn fading(table: &[i32], index: i32) -> i32 {
    table.get(index.max(0) as usize).copied().unwrap_or(0)
}
