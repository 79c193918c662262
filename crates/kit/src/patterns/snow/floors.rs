//! Snow on what is seen from above: paving, planks and steps.

use num_integer::lcm;
use runtime::{Point, Size};

use super::rule::{SHADED, SUNLIT, Snow, TURNED};
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// Where feet and wind have left a floor bare.
const WORN: [&[u8; 32]; 32] = [
    b"..................######........",
    b"...................####.........",
    b"................................",
    b"....#####.......................",
    b"..#########.....................",
    b".############..............###..",
    b"..############...........######.",
    b"....###########.........########",
    b"......########..........#######.",
    b"........####..............####..",
    b"................................",
    b"................................",
    b"................#####...........",
    b"..............#########.........",
    b"#............############.....##",
    b"###..........#############...###",
    b"####..........############..####",
    b"###.............#########....###",
    b"#..................####.........",
    b"................................",
    b"................................",
    b".......####.....................",
    b".....########...................",
    b"....###########...........##....",
    b"....############........######..",
    b".....###########........######..",
    b".......########..........####...",
    b"..........###...................",
    b"................................",
    b"...................####.........",
    b".................########.......",
    b".................#########......",
];

/// The ripples that the wind leaves on a deep layer.
const RIPPLES: [(Point, i32); 4] = [
    (Point::new(2, 3), 5),
    (Point::new(6, 4), 2),
    (Point::new(9, 11), 5),
    (Point::new(8, 12), 2),
];

impl Snow {
    /// A texture of untrodden snow, of one tile.
    pub(crate) fn deep_floor(&self) -> Sprite {
        Sprite::from_fn(Size::new(self.tile, self.tile), |point| {
            self.ink(self.lying_stop(point)).into()
        })
    }

    fn lying_stop(&self, point: Point) -> i32 {
        let [x, y] = [point.x, point.y].map(|pixels| self.unscale(pixels % self.tile));
        let has = |(start, length): &(Point, i32)| {
            y == start.y && (start.x..start.x + length).contains(&x)
        };
        if RIPPLES.iter().any(has) {
            SUNLIT
        } else {
            TURNED
        }
    }

    /// The paving of a flat roof, which shows through in a few places.
    pub(crate) fn on_paving(&self, paving: &Sprite) -> Sprite {
        let period = 2 * self.tile;
        // A texture of an odd size would take too long to come back in step.
        let side = |length: i32| Some(lcm(length, period)).filter(|side| *side <= 2 * period);
        let size = Size::new(
            side(paving.width()).unwrap_or(period),
            side(paving.height()).unwrap_or(period),
        );
        let is_thin = |point: Point| is_worn(point, Size::new(period, period));
        let step = self.scale(1);
        let is_bare = |point: Point| {
            let around = [(0, 1), (0, -1), (3, 0), (-3, 0)];
            around
                .iter()
                .all(|(x, y)| is_thin(point.by(x * step, y * step)))
        };
        Sprite::from_fn(size, |point| {
            if is_bare(point) {
                paving.wrapped(point)
            } else if is_bare(point.by(0, step)) {
                self.ink(SHADED).into()
            } else if is_bare(point.by(0, -step)) {
                self.ink(SUNLIT).into()
            } else {
                self.ink(self.lying_stop(point)).into()
            }
        })
    }

    /// Covers the boards or the stones of a floor but for worn patches, and leaves its joints and its outlines.
    /// The patches repeat after `period`.
    pub(super) fn dust(&self, floor: &mut Sprite, period: Size) {
        let surface = floor.commonest_ink();
        let level = self.coverable(floor).filtered(|point| {
            let ink = floor[point].ink;
            ink.ramp() == surface.ramp() && ink.stop() >= surface.stop()
        });
        let snow: Mask = level.filtered(|point| !is_worn(point, period));
        snow.for_each_pixel(|point| {
            let is_light = floor[point].ink.stop() > surface.stop();
            let stop = if is_worn(point.by(0, self.scale(1)), period) {
                SHADED
            } else if is_light {
                SUNLIT
            } else {
                TURNED
            };
            floor[point] = self.ink(stop).into();
        });
    }
}

/// The pattern is stretched to repeat after `period`.
fn is_worn(point: Point, period: Size) -> bool {
    let index =
        |at: i32, period: i32| (at.rem_euclid(period) * WORN.len() as i32 / period) as usize;
    WORN[index(point.y, period.y)][index(point.x, period.x)] == b'#'
}
