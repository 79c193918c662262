//! The battlement of a round tower: a parapet on corbels, round a floor.

use runtime::{Point, Size};

use crate::patterns::castle::masonry::Masonry;
use crate::patterns::castle::ring::{ONE, QUARTER_TURN, Ring, arcsine, round_light, sine};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far the parapet stands out from the wall.
pub(crate) const OVERHANG: i32 = 3;
const CORBEL_HEIGHT: i32 = 3;
const PARAPET_HEIGHT: i32 = 7;
/// From the foot of the corbels to the foot of the merlons.
pub(crate) const CROWN_HEIGHT: i32 = CORBEL_HEIGHT + PARAPET_HEIGHT;
pub(crate) const MERLON_HEIGHT: i32 = 6;
/// The parapet's thickness at the sides, and at the front and back.
const THICKNESS: Point = Point::new(4, 3);
/// How far the floor lies below the foot of the merlons.
const FLOOR_DROP: i32 = 3;
/// About how far apart the merlons are, and the share of that which is merlon, out of [`ONE`].
const MERLON_SPACING: i32 = 14;
const MERLON_SHARE: i32 = 600;

pub(crate) struct Crown {
    pub(crate) ring: Ring,
    /// The row of the centre of the parapet's top.
    pub(crate) centre: i32,
    pub(crate) masonry: Masonry,
}

impl Crown {
    /// How many rows the front of a parapet lies below its centre. It is seen from a little higher
    /// than the tower's foot, to show more of the floor.
    pub(crate) fn depth(ring: Ring) -> i32 {
        ring.depth() + 2
    }

    /// The floor is left as [`Ink::TEXTURE`].
    pub(crate) fn draw(&self, size: Size) -> Sprite {
        let depth = Self::depth(self.ring);
        let outer = self.ring.disc(size, self.centre, depth);
        let inside = self.ring.grown(-THICKNESS.x);
        let inner = inside.disc(size, self.centre, depth - THICKNESS.y);
        let mut crown = Sprite::new(size);
        self.draw_parapet(&mut crown, &outer);

        crown.fill_masked(&outer, self.masonry.top(3));
        let floor = &inner & &inner.moved(0, FLOOR_DROP);
        crown.fill_masked(&inner, self.masonry.side(1));
        crown.fill_masked(&floor, Ink::TEXTURE.darkened(1));
        crown.fill_masked(&(&floor & &floor.moved(4, 2)), Ink::TEXTURE);
        crown.outline_within(&(&outer.swept(0, PARAPET_HEIGHT) - &inner));
        self.draw_merlons(&mut crown, &(&outer - &inner));
        crown
    }

    /// The outer face, and the corbels under it.
    fn draw_parapet(&self, crown: &mut Sprite, top: &Mask) {
        let wall = self.ring.grown(1 - OVERHANG);
        for x in self.ring.columns() {
            let rows = self.centre..crown.height();
            let front =
                self.centre + rows.take_while(|y| top.has(Point::new(x, *y))).count() as i32;
            let light = round_light(self.ring.across(x));
            let along = self.ring.along(x);
            for down in 0..CROWN_HEIGHT {
                let ink = if down < PARAPET_HEIGHT - 1 {
                    let is_joint = down == 2 || (down > 2 && along.rem_euclid(8) == 3);
                    self.face(if is_joint { 2 } else { 3 }, light)
                } else if down < PARAPET_HEIGHT {
                    self.masonry.side(1)
                } else if !wall.columns().contains(&x) {
                    continue;
                } else if (wall.along(x) + 2).rem_euclid(8) < 4 {
                    self.face(if down == CROWN_HEIGHT - 1 { 2 } else { 3 }, light)
                } else {
                    self.masonry.side(0)
                };
                crown.set(Point::new(x, front + down), ink.into());
            }
        }
    }

    fn face(&self, stop: i32, light: i32) -> Ink {
        self.masonry.lit(self.masonry.side(stop).into(), light).ink
    }

    /// From the back to the front, so that each hides those behind it.
    fn draw_merlons(&self, crown: &mut Sprite, rim: &Mask) {
        let mut merlons: Vec<(Merlon, Vec<Point>)> = Vec::new();
        rim.for_each_pixel(|point| {
            let Some(merlon) = self.merlon_at(point) else {
                return;
            };
            match merlons.iter_mut().find(|(known, _)| *known == merlon) {
                Some((_, plan)) => plan.push(point),
                None => merlons.push((merlon, vec![point])),
            }
        });
        merlons.sort_by_key(|(_, plan)| plan.iter().map(|point| point.y).max());
        for (merlon, plan) in merlons {
            self.draw_merlon(crown, merlon, &plan);
        }
    }

    fn draw_merlon(&self, crown: &mut Sprite, merlon: Merlon, plan: &[Point]) {
        let mut bounds = runtime::Rect::around(plan).grown(1);
        bounds.y -= MERLON_HEIGHT;
        bounds.h += MERLON_HEIGHT;
        let foot = Mask::from_fn(bounds.size(), |point| {
            plan.contains(&(point + bounds.corner()))
        });
        let block = foot.swept(0, -MERLON_HEIGHT);
        // At the back it is the inner face that shows, which turns the other way.
        let across = if merlon.is_behind {
            -merlon.across * 3 / 5
        } else {
            merlon.across * 9 / 10
        };
        let mut sprite = Sprite::new(bounds.size());
        let edge = &block.grown() - &foot.moved(0, 1);
        sprite.fill_masked(&edge, self.masonry.side(1));
        let east_edge = &(&edge & &block.moved(1, 0)) - &block.moved(0, -1);
        sprite.fill_masked(&east_edge, self.masonry.side(0));
        sprite.fill_masked(&block, self.face(3, round_light(across).max(-1)));
        sprite.fill_masked(&foot.moved(0, -MERLON_HEIGHT), self.masonry.top(4));
        for point in sprite.bounds().cells() {
            if !self.ring.columns().contains(&(point.x + bounds.x)) {
                sprite[point] = Ink::CLEAR.into();
            }
        }
        let sides = block.filtered(|point| {
            let columns = self.ring.columns();
            [columns.start, columns.end - 1].contains(&(point.x + bounds.x))
        });
        sprite.fill_masked(&sides, self.masonry.side(i32::from(merlon.across < 0)));
        crown.paste(&sprite, bounds.corner());
    }

    /// The merlon that stands on a pixel of the parapet's top.
    fn merlon_at(&self, point: Point) -> Option<Merlon> {
        let ring = self.ring;
        let is_behind = point.y < self.centre;
        let east = ring.curved_part(point.x);
        // A merlon stands on each boundary of cells along the straight stretch, as on a square tower.
        let straight = (ring.straight_part(point.x) + ring.straight) * ONE / PATTERN_TILE;
        let south = (2 * (point.y - self.centre) + 1) * ring.radius / Self::depth(ring);
        let distance = (east * east + south * south).isqrt().max(1);
        let angle = arcsine(east * ONE / distance);
        let per_quarter = (ring.radius * QUARTER_TURN / ONE + MERLON_SPACING / 2) / MERLON_SPACING;
        let place = straight + angle * per_quarter * ONE / QUARTER_TURN;
        let number = (place + ONE / 2).div_euclid(ONE);
        if (place - number * ONE).abs() * 2 > MERLON_SHARE {
            return None;
        }
        let round = number - number.clamp(0, 2 * ring.straight / PATTERN_TILE);
        Some(Merlon {
            number,
            is_behind: is_behind && round.abs() < per_quarter,
            across: sine(round * QUARTER_TURN / per_quarter),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Merlon {
    /// Counted from west to east, at the front and at the back alike.
    number: i32,
    is_behind: bool,
    across: i32,
}
