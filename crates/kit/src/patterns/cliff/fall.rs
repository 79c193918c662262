//! A waterfall over crags. It takes the shape of the rock that it hides.

use runtime::{Cell, Point};

use super::canvas::OWN;
use super::drawing::Drawing;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far the spray at the foot rises and spreads, for each column. It moves along from frame to frame.
const SPRAY: [i32; 16] = [1, 2, 2, 2, 1, 0, 0, 1, 1, 1, 0, 1, 2, 2, 1, 0];
/// By how many columns it moves.
const SPRAY_PACE: usize = 4;
/// How far below the foot the first ripple starts, and how far apart the two are. Each moves on by a
/// pixel a frame.
const RIPPLE_START: i32 = 3;
const RIPPLE_GAP: i32 = 4;

/// The lightest ink of the water in a waterfall's texture.
pub(crate) fn foam_ink(texture: &Animation) -> Option<Ink> {
    let mut inks = texture.first_frame().values().iter().map(|pixel| pixel.ink);
    let water = inks.find(|ink| ink.is_color())?.ramp();
    // A colour that is on no ramp has no lighter one.
    (water.last_stop() > 0).then(|| water.stop(4))
}

/// The parts of a waterfall on one canvas.
pub(super) struct Fall {
    /// The falling water, in bands, each with how many stops lighter it is than its texture.
    sheet: [(Mask, i32); 3],
    /// The last line of the sheet, where it lands.
    foot: Mask,
    /// The pixels that spray may fly over.
    streams: Mask,
    /// The open water that ripples may run over.
    pool: Mask,
    /// From a pixel of the canvas to one of the texture.
    to_texture: Point,
}

impl Fall {
    /// `phase` is the cell's place in the texture. `None` if no water falls on or by the cell.
    pub(super) fn new(drawing: &Drawing, phase: Cell) -> Option<Self> {
        let Drawing {
            zones, rock, turf, ..
        } = drawing;
        if zones.streams.crop(OWN).is_empty() {
            return None;
        }
        let sheet = rock & &zones.streams;
        let near_lip = turf.grown();
        let brink = &sheet & &near_lip.swept(0, 1);
        let bend = &sheet & &near_lip.grown().swept(0, 2);
        Some(Self {
            foot: &sheet & &(rock | turf).inverse().grown(),
            sheet: [(sheet, 0), (bend, 1), (brink, 2)],
            streams: &zones.streams - turf,
            pool: &zones.water - &(rock | turf),
            to_texture: phase * PATTERN_TILE - OWN.corner(),
        })
    }

    /// `dry` with one frame of the water on it.
    pub(super) fn over(&self, dry: &Sprite, texture: &Animation, frame: usize) -> Sprite {
        let water = |point: Point| texture.frames[frame].wrapped(point + self.to_texture);
        let mut wet = dry.clone();
        for (band, stops) in &self.sheet {
            band.for_each_pixel(|point| wet[point] = water(point).lightened(*stops));
        }
        for (ripple, stops) in [(0, 2), (1, 1)] {
            let distance = RIPPLE_START + ripple * RIPPLE_GAP + frame as i32 % RIPPLE_GAP;
            let line = &self.foot.moved(0, distance) & &self.pool;
            line.for_each_pixel(|point| {
                if SPRAY[(point.x + ripple * RIPPLE_GAP) as usize % SPRAY.len()] > ripple {
                    wet[point] = water(point).lightened(stops);
                }
            });
        }
        self.streams.for_each_pixel(|point| {
            let height = SPRAY[(point.x as usize + frame * SPRAY_PACE) % SPRAY.len()];
            let is_near =
                |above: i32, below: i32| (-below..=above).any(|y| self.foot.has(point.by(0, y)));
            if is_near(height, height) {
                wet[point] = water(point).lightened(4);
            } else if is_near(height + 1, height + 2) {
                wet[point] = water(point).lightened(1);
            }
        });
        wet
    }
}
