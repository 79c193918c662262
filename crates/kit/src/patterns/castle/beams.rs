//! The two beams that sweep round a lighthouse. They show only at night.

use runtime::{Point, Size};

use crate::patterns::castle::ring::{ONE, QUARTER_TURN, sine};
use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How far a beam reaches past the glass when it points due west or east.
pub(crate) const BEAM_LENGTH: i32 = 64;
/// Half of a beam's height at the glass, and at its end.
const SPREAD: [i32; 2] = [3, 13];
/// The steps from pointing due west and east to pointing at the viewer.
const STEPS: i32 = 4;
const FRAME_MS: u32 = 200;

/// Half a turn, after which the two beams have changed places. The lamp is in the middle of the
/// picture, in a room of `radius`.
pub(crate) fn draw_beams(radius: i32, ramp: Ramp) -> Animation {
    let size = Size::new(radius + BEAM_LENGTH, SPREAD[1]) * 2;
    let mut frames = Vec::new();
    for step in -STEPS..STEPS {
        let length = BEAM_LENGTH * sine(step.abs() * QUARTER_TURN / STEPS) / ONE;
        frames.push(Sprite::from_fn(size, |point| {
            let from_middle = |at: i32, side: i32| (2 * at + 1 - side).abs() / 2;
            let out = from_middle(point.x, size.x) - radius;
            let off = from_middle(point.y, size.y);
            match beam_stop(point, out, off, length) {
                Some(stop) => Pixel {
                    lit: ramp.stop(stop),
                    ..Pixel::default()
                },
                None => Pixel::default(),
            }
        }));
    }
    Animation {
        durations: vec![FRAME_MS; frames.len()],
        frames,
    }
}

/// `out` is the way along the beam, and `off` the way from its middle. It fades by ever sparser dots.
fn beam_stop(point: Point, out: i32, off: i32, length: i32) -> Option<i32> {
    if !(0..length).contains(&out) {
        return None;
    }
    let spread = SPREAD[0] + (SPREAD[1] - SPREAD[0]) * out / length;
    if off >= spread {
        return None;
    }
    let side = off * ONE / spread;
    let faintness = out * ONE / length + side * side / (3 * ONE);
    let is_half = (point.x + point.y) % 2 == 0;
    let is_quarter = is_half && point.y % 2 == 0;
    let is_eighth = is_quarter && (point.x + point.y) % 4 == 0;
    match faintness {
        ..150 => Some(4),
        150..330 => Some(3),
        330..640 if is_half => Some(3),
        640..880 if is_quarter => Some(3),
        880..1100 if is_eighth => Some(2),
        _ => None,
    }
}
