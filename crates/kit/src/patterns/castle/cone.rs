//! A round roof: any roof of the kit, laid in courses from the eave up to a point.

use runtime::{Grid, Point, Size};

use crate::patterns::castle::masonry::shaded;
use crate::patterns::castle::ring::{ONE, Ring, arcsine, other_side, round_light, sine};
use crate::patterns::courses::{Courses, HIGH, LOW, MID, SHADE, SUN, UNIT_HEIGHT, UNIT_WIDTH};
use crate::pixels::ink::Ramp;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// The stops of the capping of a ridge, from its top down.
const RIDGE: [i32; 5] = [1, 4, 3, 2, 1];

/// How the side of a round roof runs from its eave to its top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    /// Straight, but for a flare at the eave.
    Cone,
    /// Swelling, and yet pointed.
    Bell,
    Dome,
}

/// What a round roof is covered with.
pub(crate) enum Cover<'a> {
    Laid(&'a Courses),
    /// A texture that repeats.
    Wrapped(Sprite),
}

pub(crate) struct Cone {
    pub(crate) eave: Ring,
    /// The row of the eave's centre.
    pub(crate) centre: i32,
    pub(crate) height: i32,
    pub(crate) profile: Profile,
}

impl Profile {
    /// The height of a roof of this radius. A wide one is less steep, or it would dwarf its tower.
    pub(crate) fn height(self, radius: i32) -> i32 {
        match self {
            Self::Cone => (2 * radius).min(radius / 2 + 48),
            Self::Bell => (radius * 4 / 3).min(radius / 2 + 22),
            Self::Dome => radius.min(radius / 2 + 14),
        }
    }

    /// The radius at some way up, both out of [`ONE`].
    fn radius(self, up: i32) -> i32 {
        let left = ONE - up;
        let sag = left * up / ONE;
        match self {
            Self::Cone => left - sag * left / (4 * ONE),
            Self::Bell => left + sag,
            Self::Dome => other_side(up),
        }
    }
}

impl Cone {
    pub(crate) fn draw(&self, size: Size, cover: &Cover, paint: Ramp) -> Sprite {
        let heights = self.heights(size);
        let mut roof = Sprite::new(size);
        for x in self.eave.columns() {
            // How many rows of this course lie below, and that course.
            let mut row = 0;
            let mut course = None;
            for y in (0..size.y).rev() {
                let point = Point::new(x, y);
                let Some(up) = heights[point] else { continue };
                row = if course == Some(up / UNIT_HEIGHT) {
                    row + 1
                } else {
                    0
                };
                course = Some(up / UNIT_HEIGHT);
                roof[point] = match cover {
                    Cover::Laid(courses) => self.laid(courses, x, up, row),
                    Cover::Wrapped(texture) => self.wrapped(texture, point, up),
                };
            }
        }
        // A roof that is an artist's picture may have no ramp to draw with.
        if self.eave.straight > 0 && self.profile != Profile::Dome && paint != Ramp::default() {
            self.draw_ridge(&mut roof, paint);
        }
        roof.outline();
        roof
    }

    /// The capping along the top of a straight stretch.
    fn draw_ridge(&self, roof: &mut Sprite, paint: Ramp) {
        let top = self.centre - self.height;
        for x in self.eave.with_radius(2).columns() {
            let is_joint = x.rem_euclid(UNIT_WIDTH) == 0;
            for (y, stop) in (top..).zip(RIDGE) {
                let stop = stop - i32::from(is_joint && stop > 1);
                roof.set(Point::new(x, y), paint.stop(stop).into());
            }
        }
    }

    pub(crate) fn ring(&self, up: i32) -> Ring {
        let share = self.profile.radius(up * ONE / self.height);
        self.eave
            .with_radius((self.eave.radius * share + ONE / 2) / ONE)
    }

    /// How far up the roof each pixel is. The rings are stacked from the eave up, each as a whole disc.
    pub(crate) fn heights(&self, size: Size) -> Grid<Option<i32>> {
        let mut heights = Grid::new(size, None);
        for up in 0..self.height {
            let ring = self.ring(up);
            // A course takes its curve from its lower edge, which keeps that edge smooth.
            let edge = self.ring(up - up % UNIT_HEIGHT);
            for x in ring.columns() {
                let centre = self.centre - up;
                let front = centre + edge.bulge(x).min(ring.bulge(x) + 1);
                for y in centre - ring.bulge(x).max(1)..front {
                    heights.set(Point::new(x, y), Some(up));
                }
            }
        }
        heights
    }

    /// `row` counts up from the lower edge of the course.
    fn laid(&self, courses: &Courses, x: i32, up: i32, row: i32) -> Pixel {
        let course = up / UNIT_HEIGHT;
        let ring = self.ring(course * UNIT_HEIGHT);
        // Units that are not staggered run up in ribs, and every other rib ends when they get too narrow.
        let (ring, spacing) = if courses.stagger == 0 {
            let mut spacing = self.eave.radius;
            while spacing > 2 * ring.radius {
                spacing /= 2;
            }
            (self.ring(up), spacing)
        } else {
            (ring, ring.radius)
        };
        let shift = course % 2 * courses.stagger;
        let along = |x: i32| {
            let round = (arcsine(ring.across(x)) * spacing).div_euclid(ONE);
            ring.straight_part(x) + round + shift
        };
        let unit = along(x).div_euclid(UNIT_WIDTH);
        let starts_unit = along(x - 1).div_euclid(UNIT_WIDTH) != unit;
        let column = if starts_unit {
            0
        } else {
            along(x).rem_euclid(UNIT_WIDTH).max(1)
        };
        let middle = unit * UNIT_WIDTH + UNIT_WIDTH / 2 - shift;
        let curved = middle - middle.clamp(-ring.straight, ring.straight);
        let light = match sine(curved * ONE / spacing) {
            ..-930 => HIGH,
            -930..-250 if course == 0 => HIGH,
            -930..-250 => SUN,
            -250..200 if course == 0 => MID,
            -250..200 => HIGH,
            200..700 => LOW,
            700.. => SHADE,
        };
        let unit_row = (UNIT_HEIGHT - 1 - row).max(1);
        courses.units[Point::new(light * UNIT_WIDTH + column, unit_row)]
    }

    fn wrapped(&self, texture: &Sprite, point: Point, up: i32) -> Pixel {
        let ring = self.ring(up);
        let lift = self.centre + self.eave.depth() - point.y;
        let sink = ring.depth() - ring.bulge(point.x);
        let pixel = texture.wrapped(Point::new(ring.along(point.x), sink - lift));
        let eave_shadow = i32::from(up < 2);
        shaded(pixel, round_light(ring.across(point.x)) - eave_shadow)
    }
}
