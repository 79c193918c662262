//! The art of a roof, drawn at any size and in any colour.

use std::sync::Arc;

use runtime::{Point, Rect, Size};

use crate::patterns::courses::Courses;
use crate::patterns::gable::{Gable, VERGE_HEIGHT};
use crate::patterns::snow::roofs::Slope;
use crate::patterns::snow::rule::Snow;
use crate::patterns::thatch::Thatch;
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
    /// The snow that is laid on it as it is drawn.
    pub(crate) snow: Option<Arc<Snow>>,
}

/// What a roof is made from.
#[derive(Debug)]
pub(crate) enum Covering {
    /// One shingle or tile, repeated in rows by code.
    Laid(Courses),
    /// A texture, laid over a rounded form by code.
    Thatched(Thatch),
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
            Covering::Thatched(thatch) => thatch.gabled(cells).scaled(PATTERN_TILE, tile),
            Covering::Sliced { gabled, slice, .. } => gabled.nine_sliced(cells * tile, *slice),
        };
        self.snowy(self.colored(&roof, color), Slope::Gabled)
    }

    /// A roof that slopes at both ends too.
    pub fn draw_hipped(&self, cells: Size, color: Ramp, tile: i32) -> Sprite {
        let roof = match &self.covering {
            Covering::Laid(courses) => courses.hipped(cells).scaled(PATTERN_TILE, tile),
            Covering::Thatched(thatch) => thatch.hipped(cells).scaled(PATTERN_TILE, tile),
            Covering::Sliced { hipped, slice, .. } => hipped.nine_sliced(cells * tile, *slice),
        };
        self.snowy(self.colored(&roof, color), Slope::Hipped)
    }

    /// The texture of a flat roof. A roof that has no paving takes the middle of its slope.
    pub fn paving(&self, color: Ramp, tile: i32) -> Sprite {
        match (&self.snow, &self.flat) {
            (Some(snow), _) => snow.deep_floor(),
            (None, Some(flat)) => self.colored(flat, color),
            (None, None) => {
                let slope = self.draw_gabled(Size::new(3, 3), color, tile);
                slope.crop(Rect::new(tile, tile, tile, tile))
            }
        }
    }

    /// The roof behind a gable that faces the viewer. `bargeboard` is the wall's ramp for the boards
    /// along its front.
    pub fn draw_gable(
        &self,
        gable: Gable,
        bargeboard: Option<Ramp>,
        color: Ramp,
        tile: i32,
    ) -> Sprite {
        let mut roof = match &self.covering {
            // The boards keep their colour, even if it is the one that the roof is drawn in.
            Covering::Laid(courses) => courses
                .gable(gable, color, bargeboard)
                .scaled(PATTERN_TILE, tile),
            Covering::Thatched(thatch) => {
                self.colored(&thatch.gable(gable).scaled(PATTERN_TILE, tile), color)
            }
            Covering::Sliced { gabled, slice, .. } => {
                self.colored(&sliced_gable(gabled, *slice, gable, tile), color)
            }
        };
        if let Some(snow) = &self.snow {
            snow.on_gable(&mut roof, gable);
        }
        roof
    }

    /// The roof of a wing, whose gable faces the viewer. `rise` is the height from eave to ridge,
    /// in pixels at [`PATTERN_TILE`].
    pub fn draw_wing(
        &self,
        cells: Size,
        rise: i32,
        bargeboard: Option<Ramp>,
        color: Ramp,
        tile: i32,
    ) -> Sprite {
        if self.is_nine_slice() {
            return self.draw_gabled(cells.by(0, 1), color, tile);
        }
        let gable = Gable {
            width: cells.x * PATTERN_TILE,
            rise,
            knee: 0,
            depth: cells.y * PATTERN_TILE + WING_OVERHANG,
        };
        self.draw_gable(gable, bargeboard, color, tile)
    }

    /// A strip of roof between two storeys of a tower.
    pub fn draw_skirt(&self, bays: i32, color: Ramp, tile: i32) -> Sprite {
        let skirt = match &self.covering {
            Covering::Laid(courses) => courses.skirt(bays).scaled(PATTERN_TILE, tile),
            Covering::Thatched(thatch) => thatch.skirt(bays).scaled(PATTERN_TILE, tile),
            Covering::Sliced { gabled, slice, .. } => {
                let roof = gabled.nine_sliced(Size::new(bays, 2) * tile, *slice);
                let depth = tile / 2;
                roof.crop(Rect::new(0, roof.height() - depth, roof.width(), depth))
            }
        };
        self.snowy(self.colored(&skirt, color), Slope::Hipped)
    }

    /// A roof whose eave faces the viewer, under its snow if there is any.
    fn snowy(&self, mut roof: Sprite, form: Slope) -> Sprite {
        if let Some(snow) = &self.snow {
            let is_thatch = matches!(self.covering, Covering::Thatched(_));
            snow.on_slope(&mut roof, if is_thatch { Slope::Rounded } else { form });
        }
        roof
    }

    fn colored(&self, roof: &Sprite, color: Ramp) -> Sprite {
        roof.with_swapped_ramps(&[(self.paint, color)])
    }
}

/// An artist's roof, turned so that its eave is at the side, and laid on each slope of a gable.
fn sliced_gable(picture: &Sprite, slice: NineSlice, gable: Gable, tile: i32) -> Sprite {
    let scale = |pixels: i32| pixels * tile / PATTERN_TILE;
    let half = scale(gable.width) - scale(gable.width) / 2;
    let length = scale(gable.depth + VERGE_HEIGHT);
    let slope = picture.nine_sliced(Size::new(length, half), slice);
    // An artist leaves the rows above the ridge clear, which would part the two slopes.
    let ridge = (0..half)
        .find(|&y| slope[Point::new(length / 2, y)].is_opaque())
        .unwrap_or(0);
    let slope = picture.nine_sliced(Size::new(length, half + ridge), slice);

    let size = Size::new(
        scale(gable.width),
        scale(gable.rise + gable.depth + VERGE_HEIGHT),
    );
    Sprite::from_fn(size, |point| {
        let column = gable.column(point.x * PATTERN_TILE / tile);
        let from_eave = point.x.min(size.x - 1 - point.x);
        let source = Point::new(point.y - scale(column.top), slope.height() - 1 - from_eave);
        let pixel = slope.get(source).unwrap_or_default();
        if column.is_west {
            pixel
        } else {
            pixel.darkened(1)
        }
    })
}
