//! Snow on a pitched roof of any covering, and the icicles under its eave. A course of the roof's own colour
//! is left to show.

use runtime::{Grid, Point};

use super::rule::{OUTLINE, SHADED, SUNLIT, Snow, TURNED, digit, drip, fading, lobe};
use crate::patterns::castle::cone::{Cone, Profile};
use crate::patterns::gable::{Gable, VERGE_HEIGHT};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// The length of the icicle in each column.
const ICICLES: &[u8; 32] = b"00053000020000085200000300064000";
/// How far from the end of an eave the icicles begin.
const ICICLE_MARGIN: i32 = 3;
/// How much further the snow draws back from the eave in each column from an end.
const CORNER: [i32; 6] = [9, 9, 6, 3, 2, 1];
/// How far down a gabled roof the snow still hides the verges.
const BACK_SLOPE: i32 = 14;
/// How far apart the rolls are in which it slumps.
const ROLL: i32 = 11;
/// How far up from its edge it is in shade, and how far it has turned from the sun.
const SHADED_EDGE: i32 = 3;
const TURNED_EDGE: i32 = 6;
/// How far across a round roof, in thousandths, the sunlight ends and the shade begins, and how much that wavers.
const ROUND_LIT: i32 = 120;
const ROUND_SHADED: i32 = 480;
const ROUND_FRAY: i32 = 70;
/// How much of the roof under that edge it shades.
const SHADOW: Point = Point::new(1, 2);

/// The form of a roof whose eave faces the viewer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slope {
    Gabled,
    Hipped,
    /// Rolled at both ends, as a thatch is.
    Rounded,
}

impl Snow {
    /// Covers a picture that is all roof.
    pub(crate) fn on_slope(&self, roof: &mut Sprite, form: Slope) {
        let covering = self.coverable(roof);
        self.on_part_of_slope(roof, &covering, form);
    }

    pub(super) fn on_part_of_slope(&self, sprite: &mut Sprite, roof: &Mask, form: Slope) {
        let Some(bounds) = roof.bounds() else {
            return;
        };
        let (width, height) = (self.unscale(sprite.width()), self.unscale(bounds.bottom()));
        let eaves = lowest_rows(roof);
        self.lay(sprite, roof, |point| {
            let (x, y) = (self.unscale(point.x), self.unscale(point.y));
            let from_end = (point.x - bounds.x).min(bounds.right() - 1 - point.x);
            let place = SlopePixel {
                x,
                y,
                height,
                up: self.unscale(eaves[point.x as usize] - point.y),
                inward: self.unscale(from_end),
                is_east: 2 * x >= width,
            };
            place.stop(form)
        });
    }

    /// Covers the roof behind a gable that faces the viewer.
    pub(crate) fn on_gable(&self, roof: &mut Sprite, gable: Gable) {
        let covering = self.coverable(roof);
        self.lay(roof, &covering, |point| {
            let column = gable.column(self.unscale(point.x).min(gable.width - 1));
            let along = self.unscale(point.y) - column.top;
            let wave = lobe(along - gable.depth);
            // It slides off the lower slopes of a gambrel.
            let side = match gable.knee {
                0 => 2 + wave / 3,
                knee => knee / 2 - 1 + wave / 2,
            };
            let front = gable.depth + VERGE_HEIGHT - 7 - drip(column.from_eave / 2);
            let corner = fading(&CORNER, column.from_eave - side + 3);
            let (from_front, from_side) = (front - corner - 1 - along, column.from_eave - side);
            if from_front < 0 || from_side < 0 {
                return None;
            }
            let in_roll = (column.from_eave + wave).rem_euclid(PATTERN_TILE) >= 13 + wave;
            let is_rolling = in_roll && column.from_ridge > 7 && from_front > 2;
            let near_ridge = column.from_ridge < 3 + drip(along / 2);
            Some(match column.is_west {
                _ if from_front < 2 => SHADED,
                true if from_front < 4 || from_side < 3 || column.is_steep || is_rolling => TURNED,
                true => SUNLIT,
                false if near_ridge || (is_rolling && !column.is_steep) => TURNED,
                false => SHADED,
            })
        });
    }

    /// Covers the roof of a round tower.
    pub(crate) fn on_cone(&self, roof: &mut Sprite, cone: &Cone, heights: &Grid<Option<i32>>) {
        let covering = self.coverable(roof);
        // The steeper the roof, the more of it is bare.
        let bare = match cone.profile {
            Profile::Cone => cone.height / 5,
            Profile::Bell | Profile::Dome => cone.height / 6,
        };
        self.lay(roof, &covering, |point| {
            let place = Point::new(self.unscale(point.x), self.unscale(point.y));
            let up = heights.clamped(place).unwrap_or(cone.height);
            let ring = cone.ring(up.min(cone.height - 1));
            let along = cone.eave.along(place.x);
            let low = up - bare - lobe(along + 7) * cone.height.min(40) / 40;
            let in_roll = low > ROLL - 3 && (low + 3) % ROLL < 2 && ring.radius > 5;
            let turn = ring.across(place.x) + ROUND_FRAY * drip(place.y / 2);
            let stop = match turn {
                ..ROUND_LIT if !in_roll && low >= SHADED_EDGE => SUNLIT,
                ..ROUND_LIT => TURNED,
                ROUND_LIT..ROUND_SHADED if !in_roll && low >= SHADED_EDGE => TURNED,
                _ => SHADED,
            };
            (low >= 0).then_some(if low < 2 { SHADED } else { stop })
        });
    }

    /// Covers each pixel of `roof` for which `stop_at` has a stop, outlines the snow and casts its shadow.
    fn lay(&self, sprite: &mut Sprite, roof: &Mask, stop_at: impl Fn(Point) -> Option<i32>) {
        roof.for_each_pixel(|point| {
            if let Some(stop) = stop_at(point) {
                sprite[point] = self.ink(stop).into();
            }
        });
        let snow = roof.filtered(|point| sprite[point].ink.ramp() == self.ramp);
        let shadow = snow.swept(self.scale(SHADOW.x), self.scale(SHADOW.y));
        sprite.change_masked(&(&(&shadow - &snow) & roof), |pixel| pixel.darkened(1));
        sprite.fill_masked(&self.rim(&snow), self.ink(OUTLINE));
    }

    /// Hangs icicles from the lower edges of `roofs`, on the wall that is under them.
    pub fn hang_icicles(&self, sprite: &mut Sprite, roofs: &Mask) {
        let Some(ice) = self.icicles else {
            return;
        };
        let wall = &self.coverable(sprite) - roofs;
        let (step, margin) = (self.scale(1), self.scale(ICICLE_MARGIN));
        let near_roof = roofs.swept(0, 2 * margin);
        let inner = &near_roof.moved(margin, 0) & &near_roof.moved(-margin, 0);
        let eaves = &(roofs & &wall.moved(0, -1)) & &inner;
        eaves.for_each_pixel(|eave| {
            let along = self.unscale(eave.x);
            let length = self.scale(digit(ICICLES, along));
            if length <= 0 {
                return;
            }
            let is_lit = digit(ICICLES, along - 1) == 0;
            let fits = |down: &i32| *down <= 0 || wall.has(eave.by(0, *down));
            for down in (-step..length).take_while(fits) {
                let ink = match is_lit {
                    true if down < length - 2 * step => self.ink(SUNLIT),
                    true => ice.stop(3),
                    false => ice.stop(2),
                };
                sprite.set(eave.by(0, down), ink.into());
            }
        });
    }
}

/// A pixel of a roof whose eave faces the viewer, in the pixels of a pattern.
struct SlopePixel {
    x: i32,
    y: i32,
    /// That of the roof.
    height: i32,
    /// From the underside of the eave.
    up: i32,
    /// From the nearer end.
    inward: i32,
    is_east: bool,
}

impl SlopePixel {
    /// The stop of its snow, if it has any.
    fn stop(&self, form: Slope) -> Option<i32> {
        let low = self.up - self.bare_rows(form);
        let verge = 2 + i32::from(lobe(2 * self.y + 9) > 3);
        if low < 0 || (form == Slope::Gabled && self.y >= BACK_SLOPE && self.inward < verge) {
            return None;
        }
        if self.is_low() {
            return Some((SHADED + low / 2).min(SUNLIT));
        }
        let edge = match low {
            ..SHADED_EDGE => SHADED,
            SHADED_EDGE..TURNED_EDGE => TURNED,
            _ => SUNLIT,
        };
        // How far it is inside the part of the roof that faces the viewer.
        let inside = match form {
            Slope::Gabled => self.inward - 4,
            Slope::Hipped => self.inward - 2 - (self.up - 4) * PATTERN_TILE / self.height,
            Slope::Rounded => self.inward - 6 - drip(self.y / 2),
        };
        let face = match self.is_east {
            true if inside < 0 => SHADED,
            true if inside < 3 => TURNED,
            false if inside < 0 => SUNLIT,
            false if inside < 2 && form == Slope::Hipped => TURNED,
            _ => self.roll_stop(low),
        };
        Some(face.min(edge))
    }

    fn is_low(&self) -> bool {
        self.height <= PATTERN_TILE
    }

    /// How many rows above the eave have no snow.
    fn bare_rows(&self, form: Slope) -> i32 {
        if self.is_low() {
            return 4 + lobe(self.x) / 4;
        }
        let eave = if self.height > 2 * PATTERN_TILE { 8 } else { 6 };
        let roll = if form == Slope::Rounded { 3 } else { 0 };
        eave + roll + lobe(self.x) + fading(&CORNER, self.inward)
    }

    /// The snow slumps in rolls, with a crescent of shade under each and a crease where that is deepest.
    fn roll_stop(&self, low: i32) -> i32 {
        let lines = (BACK_SLOPE..self.height - PATTERN_TILE).step_by(ROLL as usize);
        for (line, roll) in lines.zip(0..) {
            let lobe = lobe(self.x + 13 + roll * 14);
            let row = self.y - line + lobe;
            if row == 1 && lobe < 2 - roll % 2 && low > TURNED_EDGE && self.inward > 6 {
                return SHADED;
            }
            if (0..4 - lobe / 2 - roll % 2).contains(&row) {
                return TURNED;
            }
        }
        SUNLIT
    }
}

/// The lowest row that a mask has in each column.
fn lowest_rows(mask: &Mask) -> Vec<i32> {
    let mut rows = vec![0; mask.size().x as usize];
    mask.for_each_pixel(|point| {
        let row = &mut rows[point.x as usize];
        *row = point.y.max(*row);
    });
    rows
}
