//! A level circle as the viewer sees it, and the light on what is round. All of it is in whole numbers.

use runtime::{Point, Size};

use crate::pixels::mask::Mask;

/// The whole of a radius, in the fractions that [`Ring::across`] and [`sine`] give.
pub(crate) const ONE: i32 = 1000;
/// A quarter of a turn. An angle of [`ONE`] is a radian, so an angle times a radius is a length.
pub(crate) const QUARTER_TURN: i32 = 1571;

/// A circle's height on the screen, in hundredths of its width.
const SQUASH: i32 = 38;

/// A circle about an upright axis. It may be drawn out west and east by a straight stretch, whose
/// tiles repeat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    /// The first column east of the axis.
    pub(crate) axis: i32,
    pub(crate) radius: i32,
    /// How far the straight stretch runs to either side of the axis.
    pub(crate) straight: i32,
}

impl Ring {
    pub(crate) fn with_radius(self, radius: i32) -> Self {
        Self {
            radius: radius.max(1),
            ..self
        }
    }

    pub(crate) fn grown(self, pixels: i32) -> Self {
        self.with_radius(self.radius + pixels)
    }

    pub(crate) fn columns(self) -> std::ops::Range<i32> {
        let reach = self.straight + self.radius;
        self.axis - reach..self.axis + reach
    }

    /// How many rows its front lies below its centre.
    pub(crate) fn depth(self) -> i32 {
        (self.radius * SQUASH + 50) / 100
    }

    /// How much of the way from the axis to a column is straight. Negative to the west.
    pub(crate) fn straight_part(self, x: i32) -> i32 {
        (x - self.axis).clamp(-self.straight, self.straight)
    }

    /// The rest of the way to the middle of that column, in half pixels.
    pub(crate) fn curved_part(self, x: i32) -> i32 {
        let from_axis = 2 * (x - self.axis) + 1;
        from_axis - from_axis.clamp(-2 * self.straight, 2 * self.straight)
    }

    /// Where a column lies, from -[`ONE`] at the west side to [`ONE`] at the east.
    pub(crate) fn across(self, x: i32) -> i32 {
        (self.curved_part(x) * ONE / (2 * self.radius)).clamp(-ONE, ONE)
    }

    /// How many rows below the centre a column meets the front of the ring.
    pub(crate) fn bulge(self, x: i32) -> i32 {
        self.bulge_of(x, self.depth())
    }

    fn bulge_of(self, x: i32, depth: i32) -> i32 {
        (depth * other_side(self.across(x)) + ONE / 2) / ONE
    }

    /// How many pixels from the axis a column is, measured round the ring.
    pub(crate) fn along(self, x: i32) -> i32 {
        let across = self.across(x);
        x - self.axis + (arcsine(across) - across) * self.radius / ONE
    }

    /// The inverse of [`along`](Self::along), as [`across`](Self::across) gives it.
    pub(crate) fn across_at(self, along: i32) -> i32 {
        let curved = along - along.clamp(-self.straight, self.straight);
        sine(curved * ONE / self.radius)
    }

    /// The inside of the ring, if its centre is on the top edge of the row `centre` and its front
    /// lies `depth` rows lower.
    pub(crate) fn disc(self, size: Size, centre: i32, depth: i32) -> Mask {
        Mask::from_fn(size, |Point { x, y }| {
            if !self.columns().contains(&x) || !(centre - depth..centre + depth).contains(&y) {
                return false;
            }
            let bulge = self.bulge_of(x, depth);
            (centre - bulge..centre + bulge).contains(&y)
        })
    }
}

/// By how many stops a round wall is lighter or darker at some way [across](Ring::across) it.
pub(crate) fn round_light(across: i32) -> i32 {
    match across {
        ..-860 => 0,
        -860..-300 => 1,
        -300..380 => 0,
        380..840 => -1,
        840.. => -2,
    }
}

/// The other short side of a right triangle whose long side is [`ONE`].
pub(crate) fn other_side(side: i32) -> i32 {
    (ONE * ONE - side * side).max(0).isqrt()
}

/// By the first four terms of its series. The angle is held to a quarter turn either way.
pub(crate) fn sine(angle: i32) -> i32 {
    let angle = angle.clamp(-QUARTER_TURN, QUARTER_TURN);
    let square = angle * angle / ONE;
    let mut factor = ONE;
    for divisor in [6 * 7, 4 * 5, 2 * 3] {
        factor = ONE - square * factor / (divisor * ONE);
    }
    (angle * factor / ONE).clamp(-ONE, ONE)
}

/// The angle whose [`sine`] is `across`, by the polynomial of Abramowitz and Stegun, 4.4.45.
pub(crate) fn arcsine(across: i32) -> i32 {
    // In millionths, since coarser rounding would now and then draw a column of a wall twice.
    const FINE: i64 = 1_000_000;
    const FACTORS: [i64; 4] = [-18_729, 74_261, -212_114, 1_570_729];
    let size = across.abs().min(ONE);
    let fine = i64::from(size * ONE);
    let factor = FACTORS.iter().fold(0, |sum, next| sum * fine / FINE + next);
    let angle = FACTORS[3] - ((FINE - fine) * FINE).isqrt() * factor / FINE;
    (angle as i32 / ONE).max(size) * across.signum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_undoes_the_arcsine() {
        for across in -ONE..=ONE {
            assert!((sine(arcsine(across)) - across).abs() <= 4, "{across}");
        }
    }

    #[test]
    fn no_column_of_a_wall_is_drawn_twice() {
        for radius in 8..=256 {
            let ring = Ring {
                axis: 0,
                radius,
                straight: 16,
            };
            for x in ring.columns().skip(1) {
                assert!(ring.along(x) > ring.along(x - 1), "{radius} {x}");
            }
        }
    }
}
