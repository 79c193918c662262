//! The pictures of a kit's cliff.

use runtime::Point;

use crate::patterns::cliff::cave::{behind_fall, plain_arch, widened};
use crate::patterns::cliff::crags::CragCliff;
use crate::patterns::cliff::fall::foam_ink;
use crate::patterns::cliff::strips::StripCliff;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// The art of cliffs, at the size that it was drawn.
#[derive(Debug)]
pub struct CliffArt {
    pub rock: CliffRock,
    /// A cave mouth in a face of two rows or more, and in a face of one.
    pub(crate) cave: Option<Sprite>,
    pub(crate) low_cave: Option<Sprite>,
}

/// What a cliff is made of.
#[derive(Debug)]
pub enum CliffRock {
    Crags(CragCliff),
    Strips(StripCliff),
}

impl CliffArt {
    /// The ramp of the outlines.
    pub(crate) fn rim(&self) -> Ramp {
        match &self.rock {
            CliffRock::Crags(cliff) => cliff.rim,
            CliffRock::Strips(cliff) => cliff.rim,
        }
    }

    /// The ramp of the waterfall.
    pub fn fall_ramp(&self) -> Option<Ramp> {
        let fall = match &self.rock {
            CliffRock::Crags(cliff) => &cliff.fall,
            CliffRock::Strips(cliff) => &cliff.fall,
        };
        Some(foam_ink(fall.as_ref()?)?.ramp())
    }

    /// A cave mouth of `cells` cells. The picture starts one cell to the west and one to the north.
    pub fn draw_cave(&self, cells: i32, is_tall: bool, tile: i32) -> Sprite {
        self.cave_picture(cells, is_tall).scaled(PATTERN_TILE, tile)
    }

    /// The same, for a mouth that a waterfall runs over. It is as dark as the middle of a dry one.
    pub fn draw_cave_behind_fall(&self, cells: i32, is_tall: bool, tile: i32) -> Sprite {
        let middle = Point::new(1, 1) * (PATTERN_TILE + PATTERN_TILE / 2);
        let mut dark = self.cave_picture(1, is_tall)[middle];
        if !dark.is_opaque() {
            dark = self.rim().stop(0).into();
        }
        behind_fall(dark, 1 + i32::from(is_tall), cells).scaled(PATTERN_TILE, tile)
    }

    fn cave_picture(&self, cells: i32, is_tall: bool) -> Sprite {
        let tall = if is_tall { self.cave.as_ref() } else { None };
        match tall.or(self.low_cave.as_ref()) {
            Some(picture) => widened(picture, cells),
            None => widened(&plain_arch(self.rim(), 1 + i32::from(is_tall)), cells),
        }
    }
}
