//! The four sails of a windmill, turning.

use runtime::{Point, Size};

use crate::pixels::animation::Animation;
use crate::pixels::ink::Ramp;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// Where the first sail points in each frame of a quarter turn. These are slopes that pixels draw
/// cleanly, and they lie 11 degrees apart.
const DIRECTIONS: [Point; 8] = [
    Point::new(1, 1),
    Point::new(2, 3),
    Point::new(2, 5),
    Point::new(1, 5),
    Point::new(0, 1),
    Point::new(-1, 5),
    Point::new(-2, 5),
    Point::new(-2, 3),
];
/// The length of a direction is known to one part in this many.
const FINE: i32 = 64;
/// How far apart the bars of a sail are.
const BAR_SPACING: i32 = 7;
/// How far the corner of a sail may pass its length.
pub(crate) const SAIL_MARGIN: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sails {
    pub(crate) cloth: Ramp,
    pub(crate) spar: Ramp,
    pub(crate) frame_ms: u32,
}

impl Sails {
    /// The hub is the middle pixel.
    pub(crate) fn draw(self, length: i32) -> Animation {
        let reach = length + SAIL_MARGIN;
        let mut frames = Vec::new();
        for mut direction in DIRECTIONS {
            let mut frame = Sprite::new(Size::new(2 * reach + 1, 2 * reach + 1));
            let mut spars = Mask::empty(frame.size());
            for _ in 0..4 {
                spars = &spars | &self.draw_sail(&mut frame, direction, length);
                direction = Point::new(-direction.y, direction.x);
            }
            let mut cross = Sprite::new(frame.size());
            cross.fill_masked(&spars, self.spar.stop(3));
            cross.outline();
            frame.paste(&cross, Point::default());
            frames.push(frame);
        }
        Animation {
            durations: vec![self.frame_ms; frames.len()],
            frames,
        }
    }

    /// Draws the cloth of one sail, and returns its spar.
    fn draw_sail(self, frame: &mut Sprite, direction: Point, length: i32) -> Mask {
        let hub = Point::new(frame.width() / 2, frame.height() / 2);
        // Both measures are in steps of `direction`. A line is one pixel thick if it spans `thin` of them.
        let measure = |point: Point| {
            let Point { x, y } = point - hub;
            let along = direction.x * x + direction.y * y;
            (along, direction.y * x - direction.x * y)
        };
        let thin = direction.x.abs().max(direction.y.abs());
        let square = direction.x * direction.x + direction.y * direction.y;
        let steps = |pixels: i32| pixels * (square * FINE * FINE).isqrt() / FINE;
        let width = (length * 2 / 7).min(20);
        let bars = (length * 3 / 4 + 2) / BAR_SPACING;
        let root = length - 2 - bars * BAR_SPACING;

        let cloth = Mask::from_fn(frame.size(), |point| {
            let (along, across) = measure(point);
            (steps(root)..steps(length - 2) + thin).contains(&along)
                && (1..steps(width)).contains(&across)
        });
        cloth.for_each_pixel(|point| {
            let (along, across) = measure(point);
            let is_bar = (1..bars).any(|bar| {
                let start = steps(root + bar * BAR_SPACING);
                (start..start + thin).contains(&along)
            });
            let stop = match (is_bar, across < steps(width / 3)) {
                (true, _) => 2,
                (false, true) => 3,
                (false, false) => 4,
            };
            frame[point] = self.cloth.stop(stop).into();
        });
        for (inward, stop) in [(1, 2), (-1, 1)] {
            let inside = &cloth.moved(inward, 0) & &cloth.moved(0, inward);
            frame.fill_masked(&(&cloth - &inside), self.spar.stop(stop));
        }
        Mask::from_fn(frame.size(), |point| {
            let (along, across) = measure(point);
            (0..steps(length)).contains(&along) && (1 - 2 * thin..=thin).contains(&across)
        })
    }
}
