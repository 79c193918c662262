//! Drawing a roof of straw: a texture laid over a rounded form, under a ridge and over a rolled eave.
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
const GABLED_CROWN: [i32; 14] = [15, 12, 10, 8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 1];
const HIPPED_CROWN: [i32; 16] = [23, 20, 17, 15, 13, 11, 10, 8, 7, 6, 5, 4, 3, 2, 1, 1];
/// The crown of a roof one cell tall, or less.
const LOW_CROWN: [i32; 7] = [5, 4, 3, 2, 1, 1, 1];
const HEM: [i32; 5] = [5, 3, 2, 1, 1];
/// How much wider a hip is at the eave than at the ridge.
const HIP_SPREAD: i32 = 7;
/// How far the layers rise in each column of an end, as they go round it.
const END_CURVE: [i32; 10] = [6, 5, 4, 3, 3, 2, 2, 1, 1, 1];
/// How many rows above the lip are in shade, in each column, where the slope curves under.
const BELLY: [i32; 8] = [4, 6, 5, 7, 4, 5, 7, 5];
/// How many more are, in each column from the east end, so that the two shades meet in a curve.
const BELLY_CORNER: [i32; 16] = [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 6, 4, 3, 2, 1];
/// The belly's shade goes no darker than this stop, which keeps the straws in it quiet.
const BELLY_STOP: i32 = 2;
/// How many rows are taken off the peak of a gable, to round it.
const PEAK_CUT: i32 = 2;
/// How much of the straw behind a gable's cut edge rolls over to face the viewer.
const VERGE_ROLL: i32 = 2;
/// How far the edge of the light wanders in each row, so that it follows the straws.
const FRAY: [i32; 16] = [0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 1, 1, 2, 2, 1, 1];

/// The row of the ridge's strip that lies on top of a gable's roof. Those above it are its far side.
const SIDE_RIDGE_TOP: i32 = 3;

/// How many pixels at each end of a gabled roof turn away from the viewer.
const ROLL_WIDTH: i32 = 7;
/// How much further the shade reaches at the east end than the light does at the west.
const SHADE_REACH: i32 = 3;
/// How many columns at the west end, and rows at the eave, are too far round to catch the sun.
const UNLIT_RIM: i32 = 2;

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
        self.draw_slope(cells * PATTERN_TILE, &GABLED_CROWN, 0)
    }

    pub(crate) fn hipped(&self, cells: Size) -> Sprite {
        self.draw_slope(cells * PATTERN_TILE, &HIPPED_CROWN, HIP_SPREAD)
    }

    /// A strip of roof between two storeys.
    pub(crate) fn skirt(&self, bays: i32) -> Sprite {
        let size = Size::new(bays * PATTERN_TILE, SKIRT_HEIGHT);
        let mut skirt = self.draw_slope(size, &LOW_CROWN, 0);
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

    /// A slope that faces the viewer, with its upper corners cut by `crown`. Its ends are `spread` wider
    /// at the eave than at the ridge.
    fn draw_slope(&self, size: Size, crown: &[i32], spread: i32) -> Sprite {
        let is_low = size.y <= PATTERN_TILE;
        let crown = if is_low { &LOW_CROWN } else { crown };
        Sprite::from_fn(size, |point| {
            let inward = point.x.min(size.x - 1 - point.x);
            let (top, eave) = (at(crown, inward), size.y - at(&HEM, inward));
            if point.y <= top || point.y >= eave {
                return Pixel::default();
            }
            let is_east = point.x >= size.x / 2;
            let roll = ROLL_WIDTH + point.y * spread / size.y + fray(point.y);
            let is_shaded = is_east && inward < roll + SHADE_REACH;

            // The layers are counted up from the eave.
            let curve = at(&END_CURVE, inward);
            let mut pixel = self.straw.wrapped(point.by(0, curve - size.y));
            let lip_row = point.y - (eave - self.lip.height());
            let corner = i32::from(is_east) * at(&BELLY_CORNER, inward);
            let belly = BELLY[point.x as usize % BELLY.len()] + corner;
            if lip_row >= -belly && !is_shaded && pixel.ink.stop() > BELLY_STOP {
                pixel = pixel.darkened(1);
            }
            if lip_row >= 0 {
                pixel = self.lip.wrapped(Point::new(point.x, lip_row)).over(pixel);
            }
            // The ridge stops short of a hip.
            if size.y > SKIRT_HEIGHT && inward >= spread {
                pixel = self.ridge_over(pixel, point.by(0, -1 - top / 2), size);
            }

            if is_shaded && inward <= roll / 3 {
                shaded(shaded(pixel))
            } else if is_shaded {
                shaded(pixel)
            } else if (UNLIT_RIM..roll).contains(&inward) && point.y < eave - 1 - UNLIT_RIM {
                pixel.lightened(1)
            } else {
                pixel
            }
        })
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
