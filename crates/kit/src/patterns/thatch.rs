//! Drawing a roof of straw: a texture laid over a rounded form, under a ridge and over a cut eave.
//!
//! The artist draws each part as it looks on a slope that faces the viewer. The rule makes it a stop
//! lighter where the roof turns to the sun, and a stop darker where it turns away.

use runtime::{Point, Size};

use crate::patterns::gable::{Gable, SlopeColumn, VERGE_HEIGHT};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

const SKIRT_HEIGHT: i32 = 12;

// How many rows are cut off a corner in each column, from the end of the roof inwards.
const GABLED_CROWN: [i32; 8] = [10, 7, 5, 4, 3, 2, 1, 1];
const HIPPED_CROWN: [i32; 16] = [21, 18, 16, 14, 12, 11, 9, 8, 7, 5, 4, 3, 2, 2, 1, 1];
const HEM: [i32; 5] = [4, 2, 1, 1, 0];
/// How much wider a hip is at the ridge than at the eave.
const HIP_SPREAD: i32 = 10;
/// How far the layers sink in each column of a hip, as they go round it.
const HIP_CURVE: [i32; 12] = [6, 5, 4, 4, 3, 3, 2, 2, 1, 1, 1, 1];
/// How many rows are taken off the peak of a gable, to round it.
const PEAK_CUT: i32 = 2;
/// How much of the straw behind a gable's cut edge rolls over to face the viewer.
const VERGE_ROLL: i32 = 2;
/// How far the edge of the light wanders in each row, so that it follows the straws.
const FRAY: [i32; 16] = [0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1, 2, 2, 1, 1];

/// The row of the ridge's strip that lies on top of a gable's roof. Those above it are its far side.
const SIDE_RIDGE_TOP: i32 = 3;

/// How many pixels at each end of a gabled roof turn away from the viewer.
const ROLL_WIDTH: i32 = 5;

/// What a thatched roof is made from, at the size that it was drawn.
#[derive(Debug)]
pub(crate) struct Thatch {
    /// The texture, with its straws upright.
    pub(crate) straw: Sprite,
    /// The strip along the ridge.
    pub(crate) ridge: Sprite,
    /// The strip along the eave.
    pub(crate) lip: Sprite,
}

impl Thatch {
    pub(crate) fn gabled(&self, cells: Size) -> Sprite {
        let size = cells * PATTERN_TILE;
        self.draw_slope(size, &GABLED_CROWN, |point, inward| {
            let sag = at(&GABLED_CROWN, inward) / 2;
            let pixel = self.ridge_over(self.slope(point, size), point.by(0, -1 - sag), size);
            (pixel, inward < ROLL_WIDTH + fray(point.y) / 2)
        })
    }

    pub(crate) fn hipped(&self, cells: Size) -> Sprite {
        let size = cells * PATTERN_TILE;
        let crown = if cells.y > 1 {
            &HIPPED_CROWN[..]
        } else {
            &HIPPED_CROWN[8..]
        };
        self.draw_slope(size, crown, |point, inward| {
            let curve = at(&HIP_CURVE, inward);
            let straw = self.straw.wrapped(point.by(0, curve - size.y));
            let mut pixel = self.lip_over(straw, point, size);
            // The hip runs from the end of the ridge to the corner of the eave.
            let hip_width = ROLL_WIDTH + (size.y - point.y) * HIP_SPREAD / size.y;
            if inward >= hip_width - ROLL_WIDTH {
                pixel = self.ridge_over(pixel, point.by(0, -1), size);
            }
            (pixel, inward < hip_width + fray(point.y) - 1)
        })
    }

    /// A strip of roof between two storeys.
    pub(crate) fn skirt(&self, bays: i32) -> Sprite {
        let size = Size::new(bays * PATTERN_TILE, SKIRT_HEIGHT);
        let mut skirt = self.draw_slope(size, &GABLED_CROWN[3..], |point, inward| {
            (self.slope(point, size), inward < ROLL_WIDTH)
        });
        skirt.outline();
        skirt
    }

    /// The roof behind a gable that faces the viewer.
    pub(crate) fn gable(&self, gable: Gable) -> Sprite {
        let mut roof = gable.draw(|column, along| {
            if column.top + along < PEAK_CUT || along < at(&HEM, column.from_eave) {
                return Pixel::default();
            }
            let pixel = self.side_slope(gable, column, along);
            let is_verge = along >= gable.depth - VERGE_ROLL;
            if column.is_west || is_verge {
                pixel
            } else {
                shaded(pixel)
            }
        });
        roof.outline();
        roof
    }

    fn side_slope(&self, gable: Gable, column: SlopeColumn, along: i32) -> Pixel {
        let mut pixel = self.straw.wrapped(Point::new(along, -1 - column.from_eave));
        // The ridge hangs down each side.
        let ridge_row = SIDE_RIDGE_TOP + column.from_ridge;
        if ridge_row < self.ridge.height() {
            pixel = self
                .ridge
                .wrapped(Point::new(column.top + along, ridge_row))
                .over(pixel);
        }
        let past_front = (along - gable.depth).div_euclid(column.stretch());
        let lip_row = past_front + self.lip.height() - VERGE_HEIGHT;
        if lip_row >= 0 {
            let lip = self.lip.wrapped(Point::new(column.from_eave, lip_row));
            pixel = lip.over(pixel);
        }
        pixel
    }

    /// A slope that faces the viewer, with its upper corners cut by `crown`. `draw` is given a point and
    /// its distance from the nearer end. It returns the pixel, and whether the roof turns away there.
    fn draw_slope(
        &self,
        size: Size,
        crown: &[i32],
        draw: impl Fn(Point, i32) -> (Pixel, bool),
    ) -> Sprite {
        Sprite::from_fn(size, |point| {
            let inward = point.x.min(size.x - 1 - point.x);
            if point.y <= at(crown, inward) || point.y >= size.y - at(&HEM, inward) {
                return Pixel::default();
            }
            match draw(point, inward) {
                (pixel, false) => pixel,
                (pixel, true) if point.x < size.x / 2 => pixel.lightened(1),
                (pixel, true) => shaded(pixel),
            }
        })
    }

    /// The straw and the lip of a slope of `size`. The layers are counted up from the eave.
    fn slope(&self, point: Point, size: Size) -> Pixel {
        self.lip_over(self.straw.wrapped(point.by(0, -size.y)), point, size)
    }

    fn lip_over(&self, below: Pixel, point: Point, size: Size) -> Pixel {
        let hem = at(&HEM, point.x.min(size.x - 1 - point.x));
        let row = point.y + hem - (size.y - self.lip.height());
        if row < 0 {
            return below;
        }
        self.lip.wrapped(Point::new(point.x, row)).over(below)
    }

    /// `point` counts from the top of the ridge. A low roof shows only the ridge's lower rows.
    fn ridge_over(&self, below: Pixel, point: Point, size: Size) -> Pixel {
        let hidden_rows = (self.ridge.height() - size.y / 2).max(0);
        let row = point.y.max(0) + hidden_rows;
        if row >= self.ridge.height() {
            return below;
        }
        self.ridge.wrapped(Point::new(point.x, row)).over(below)
    }
}

/// A stop darker, but never the darkest, which is kept for outlines.
fn shaded(pixel: Pixel) -> Pixel {
    if pixel.ink.stop() > 1 {
        pixel.darkened(1)
    } else {
        pixel
    }
}

fn fray(y: i32) -> i32 {
    FRAY[y as usize % FRAY.len()]
}

/// An item of a table that is 0 past its end.
fn at(table: &[i32], index: i32) -> i32 {
    table.get(index as usize).copied().unwrap_or(0)
}
