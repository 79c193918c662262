//! Drawing a roof by repeating one shingle or tile, in four forms: gabled, hipped, a gable that
//! faces the viewer, and a skirt between storeys.
//!
//! A *unit* is one shingle or tile, and a *course* is a row of units. A *light* is one of the five
//! brightnesses in which the artist draws the unit. A *stop* is a position on a ramp, from 0, the
//! darkest, to 4. The *lip* is the roof's lowest strip, and the *fascia* is the board under the
//! lip.

use runtime::{Point, Rect, Size};

use crate::patterns::gable::{Gable, SlopeColumn};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

// The five lights, brightest first, in the order in which they lie side by side in the unit's picture.
pub(crate) const SUN: i32 = 0;
pub(crate) const HIGH: i32 = 1;
pub(crate) const MID: i32 = 2;
pub(crate) const LOW: i32 = 3;
pub(crate) const SHADE: i32 = 4;
const LIGHTS: i32 = 5;

pub(crate) const UNIT_WIDTH: i32 = 8;
pub(crate) const UNIT_HEIGHT: i32 = 5;
const COURSES_PER_TILE: i32 = 3;

const RIDGE_HEIGHT: i32 = 5;
/// The lip and the fascia under it.
const EAVE_HEIGHT: i32 = 5;
const FASCIA_HEIGHT: i32 = 3;
/// The width of the board at either end of a gabled roof.
const VERGE_WIDTH: i32 = 5;
const SKIRT_HEIGHT: i32 = 11;
/// The last pixel of a course, further down a slope than any roof is wide.
const FAR_EAVE: i32 = 32 * PATTERN_TILE - 1;

/// What a roof is laid from, at the size that it was drawn.
#[derive(Debug)]
pub(crate) struct Courses {
    /// The unit of the front slope, in each light.
    pub(crate) units: Sprite,
    /// The unit of the side slopes, in each light.
    pub(crate) sides: Sprite,
    /// The strip along the eave.
    pub(crate) lip: Sprite,
    /// How far every other course is moved.
    pub(crate) stagger: i32,
    /// The ramp that the units are drawn in.
    pub(crate) paint: Ramp,
    /// The ramp of the boards under the eave.
    pub(crate) fascia: Ramp,
}

impl Courses {
    /// The size that `units` and `sides` must have.
    pub(crate) const UNITS_SIZE: Size = Size::new(LIGHTS * UNIT_WIDTH, UNIT_HEIGHT);

    /// The ridge runs west to east. From the top: a foreshortened back slope, the ridge and the
    /// front slope, with a verge at each end.
    pub(crate) fn gabled(&self, cells: Size) -> Sprite {
        let size = cells * PATTERN_TILE;
        let ridge = if cells.y > 1 { 11 } else { 1 };
        let mut roof = Sprite::from_fn(size, |point| {
            if point.y == 0 {
                Pixel::default()
            } else if point.y < ridge {
                self.back_slope(point).into()
            } else {
                self.front_slope(point, ridge + RIDGE_HEIGHT, size.y).into()
            }
        });
        self.draw_eave(&mut roof);
        self.draw_verges(&mut roof, ridge);
        self.draw_ridge(&mut roof, Point::new(0, ridge), size.x);
        roof
    }

    /// Three faces: the west hip in full sun, the front falling off, and the east hip in shade.
    pub(crate) fn hipped(&self, cells: Size) -> Sprite {
        let size = cells * PATTERN_TILE;
        // How much is cut off each upper corner.
        let cut = if cells.y > 1 { 14 } else { 9 };
        let mut roof = Sprite::from_fn(size, |point| self.hipped_ink(point, cells, cut).into());
        self.draw_eave(&mut roof);
        self.draw_ridge(&mut roof, Point::new(cut - 1, 1), size.x - 2 * (cut - 1));
        roof
    }

    /// A chevron of roof behind a gable that faces the viewer. Its west slope is in the sun.
    /// `bargeboard` is the ramp of the boards along its front, if that is not the fascia's.
    pub(crate) fn gable(&self, gable: Gable, color: Ramp, bargeboard: Option<Ramp>) -> Sprite {
        let painted = |ink: Ink| {
            if ink.ramp() == self.paint {
                ink.on_ramp(color)
            } else {
                ink
            }
        };
        let mut roof = gable.draw(|column, along| {
            let slope = if column.is_west {
                &WEST_SLOPE
            } else {
                &EAST_SLOPE
            };
            let past_front = (along - gable.depth).div_euclid(column.stretch());
            let ink = match past_front {
                1.. => {
                    let stop = slope.bargeboard[past_front as usize - 1];
                    match bargeboard {
                        Some(ramp) => return ramp.stop(stop).into(),
                        None => self.fascia.stop(stop),
                    }
                }
                -1..=0 => self.paint.stop(slope.lip[(past_front + 1) as usize]),
                _ if along == 0 => self.paint.stop(slope.back),
                _ => self.side_slope(gable, slope, column, along),
            };
            painted(ink).into()
        });
        roof.outline();
        roof
    }

    /// The ink of a slope that falls to the west or the east, `along` pixels from its back edge.
    fn side_slope(&self, gable: Gable, slope: &GableSlope, column: SlopeColumn, along: i32) -> Ink {
        if let Some(&stop) = slope.ridge.get(column.from_ridge as usize) {
            let is_joint = is_cap_joint(column.top + along) && column.from_ridge < 2;
            return self.paint.stop(if is_joint { stop - 1 } else { stop });
        }
        let mut light = slope.light;
        if column.is_steep {
            let below_knee = gable.knee - 1 - column.from_eave;
            if let Some(&stop) = slope.knee.get(below_knee as usize) {
                return self.paint.stop(stop);
            }
            light = slope.steep_light;
        }
        // Ribs run down the slope. Staggered units stay upright, since sheared ones blur into a grid.
        let row = if self.stagger == 0 {
            along
        } else {
            gable.row_from_eave(column, along)
        };
        // Courses are counted from the eave, so that gables of any width have the same tiles.
        self.covering(&self.sides, row, FAR_EAVE - column.from_eave, light)
    }

    /// A strip of roof between two storeys of a tower.
    pub(crate) fn skirt(&self, bays: i32) -> Sprite {
        let width = bays * PATTERN_TILE;
        let mut roof = Sprite::from_fn(Size::new(width, SKIRT_HEIGHT), |point| {
            let from_corner = point.x.min(width - 1 - point.x) + point.y;
            let ink = if from_corner < 4 {
                Ink::CLEAR
            } else if point.y == 0 {
                self.paint.stop(1)
            } else if from_corner < 7 {
                self.paint.stop(if point.x < width / 2 { 4 } else { 2 })
            } else {
                self.covering(&self.units, point.x, point.y - 1, HIGH)
            };
            ink.into()
        });
        self.draw_eave(&mut roof);
        roof
    }

    /// The ink of the roof at `along` pixels along the eave and `down` pixels down the slope. The
    /// light changes by whole units, because a gradient that is rounded pixel by pixel looks muddy.
    fn covering(&self, units: &Sprite, along: i32, down: i32, mut light: i32) -> Ink {
        let width = units.width() / LIGHTS;
        let course = course_at(down);
        let along = along + course % 2 * self.stagger;
        let unit = along.div_euclid(width);
        let is_weathered = matches!((unit.rem_euclid(4), course % 4), (1, 0) | (3, 2));
        if self.stagger > 0 && is_weathered && matches!(light, HIGH | MID) {
            light += 1;
        }
        units[Point::new(light * width + along.rem_euclid(width), unit_row_at(down))].ink
    }

    /// The ink of the front slope at `point`. From the row `top` down to the eave, the courses are
    /// divided evenly among the lights `HIGH`, `MID` and `LOW`.
    fn front_slope(&self, point: Point, top: i32, roof_height: i32) -> Ink {
        let first = course_at(top);
        let last = course_at(roof_height - EAVE_HEIGHT - 2);
        let count = (last - first + 1).max(1);
        let light = HIGH + 3 * (course_at(point.y) - first).max(0) / count;
        self.covering(&self.units, point.x, point.y, light.min(LOW))
    }

    /// The ink of the back slope at `point`. That slope is foreshortened, so its courses are three
    /// pixels tall.
    fn back_slope(&self, point: Point) -> Ink {
        let course = (point.y + 4) / 3;
        let mut stop = 4;
        if point.y % 3 == 1 || is_unit_joint(point.x + course * self.stagger) {
            stop -= 1;
        }
        if point.y < 5 {
            stop -= 1;
        }
        self.paint.stop(stop)
    }

    fn hipped_ink(&self, point: Point, cells: Size, cut: i32) -> Ink {
        let size = cells * PATTERN_TILE;
        let inward = point.x.min(size.x - 1 - point.x);
        if point.y < 2 + (cut - inward).max(0) {
            return Ink::CLEAR;
        }
        let (light, cap) = if point.x < size.x / 2 {
            (SUN, [2, 4, 4, 1])
        } else {
            (SHADE, [0, 2, 3, 1])
        };
        // The cap of a hip climbs from the corner of the eave. The side slope lies outside it.
        let cap_start = (size.y - EAVE_HEIGHT - point.y).div_euclid(cells.y);
        if inward < cap_start {
            return self.covering(&self.sides, point.y + inward, 15 - inward, light);
        }
        match cap.get((inward - cap_start) as usize) {
            Some(&stop) if is_cap_joint(point.y) && stop > 1 => self.paint.stop(stop - 1),
            Some(&stop) => self.paint.stop(stop),
            None => self.front_slope(point, 1 + RIDGE_HEIGHT, size.y),
        }
    }

    /// The cap of the ridge, and its shadow on the row below.
    fn draw_ridge(&self, roof: &mut Sprite, corner: Point, width: i32) {
        draw_rows(roof, corner, width, self.paint, &[1, 4, 3, 2, 1]);
        for x in corner.x..corner.x + width {
            if is_unit_joint(x) {
                roof.lighten(Rect::new(x, corner.y + 1, 1, RIDGE_HEIGHT - 2), -1);
            }
            let below = &mut roof[Point::new(x, corner.y + RIDGE_HEIGHT)];
            if below.ink.stop() > 1 {
                *below = below.darkened(1);
            }
        }
    }

    /// A lit lip of covering over a dark fascia.
    fn draw_eave(&self, roof: &mut Sprite) {
        let width = roof.width();
        let fascia = Point::new(0, roof.height() - FASCIA_HEIGHT);
        draw_rows(roof, fascia, width, self.fascia, &[2, 1, 0]);
        let lip = Rect::new(0, roof.height() - EAVE_HEIGHT, width, self.lip.height());
        roof.fill_with_texture(lip, &self.lip, lip.corner());
    }

    /// The two ends of a gabled roof. They lean in towards the back, and flare out at the eave.
    fn draw_verges(&self, roof: &mut Sprite, ridge: i32) {
        let size = roof.size();
        for y in 1..size.y - FASCIA_HEIGHT {
            let inset = if y < ridge {
                1 + (12 - y) / 4
            } else if y < size.y - 11 {
                1
            } else {
                0
            };
            let (west, east) = if y <= ridge {
                ([1, 4, 4, 3, 2], [2, 4, 3, 3, 0])
            } else if unit_row_at(y) == UNIT_HEIGHT - 1 {
                ([1, 3, 2, 2, 1], [1, 1, 1, 1, 0])
            } else {
                ([1, 4, 4, 3, 1], [1, 3, 2, 2, 0])
            };
            roof.fill(Rect::new(0, y, inset, 1), Pixel::default());
            roof.fill(Rect::new(size.x - inset, y, inset, 1), Pixel::default());
            draw_run(roof, Point::new(inset, y), self.paint, &west);
            let east_start = Point::new(size.x - VERGE_WIDTH - inset, y);
            draw_run(roof, east_start, self.paint, &east);
        }
    }
}

/// The light and the stops of one slope of a gable that faces the viewer.
struct GableSlope {
    light: i32,
    /// The light of a gambrel's lower slope.
    steep_light: i32,
    /// From the ridge outwards.
    ridge: [i32; 3],
    /// From the top of a gambrel's lower slope outwards.
    knee: [i32; 2],
    /// The row furthest from the viewer.
    back: i32,
    lip: [i32; 2],
    bargeboard: [i32; 4],
}

const WEST_SLOPE: GableSlope = GableSlope {
    light: HIGH,
    steep_light: LOW,
    ridge: [4, 4, 2],
    knee: [4, 1],
    back: 1,
    lip: [4, 1],
    bargeboard: [4, 3, 2, 0],
};

const EAST_SLOPE: GableSlope = GableSlope {
    light: LOW,
    steep_light: SHADE,
    ridge: [3, 2, 0],
    knee: [3, 0],
    back: 0,
    lip: [3, 0],
    bargeboard: [3, 2, 1, 0],
};

/// The number of the course that is `down` pixels down a slope. Courses are 5, 5 and 6 pixels tall,
/// which fills a tile.
fn course_at(down: i32) -> i32 {
    let in_tile = (down.rem_euclid(PATTERN_TILE) / UNIT_HEIGHT).min(COURSES_PER_TILE - 1);
    down.div_euclid(PATTERN_TILE) * COURSES_PER_TILE + in_tile
}

/// The row of a unit that shows `down` pixels down a slope.
fn unit_row_at(down: i32) -> i32 {
    const ROWS: [i32; PATTERN_TILE as usize] = [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0, 1, 1, 2, 3, 4];
    ROWS[down.rem_euclid(PATTERN_TILE) as usize]
}

/// Whether a column is the last of a unit.
fn is_unit_joint(x: i32) -> bool {
    x % UNIT_WIDTH == UNIT_WIDTH - 1
}

/// Whether a row is a joint between two capping tiles, on a ridge or a hip that runs towards the viewer.
fn is_cap_joint(y: i32) -> bool {
    y % UNIT_WIDTH == 5
}

/// Fills one row for each of `stops`, from `corner` down.
fn draw_rows(roof: &mut Sprite, corner: Point, width: i32, ramp: Ramp, stops: &[i32]) {
    for (y, stop) in (corner.y..).zip(stops) {
        roof.fill(Rect::new(corner.x, y, width, 1), ramp.stop(*stop).into());
    }
}

/// Sets one pixel for each of `stops`, from `start` rightwards.
fn draw_run(roof: &mut Sprite, start: Point, ramp: Ramp, stops: &[i32]) {
    for (x, stop) in (start.x..).zip(stops) {
        roof.set(Point::new(x, start.y), ramp.stop(*stop).into());
    }
}
