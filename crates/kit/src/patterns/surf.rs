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
const RUN_UP: [i32; 8] = [18, 32, 30, 20, 6, -8, -16, -2];
/// The width of its foam in each frame.
const FOAM: [i32; 8] = [46, 44, 36, 30, 24, 22, 26, 40];
/// The depth of the crest that follows it, which rolls in and becomes the next wave.
const CREST: [i32; 8] = [84, 78, 72, 66, 60, 54, 46, 92];
/// The depths between which the ground is wet and the water pale.
const WET: i32 = -88;
const PALE: i32 = 100;

/// The wave's front: two lobes of unequal width, with a cusp between them.
const LOBES: [i32; REPEAT] = [
    -18, -11, -5, 1, 6, 10, 13, 15, 16, 16, 15, 13, 10, 6, 2, -3, -8, -14, -20, -13, -6, 0, 4, 7,
    8, 8, 7, 4, 1, -3, -8, -13,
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
    for point in canvas.sprite.bounds().cells() {
        let depth = canvas.depth(water, water.inverse(), point);
        // The line between the two slants, so that the bank tapers off into the beach.
        let taper = (depth * 2 / 3).max(-2 * FINE);
        if bank == Corners::NONE || canvas.depth(beach, bank, point) + taper > 0 {
            let at = canvas.on_map(point);
            canvas.sprite[point] = surf_ink(depth, at, frame % RUN_UP.len(), body).into();
        }
    }
}

fn surf_ink(depth: i32, at: Point, frame: usize, body: Ramp) -> Ink {
    let lobe = (LOBES[at.x as usize % REPEAT] + LOBES[(at.y + 11) as usize % REPEAT]) * 3 / 4;
    let wave = depth + lobe + RUN_UP[frame];
    let calm = depth + lobe / 2;
    if wave <= 0 {
        return if calm > WET { Ink::SHADOW } else { Ink::CLEAR };
    }
    let along = (at.x + at.y) % REPEAT as i32;
    let is_crest = (calm - CREST[frame]).abs() <= FINE / 2 && !matches!(along, 0..=4 | 17..=23);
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
