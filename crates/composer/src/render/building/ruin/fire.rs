//! What every step of burning a building works with.

use kit::{Kit, PATTERN_TILE, Pixel, RuinColors};
use runtime::{Point, Rect};
use world::noise;

use crate::placed::design::Design;

/// The jagged edge of soot. It repeats with the cells, so that those dedupe.
const RAGGED: [i32; 16] = [0, 1, 2, 3, 3, 2, 1, 0, 1, 2, 4, 6, 5, 3, 2, 1];

/// The fire in one building.
#[derive(Clone, Copy)]
pub(in crate::render::building) struct Fire<'a> {
    pub kit: &'a Kit,
    pub colors: RuinColors<'a>,
    seed: u8,
}

/// What is seen in a hole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inside {
    Sky,
    Dark,
    /// A stop of burnt wood.
    Char(i32),
    /// A stop of wood that has not burnt.
    Rafter(i32),
    Ember,
}

impl<'a> Fire<'a> {
    pub(super) fn new(kit: &'a Kit, seed: u8) -> Self {
        Self {
            kit,
            colors: RuinColors::of(kit),
            seed,
        }
    }

    /// `None` unless the design is drawn as a ruin.
    pub(in crate::render::building) fn of(kit: &'a Kit, design: &Design) -> Option<Self> {
        Some(Self::new(kit, design.ruin_seed()?))
    }

    /// The side on which it burnt hottest: -1 for the west and 1 for the east.
    pub(super) fn side(&self) -> i32 {
        if self.seed & 1 == 0 { -1 } else { 1 }
    }

    /// Whether it brought a wall down. If not, it took more of the roof.
    pub(super) fn has_breach(&self) -> bool {
        self.seed & 2 == 0
    }

    /// A number below `sides`, which depends only on the seed and on `place`.
    pub(in crate::render::building) fn dice(&self, place: Point, sides: i32) -> i32 {
        (noise(self.seed.into(), place) % sides as u32) as i32
    }

    /// A length in the kit's pixels, which is never 0.
    pub(super) fn scale(&self, length: i32) -> i32 {
        self.kit.art.scale(length).max(1)
    }

    /// A length of the kit's pixels in those of a 16-pixel tile.
    pub(super) fn unscale(&self, length: i32) -> i32 {
        (length * PATTERN_TILE).div_euclid(self.kit.art.tile)
    }

    /// [`unscale`](Self::unscale) on both axes.
    pub(in crate::render::building) fn pattern(&self, point: Point) -> Point {
        Point::new(self.unscale(point.x), self.unscale(point.y))
    }

    pub(super) fn pattern_rect(&self, rect: Rect) -> Rect {
        Rect::at(self.pattern(rect.corner()), self.pattern(rect.size()))
    }

    /// The pixel that takes the place of `before`.
    pub(super) fn draw(&self, inside: Inside, before: Pixel) -> Pixel {
        match inside {
            Inside::Sky => Pixel::default(),
            Inside::Dark => self.colors.dark.into(),
            Inside::Char(stop) => self.colors.char(stop, before),
            Inside::Rafter(stop) => self.colors.rafter(stop, before),
            Inside::Ember => self.colors.ember(before),
        }
    }
}

/// From 0 to 6, by a position in pixels of a 16-pixel tile.
pub(in crate::render::building) fn ragged(position: i32) -> i32 {
    RAGGED[position.rem_euclid(RAGGED.len() as i32) as usize]
}

/// How far `offset` lies from the centre of an ellipse, in percent of the way to its rim.
pub(super) fn percent_out(offset: Point, radii: Point) -> i32 {
    let x = i64::from(offset.x * 100 / radii.x.max(1));
    let y = i64::from(offset.y * 100 / radii.y.max(1));
    (x * x + y * y).isqrt() as i32
}
