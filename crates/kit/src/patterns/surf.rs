//! The parts of a water's border that are not its bank: surf on a beach, and the streaks in which one
//! depth gives way to the next.
//!
//! Both are functions of a pixel's place on the map and of its *depth*: how far it lies inside the
//! border, in sixteenths of a pixel. So they have no seam between two tiles.

use runtime::Point;

use crate::patterns::border_canvas::{BorderCanvas, DEEPEST, FINE, REPEAT};
use crate::pixels::animation::Animation;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::quarter::Corners;

const FRAME_MS: u32 = 250;
/// How far the wave has run up the beach in each frame. It comes fast, and drains slowly.
const RUN_UP: [i32; 8] = [28, 34, 26, 14, 0, -12, -12, 8];
/// The width of its foam in each frame.
const FOAM: [i32; 8] = [42, 40, 34, 28, 22, 20, 28, 42];
/// The depth of the crest that follows it, which rolls in and becomes the next wave.
const CREST: [i32; 8] = [62, 58, 56, 54, 50, 46, 90, 74];
/// The depths between which the ground is wet and the water pale.
const WET: i32 = -96;
const PALE: i32 = 106;

/// The wave's front: two lobes of unequal width, with a cusp between them.
const LOBES: [i32; REPEAT] = [
    -28, -16, -6, 3, 10, 16, 20, 23, 24, 24, 23, 20, 16, 11, 5, -2, -10, -19, -30, -18, -8, 0, 6,
    10, 12, 12, 10, 7, 2, -4, -11, -19,
];

/// Where the streaks of each row start, and how far they reach.
const STREAKS: [(i32, i32); 16] = [
    (0, 5),
    (2, 6),
    (19, 3),
    (17, 6),
    (8, 4),
    (26, 6),
    (27, 5),
    (12, 2),
    (13, 6),
    (30, 4),
    (22, 6),
    (21, 3),
    (5, 6),
    (6, 4),
    (16, 5),
    (24, 3),
];
/// How far the streaks have drifted in each frame.
const SWAY: [i32; 4] = [0, 1, 2, 1];

/// An animation with no pixels, whose frames are those of the surf.
pub(crate) fn surf_clock() -> Animation {
    Animation {
        frames: vec![Sprite::default(); RUN_UP.len()],
        durations: vec![FRAME_MS; RUN_UP.len()],
    }
}

/// Replaces the bank with surf wherever the nearest land is one of the `beach` corners.
pub(super) fn draw_surf(canvas: &mut BorderCanvas, beach: Corners, frame: usize, body: Ramp) {
    let water = canvas.corners();
    let bank = water.with(beach).inverse();
    let depth_at = |point: Point| canvas.depth(water, water.inverse(), point);
    let mut inks = Vec::new();
    for point in canvas.sprite.bounds().cells() {
        let depth = depth_at(point);
        // The line between the two slants, so that the bank tapers off into the beach.
        let taper = (depth * 2 / 3).max(-2 * FINE);
        let onto_beach = canvas.depth(beach, bank, point);
        if onto_beach + taper <= 0 {
            continue;
        }
        // The lobes are strung along the shore, whichever way it runs.
        let at = canvas.on_map(point);
        let steepness = |step: Point| (depth_at(point + step) - depth_at(point - step)).abs();
        let (level, upright) = (steepness(Point::new(0, 1)), steepness(Point::new(1, 0)));
        let along = if level >= upright { at.x } else { at.y };
        // The pale water narrows towards a bank.
        let narrowing = (DEEPEST - onto_beach) / 3;
        let ink = surf_ink(depth, narrowing, along, frame % RUN_UP.len(), body);
        inks.push((point, ink));
    }
    for (point, ink) in inks {
        canvas.sprite[point] = ink.into();
    }
}

fn surf_ink(depth: i32, narrowing: i32, along: i32, frame: usize, body: Ramp) -> Ink {
    let place = along as usize % REPEAT;
    let lobe = LOBES[place];
    let wave = depth + lobe + RUN_UP[frame];
    if wave <= 0 {
        let is_wet = depth + lobe * 2 / 3 > WET;
        return if is_wet { Ink::SHADOW } else { Ink::CLEAR };
    }
    let calm = depth + lobe / 2 + narrowing;
    let is_broken = matches!((place + frame / 2) % REPEAT, 0..=2 | 15..=21 | 30..);
    let is_crest = (0..FINE).contains(&(calm - CREST[frame])) && !is_broken;
    if wave < FOAM[frame] || is_crest {
        body.stop(4)
    } else if calm < PALE {
        body.stop(3)
    } else {
        Ink::TEXTURE
    }
}

/// The pixels on which the water of the corners `over` hides that of the corners `under`.
pub(super) fn streaked_area(
    canvas: &BorderCanvas,
    over: Corners,
    under: Corners,
    frame: usize,
) -> Mask {
    let half = REPEAT as i32 / 2;
    Mask::from_fn(canvas.sprite.size(), |point| {
        let at = canvas.on_map(point);
        let (start, reach) = STREAKS[at.y as usize % STREAKS.len()];
        // The lower half of the repeat has the same streaks in other places.
        let start = start + at.y / half % 2 * 11 + SWAY[frame % SWAY.len()];
        let zigzag = ((at.x + start) % (2 * half) - half).abs() - half / 2;
        let streak = (zigzag * reach * 5 / 2).clamp(1 - DEEPEST, DEEPEST - 1);
        canvas.depth(over, under, point) + streak > 0
    })
}
