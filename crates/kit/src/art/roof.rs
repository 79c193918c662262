//! The art of a roof, drawn at any size and in any colour.

use runtime::{Rect, Size};

use crate::patterns::courses::Courses;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ramp;
use crate::pixels::slice::NineSlice;
use crate::pixels::sprite::Sprite;

/// By how much the roof of a wing is deeper than the wing, in pixels at [`PATTERN_TILE`].
const WING_OVERHANG: i32 = 6;

/// How a roof is drawn.
#[derive(Debug)]
pub struct RoofArt {
    pub(crate) covering: Covering,
    /// The paving of a flat roof.
    pub(crate) flat: Option<Sprite>,
    /// The ramp that the art is drawn in, and that the building's roof colour replaces.
    pub(crate) paint: Ramp,
}

/// What a roof is made from.
#[derive(Debug)]
pub(crate) enum Covering {
    /// One shingle or tile, repeated in rows by code.
    Laid(Courses),
    /// Whole pictures, resized by nine-slicing.
    Sliced {
        gabled: Sprite,
        hipped: Sprite,
        slice: NineSlice,
    },
}

impl RoofArt {
    /// Whether it is an artist's whole picture, which forge does not outline.
    pub fn is_nine_slice(&self) -> bool {
        matches!(self.covering, Covering::Sliced { .. })
    }

    /// A roof whose ridge runs from end to end.
    pub fn draw_gabled(&self, cells: Size, color: Ramp, tile: i32) -> Sprite {
        let roof = match &self.covering {
            Covering::Laid(courses) => courses.gabled(cells).scaled(PATTERN_TILE, tile),
            Covering::Sliced { gabled, slice, .. } => gabled.nine_sliced(cells * tile, *slice),
        };
        self.colored(&roof, color)
    }

    /// A roof that slopes at both ends too.
    pub fn draw_hipped(&self, cells: Size, color: Ramp, tile: i32) -> Sprite {
        let roof = match &self.covering {
            Covering::Laid(courses) => courses.hipped(cells).scaled(PATTERN_TILE, tile),
            Covering::Sliced { hipped, slice, .. } => hipped.nine_sliced(cells * tile, *slice),
        };
        self.colored(&roof, color)
    }

    /// The texture of a flat roof. A roof that has no paving takes the middle of its slope.
    pub fn paving(&self, color: Ramp, tile: i32) -> Sprite {
        match &self.flat {
            Some(flat) => self.colored(flat, color),
            None => {
                let slope = self.draw_gabled(Size::new(3, 3), color, tile);
                slope.crop(Rect::new(tile, tile, tile, tile))
            }
        }
    }

    /// The roof of a wing, whose gable faces the viewer. `rise` is the height from eave to ridge,
    /// in pixels at [`PATTERN_TILE`].
    pub fn draw_wing(&self, cells: Size, rise: i32, color: Ramp, tile: i32) -> Sprite {
        let roof = match &self.covering {
            Covering::Laid(courses) => {
                let size = cells * PATTERN_TILE;
                let roof = courses.gable(size.x, rise, size.y + WING_OVERHANG);
                roof.scaled(PATTERN_TILE, tile)
            }
            Covering::Sliced { gabled, slice, .. } => {
                gabled.nine_sliced(cells.by(0, 1) * tile, *slice)
            }
        };
        self.colored(&roof, color)
    }

    /// A strip of roof between two storeys of a tower.
    pub fn draw_skirt(&self, bays: i32, color: Ramp, tile: i32) -> Sprite {
        let skirt = match &self.covering {
            Covering::Laid(courses) => courses.skirt(bays).scaled(PATTERN_TILE, tile),
            Covering::Sliced { gabled, slice, .. } => {
                let roof = gabled.nine_sliced(Size::new(bays, 2) * tile, *slice);
                let depth = tile / 2;
                roof.crop(Rect::new(0, roof.height() - depth, roof.width(), depth))
            }
        };
        self.colored(&skirt, color)
    }

    fn colored(&self, roof: &Sprite, color: Ramp) -> Sprite {
        roof.with_swapped_ramps(&[(self.paint, color)])
    }
}
