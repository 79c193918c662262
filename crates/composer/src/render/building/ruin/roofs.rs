//! Burning holes in a roof of any form, down to its rafters.
//!
//! A hole is an ellipse, cut in whole units of covering. A pixel's *distance* is how far out it lies, in
//! percent of the way to the rim of the nearest hole. Lengths are in pixels of a 16-pixel tile.

use kit::{Mask, PATTERN_TILE, Sprite};
use runtime::{Point, Rect, Size};

use super::fire::{Fire, Inside, percent_out, ragged};
use crate::render::building::surfaces::{DrawnPart, Surface};

/// The distances out to which the covering is gone, charred and sooty.
const GONE: i32 = 100;
const CHARRED: i32 = 128;
const SOOTY: i32 = 160;
/// The distance within which rafters are charred too.
const HOTTEST: i32 = 52;

/// What breaks off in one piece.
const UNIT: Size = Size::new(4, 5);
/// How far holes keep from the eave and from the ends of a roof, and from a parapet's outside.
const EAVE_MARGIN: i32 = 7;
const END_MARGIN: i32 = 5;
const PARAPET_MARGIN: i32 = 7;
/// Holes lie two cells apart, and every third is large.
const HOLE_PITCH: i32 = 2 * PATTERN_TILE;
const HOLES_TO_A_LARGE_ONE: i32 = 3;
const RAFTER_PITCH: i32 = 8;
/// The stops across a rafter.
const RAFTER_STOPS: [i32; 3] = [4, 3, 1];
/// How far the sky shows at the top of a hole that breaks the skyline.
const SKY_DEPTH: i32 = 6;

/// How the roofs of one building burn.
pub(super) struct RoofFire<'a> {
    pub fire: &'a Fire<'a>,
    /// The column of the largest hole.
    pub focus: i32,
    /// Whether holes may break the skyline.
    pub shows_sky: bool,
    /// The pixels that must not fall, since something stands on them.
    pub spared: Mask,
    /// The pixels of a flat top and of its parapets.
    pub flat_top: Mask,
    /// Whether the roof is walked on, and so can have no holes.
    pub is_walked: bool,
}

impl RoofFire<'_> {
    /// Returns the pixels of the holes.
    pub(super) fn burn(&self, sprite: &mut Sprite, part: &DrawnPart) -> Mask {
        match part.surface {
            Surface::Slope => self.burn_slope(sprite, part),
            Surface::GableRoof | Surface::WingRoof => self.burn_gable(sprite, part),
            Surface::Cone => self.burn_cone(sprite, part),
            Surface::Flat if !self.is_walked => self.burn_flat(sprite, part),
            Surface::Flat | Surface::Skirt | Surface::Parapet => self.scorch(sprite, part),
            Surface::Wall | Surface::Window | Surface::Trim => Mask::empty(sprite.size()),
        }
    }

    fn burn_slope(&self, sprite: &mut Sprite, part: &DrawnPart) -> Mask {
        let fire = self.fire;
        let bounds = fire.pattern_rect(part.bounds);
        let height = bounds.h;
        let place = |point: Point| fire.pattern(point).by(-self.focus, -bounds.y);
        let widest = if fire.has_breach() { 18 } else { 24 };
        let mut holes = Vec::new();
        for (index, x) in self.hole_columns(bounds.x, bounds.right()) {
            holes.push(match index.rem_euclid(HOLES_TO_A_LARGE_ONE) {
                0 => (Point::new(x, height / 4), Point::new(widest, height / 2)),
                1 => (Point::new(x, height * 3 / 5), Point::new(9, height / 6)),
                _ => (Point::new(x, height / 2), Point::new(8, height / 5)),
            });
        }
        let purlin = height * 9 / 16;
        let inside = |point: Point, distance: i32| {
            let Point { x, y } = place(point);
            let is_ridge = (SKY_DEPTH..SKY_DEPTH + 3).contains(&y) && distance > HOTTEST;
            if is_ridge {
                return Inside::Char([4, 2, 1][(y - SKY_DEPTH) as usize]);
            }
            match self.rafter(x, y, height, distance) {
                Some(rafter) => rafter,
                None if self.shows_sky && y < SKY_DEPTH + ragged(x / 2 * 2) => Inside::Sky,
                None if y == purlin => Inside::Char(2),
                None if y == purlin + 1 => Inside::Char(1),
                None => Inside::Dark,
            }
        };
        let open = self.within(part, END_MARGIN, EAVE_MARGIN);
        let distance = |point| distance(place(point), UNIT, &holes);
        self.cut(sprite, &part.seen, &open, distance, inside)
    }

    /// The number and the column, counted from the focus, of each hole that fits between two columns.
    fn hole_columns(&self, west: i32, east: i32) -> Vec<(i32, i32)> {
        let room = west + PATTERN_TILE - self.focus..=east - PATTERN_TILE - self.focus;
        let indices = room.start() / HOLE_PITCH..=room.end() / HOLE_PITCH;
        let columns = indices.map(|index| (index, index * HOLE_PITCH));
        columns.filter(|(_, x)| room.contains(x)).collect()
    }

    /// Its courses run from the back to the front, and its rafters down from the ridge in the middle.
    fn burn_gable(&self, sprite: &mut Sprite, part: &DrawnPart) -> Mask {
        let fire = self.fire;
        let rows = 0..sprite.height();
        let back_of = |x: i32| rows.clone().find(|y| part.whole.has(Point::new(x, *y)));
        let backs: Vec<i32> = (0..sprite.width())
            .map(|x| back_of(x).unwrap_or(0))
            .collect();
        let ridge = part.bounds.x + part.bounds.w / 2;
        let on_ridge = rows.filter(|y| part.whole.has(Point::new(ridge, *y)));
        let depth = fire.unscale(on_ridge.count() as i32);
        let half = fire.unscale(part.bounds.w / 2);
        // Rafters are counted along `x`, as on any roof.
        let place = |point: Point| {
            let from_back = point.y - backs[point.x as usize];
            fire.pattern(Point::new(from_back, point.x - ridge))
        };
        let is_main = part.surface == Surface::GableRoof;
        let side = fire.side();
        let holes = if is_main {
            let large = Point::new(depth / 2, half * 3 / 5);
            vec![
                (Point::new(depth / 4, side * half * 2 / 5), large),
                (
                    Point::new(depth * 3 / 5, -side * half * 11 / 20),
                    Point::new(depth / 7, half / 4),
                ),
            ]
        } else {
            let radii = Point::new(depth / 3, half * 2 / 5);
            vec![(Point::new(depth / 3, side * half / 2), radii)]
        };
        let inside = |point: Point, distance: i32| {
            let Point { x, y } = place(point);
            if (-2..1).contains(&y) {
                return Inside::Char([4, 3, 1][(y + 2) as usize]);
            }
            match self.rafter(x, y.abs() + 4, half, distance) {
                Some(rafter) => rafter,
                None if is_main && self.shows_sky && x < SKY_DEPTH + 2 + ragged(y / 4 * 4) / 2 => {
                    Inside::Sky
                }
                None => Inside::Dark,
            }
        };
        let open = self.within(part, 0, EAVE_MARGIN);
        let open = open.filtered(|point| place(point).y.abs() < half - END_MARGIN + 1);
        let distance = |point| distance(place(point), Size::new(4, 4), &holes);
        self.cut(sprite, &part.seen, &open, distance, inside)
    }

    /// Its top is bare rafters, which meet at the peak.
    fn burn_cone(&self, sprite: &mut Sprite, part: &DrawnPart) -> Mask {
        let fire = self.fire;
        let axis = sprite.width() / 2;
        let mut widths = vec![0; sprite.height() as usize];
        part.whole
            .for_each_pixel(|point| widths[point.y as usize] += 1);
        let peak = widths.iter().position(|width| *width > 0).unwrap_or(0) as i32;
        let height = fire.unscale(widths.iter().filter(|width| **width > 0).count() as i32);
        let half = fire.unscale(widths.iter().copied().max().unwrap_or(0)) / 2;
        let place = |point: Point| fire.pattern(point.by(-axis, -peak));
        let holes = [
            (Point::default(), Point::new(2 * half, height * 9 / 20)),
            (
                Point::new(fire.side() * half / 3, height * 9 / 20),
                Point::new(half * 11 / 20, height * 3 / 10),
            ),
        ];
        // So many gaps lie between the axis and either side.
        let gaps = (half / 12).max(1) + 1;
        let inside = |point: Point, distance: i32| {
            let Point { x, y } = place(point);
            let reach = (fire.unscale(widths[point.y as usize]) / 2 - 1).max(1);
            for rafter in -gaps..=gaps {
                let across = x + 1 - rafter * reach / gaps;
                let is_burnt_through = (rafter - fire.side()).rem_euclid(3) == 0 && y < height / 3;
                let is_hidden = rafter % 2 != 0 && reach < 3 * gaps;
                if (0..2).contains(&across) && !is_burnt_through && !is_hidden {
                    return wood(3 - 2 * across, distance);
                }
            }
            if self.shows_sky && y < height / 3 + ragged(x.div_euclid(4) * 4) / 2 {
                Inside::Sky
            } else {
                Inside::Dark
            }
        };
        let open = self.within(part, 0, END_MARGIN);
        let distance = |point| distance(place(point), UNIT, &holes);
        self.cut(sprite, &part.seen, &open, distance, inside)
    }

    /// Its paving has fallen in between the joists, and some of the back parapet with it.
    fn burn_flat(&self, sprite: &mut Sprite, part: &DrawnPart) -> Mask {
        let fire = self.fire;
        let mut bounds = None;
        self.flat_top.for_each_pixel(|point| {
            let pixel = Rect::of(point);
            bounds = Some(pixel.union(bounds.unwrap_or(pixel)));
        });
        let bounds = bounds.unwrap_or_default();
        let paving = bounds.grown(-fire.scale(PARAPET_MARGIN));
        let bounds = fire.pattern_rect(bounds);
        let place = |point: Point| fire.pattern(point).by(-self.focus, -bounds.y);
        let middle = bounds.h * 2 / 5;
        let mut holes = Vec::new();
        for (index, x) in self.hole_columns(bounds.x, bounds.right()) {
            holes.push(match index.rem_euclid(HOLES_TO_A_LARGE_ONE) {
                0 => (Point::new(x, middle), Point::new(16, bounds.h * 3 / 10)),
                _ => (Point::new(x, middle + 3), Point::new(8, bounds.h / 6)),
            });
        }
        let inside = |point: Point, distance: i32| {
            let Point { x, y } = place(point);
            let joist = self.rafter(x, y, bounds.h, distance);
            joist.unwrap_or(Inside::Dark)
        };
        let open = part.seen.filtered(|point| {
            let is_behind_parapet = paving.has(point.by(0, fire.scale(END_MARGIN)));
            paving.has(point) && is_behind_parapet && !self.spared.has(point)
        });
        let distance = |point| distance(place(point), Size::new(4, 4), &holes);
        let holes = self.cut(sprite, &part.seen, &open, distance, inside);
        if self.shows_sky {
            let gap = part.seen.filtered(|point| {
                let Point { x, y } = place(point);
                y < SKY_DEPTH + 1 - (x + 2).abs() / 4 * 2 && !self.spared.has(point)
            });
            sprite.change_masked(&gap, |pixel| fire.draw(Inside::Sky, pixel));
            let broken = &(&gap.grown() - &gap) & &part.seen;
            sprite.change_masked(&broken, |pixel| fire.colors.char(2, pixel));
        }
        holes
    }

    /// Chars in places what can have no hole.
    fn scorch(&self, sprite: &mut Sprite, part: &DrawnPart) -> Mask {
        let distance = |point: Point| {
            let Point { x, y } = self.fire.pattern(point);
            let along = x - self.focus + PATTERN_TILE + ragged(y * 2);
            GONE + (along.rem_euclid(2 * HOLE_PITCH) - PATTERN_TILE).abs() * 3
        };
        let none = Mask::empty(sprite.size());
        self.cut(sprite, &part.seen, &none, distance, |_, _| Inside::Dark)
    }

    /// The rafter, if any, that lies `along` the eave and `down` from the ridge. One in three is burnt
    /// through.
    fn rafter(&self, along: i32, down: i32, length: i32, distance: i32) -> Option<Inside> {
        let across = (along - 2).rem_euclid(RAFTER_PITCH);
        let stop = *RAFTER_STOPS.get(across as usize)?;
        let index = (along - 2).div_euclid(RAFTER_PITCH);
        let dice = self.fire.dice(Point::new(index.rem_euclid(12), 0), 36);
        let is_burnt_through = (index + self.fire.side()).rem_euclid(3) == 0;
        let top = if is_burnt_through {
            length * 3 / 10 + dice % 9 + across
        } else {
            2 + dice % 4
        };
        let has_crack = (down + dice) % 7 == 0 && stop > 1;
        if down < top {
            None
        } else if down == top && is_burnt_through && stop > 1 {
            Some(Inside::Ember)
        } else {
            Some(wood(stop - i32::from(has_crack), distance))
        }
    }

    /// The pixels of a roof that may fall: those so far from its ends and from its eave.
    fn within(&self, part: &DrawnPart, ends: i32, eave: i32) -> Mask {
        let (ends, eave) = (self.fire.kit.art.scale(ends), self.fire.scale(eave));
        let between_ends = &part.whole.moved(ends, 0) & &part.whole.moved(-ends, 0);
        &(&between_ends & &part.whole.moved(0, -eave)) - &self.spared
    }

    /// Chars the covering round the holes, and draws what is `inside` those that lie on `open`.
    fn cut(
        &self,
        sprite: &mut Sprite,
        roof: &Mask,
        open: &Mask,
        distance: impl Fn(Point) -> i32,
        inside: impl Fn(Point, i32) -> Inside,
    ) -> Mask {
        let Fire { colors, .. } = self.fire;
        let holes = (roof & open).filtered(|point| distance(point) < GONE);
        let covering = roof - &holes;
        let (one, two) = (self.fire.scale(1), self.fire.scale(2));
        let shaded = &covering.moved(0, two) | &covering.moved(two, 0);
        roof.for_each_pixel(|point| {
            let (before, distance) = (sprite[point], distance(point));
            sprite[point] = if holes.has(point) {
                let pixel = self.fire.draw(inside(point, distance), before);
                pixel.darkened(i32::from(shaded.has(point)))
            } else if holes.has(point.by(0, -one)) {
                colors.char(4, before)
            } else if holes.has(point.by(0, one)) || holes.has(point.by(one, 0)) {
                colors.char(1, before)
            } else if distance < CHARRED {
                colors.charred(before, 0)
            } else if distance < SOOTY && colors.lightness(before.ink) > 1 {
                before.darkened(1)
            } else {
                before
            };
        });
        holes
    }
}

fn wood(stop: i32, distance: i32) -> Inside {
    if distance < HOTTEST {
        Inside::Char(stop)
    } else {
        Inside::Rafter(stop - 1)
    }
}

/// The distance of the unit that `place` lies on. Each hole is a centre and radii.
fn distance(place: Point, unit: Size, holes: &[(Point, Point)]) -> i32 {
    let course = place.y.div_euclid(unit.y);
    let column = (place.x + course.rem_euclid(2) * unit.x / 2).div_euclid(unit.x);
    let middle = Point::new(column * unit.x + unit.x / 2, course * unit.y + unit.y / 2);
    let mut nearest = i32::MAX / 2;
    for &(centre, radii) in holes {
        let offset = middle - centre;
        // Further out it makes no difference, and a long roof has many holes.
        if offset.x.abs() <= 2 * radii.x {
            nearest = nearest.min(percent_out(offset, radii));
        }
    }
    nearest + (ragged(column * 6 + course * 7) - 2) * 5
}
