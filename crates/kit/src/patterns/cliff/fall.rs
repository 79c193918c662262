//! A waterfall over crags. It takes the shape of the rock that it hides.

use runtime::Point;

use super::canvas::OWN;
use crate::pixels::animation::Animation;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far the spray at the foot rises and spreads, for each column. It moves along from frame to frame.
const SPRAY: [i32; 16] = [1, 2, 3, 3, 2, 1, 0, 0, 1, 2, 2, 1, 0, 1, 1, 0];
/// By how many columns it moves.
const SPRAY_PACE: usize = 4;

/// The parts of a waterfall on one canvas.
pub(super) struct Fall {
    /// The falling water.
    sheet: Mask,
    /// The first pixels under the lip, which catch the light.
    brink: Mask,
    /// The last line of the sheet, where it lands.
    foot: Mask,
    /// The pixels that spray may fly over.
    streams: Mask,
    /// From a pixel of the canvas to one of the texture.
    to_texture: Point,
}

impl Fall {
    /// `corner` is the pixel of the texture that the cell's top left shows.
    pub(super) fn new(streams: &Mask, rock: &Mask, turf: &Mask, corner: Point) -> Self {
        let sheet = rock & streams;
        let below = (rock | turf).inverse();
        Self {
            brink: &sheet & &turf.grown().grown().swept(0, 1),
            foot: &sheet & &below.grown(),
            sheet,
            streams: streams - turf,
            to_texture: corner - OWN.corner(),
        }
    }

    /// `dry` with one frame of the water on it.
    pub(super) fn over(&self, dry: &Sprite, texture: &Animation, frame: usize) -> Sprite {
        let water = |point: Point| texture.frames[frame].wrapped(point + self.to_texture);
        let mut wet = dry.clone();
        self.sheet.for_each_pixel(|point| {
            wet[point] = water(point).lightened(i32::from(self.brink.has(point)));
        });
        self.streams.for_each_pixel(|point| {
            let height = SPRAY[(point.x as usize + frame * SPRAY_PACE) % SPRAY.len()];
            let is_near = |up: i32, down: i32| (-down..=up).any(|y| self.foot.has(point.by(0, y)));
            if is_near(1 + height, height) {
                wet[point] = water(point).lightened(2);
            } else if is_near(3 + height, height + 1) {
                wet[point] = water(point).lightened(1);
            }
        });
        wet
    }
}
