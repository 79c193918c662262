//! Breaking windows, and boarding some of them up. *Glass* is whatever glows at night.
//!
//! Lengths are in pixels of a 16-pixel tile.

use kit::{FittingRole, Ink, Mask, Sprite};
use runtime::{Grid, Point, Rect};

use super::fire::Fire;
use crate::render::building::surfaces::{Surface, Surfaces};

/// How thick the frame of a window that does not glow is taken to be.
const FRAME: i32 = 2;
/// Glass that is parted by a bar of no more than this is one window.
const BAR: i32 = 2;
/// The least width and height of the glass of a window that is boarded.
const LEAST_BOARDED: i32 = 7;

/// The pixels of a picture that glow.
pub(super) fn glass_of(sprite: &Sprite) -> Mask {
    Mask::from_grid(sprite, |pixel| pixel.lit != Ink::CLEAR && pixel.is_opaque())
}

/// A building's glass, with the middle of each window that has none.
pub(super) fn find_glass(sprite: &Sprite, fire: &Fire, surfaces: &Surfaces) -> Mask {
    let mut glass = glass_of(sprite);
    for part in surfaces.parts() {
        if part.surface == Surface::Window && (&part.seen & &glass).is_empty() {
            let frame = part.whole.inverse().grown_square(fire.scale(FRAME));
            glass = &glass | &(&part.seen - &frame);
        }
    }
    glass
}

/// The glass with the bars between its panes.
pub(super) fn with_bars(fire: &Fire, glass: &Mask) -> Mask {
    let bar = fire.scale(BAR);
    let wide = &glass.swept(bar, 0) & &glass.swept(-bar, 0);
    &wide.swept(0, bar) & &wide.swept(0, -bar)
}

/// The rectangle round each window.
pub(super) fn bounds_of_each(windows: &Mask) -> Vec<Rect> {
    let pixels = Grid::from_fn(windows.size(), |point| windows.has(point));
    let parts = pixels.connected_parts(|is_window| is_window);
    parts.iter().map(|part| Rect::around(part)).collect()
}

/// Leaves only shards of the glass, in the corners of `windows`.
pub(super) fn break_glass(sprite: &mut Sprite, fire: &Fire, glass: &Mask, windows: &Mask) {
    let (one, two, three) = (fire.scale(1), fire.scale(2), fire.scale(3));
    windows.for_each_pixel(|point| {
        let is_past = |dx: i32, dy: i32| !windows.has(point.by(dx, dy));
        let is_shard = is_past(0, one) && is_past(-three, 0)
            || is_past(0, two) && is_past(-one, 0)
            || is_past(one, 0) && is_past(0, -two);
        let ink = if is_shard && glass.has(point) {
            sprite[point].ink.ramp().stop(2)
        } else {
            fire.colors.dark
        };
        sprite[point] = ink.into();
    });
}

/// Nails boards over two in three of the windows that are large enough.
pub(super) fn board_up(sprite: &mut Sprite, fire: &Fire, windows: &[Rect]) {
    let Some(boards) = fire.kit.fitting_picture(FittingRole::Boards) else {
        return;
    };
    let tile = fire.kit.art.tile;
    for window in windows {
        // Windows usually lie two cells apart, both ways.
        let turn = window.x / (2 * tile) + (sprite.height() - window.y) / (2 * tile);
        let is_small = fire.unscale(window.w.min(window.h)) < LEAST_BOARDED;
        if is_small || (turn + fire.side()) % 3 == 0 {
            continue;
        }
        let count = (window.w / boards.width()).max(1);
        for index in 0..count {
            let middle = window.x + window.w * (2 * index + 1) / (2 * count);
            let corner = Point::new(
                middle - boards.width() / 2,
                window.y + (window.h - boards.height()) / 2 + fire.scale(1),
            );
            sprite.paste(boards, corner);
        }
    }
}
