//! The daylight that spills in at a cavern's way out.

use runtime::{Point, Rect, Side};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How many cells the light reaches past the way out.
pub const DAYLIGHT_REACH: i32 = 3;

/// How far from its source each stop of the ramp reaches, from the lightest down.
const BANDS: [i32; 4] = [9, 16, 24, 33];
/// How far the floor's own colour is lightened.
const GLIMMER: i32 = 46;
/// Over how many pixels one band is dithered into the next.
const DITHER: i32 = 2;
/// How far short of each end of the way out the source stops, which makes the bands arch.
const INSET: i32 = 9;

/// The light on one cell. `way_out` is in cells from that one, and is open on the side `outward`. With no such side
/// the light falls from above.
pub fn draw_daylight(way_out: Rect, outward: Option<Side>, color: Ramp, tile: i32) -> Sprite {
    let pixels = Rect::at(
        way_out.corner() * PATTERN_TILE,
        way_out.size() * PATTERN_TILE,
    );
    let source = match outward {
        Some(side) => pixels.rim(side, 1),
        None => pixels,
    };
    let is_upright = matches!(outward, Some(Side::North | Side::South));
    let is_level = matches!(outward, Some(Side::West | Side::East));
    let tile_pixels = Point::new(PATTERN_TILE, PATTERN_TILE);
    let light = Sprite::from_fn(tile_pixels, |pixel| {
        // The light spreads less to the sides than ahead.
        let dx = distance(pixel.x, source.x, source.w) * if is_upright { 3 } else { 2 };
        let dy = distance(pixel.y, source.y, source.h) * if is_level { 3 } else { 2 };
        let mut away = (dx * dx + dy * dy).isqrt() / 2 + (pixel.x + pixel.y) % 2 * DITHER;
        if outward.is_none() {
            away *= 2;
        }
        match BANDS.iter().position(|reach| away <= *reach) {
            Some(band) => color.stop(4 - band as i32).into(),
            None if away <= GLIMMER => Ink::SHADOW.lightened(2).into(),
            None => Pixel::default(),
        }
    });
    light.scaled(PATTERN_TILE, tile)
}

/// How far a pixel is from a run of pixels, without the run's ends.
fn distance(pixel: i32, start: i32, length: i32) -> i32 {
    let inset = INSET.min((length - 1) / 2);
    let (first, last) = (start + inset, start + length - 1 - inset);
    (first - pixel).max(pixel - last).max(0)
}
