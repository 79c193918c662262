//! The head of a lighthouse: a railed gallery round a room of glass, which has a lamp in it.

use runtime::{Point, Size};

use crate::patterns::castle::masonry::Masonry;
use crate::patterns::castle::ring::{Ring, round_light};
use crate::pixels::ink::{Ink, Ramp};
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How far the gallery stands out from the wall.
pub(crate) const OVERHANG: i32 = 5;
/// The stops of the gallery's edge, from its top down.
const DECK_EDGE: [i32; 4] = [3, 2, 2, 0];
pub(crate) const DECK_HEIGHT: i32 = DECK_EDGE.len() as i32;
const RAIL_HEIGHT: i32 = 7;
const POST_SPACING: i32 = 8;
/// The low wall under the glass.
const SILL_HEIGHT: i32 = 6;

/// The ramps of a lantern.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LanternRamps {
    /// The gallery, its rail and the glazing bars.
    pub(crate) frame: Ramp,
    pub(crate) glass: Ramp,
    pub(crate) lamp: Ramp,
}

pub(crate) struct Lantern {
    pub(crate) gallery: Ring,
    /// The row of the centre of the gallery's floor.
    pub(crate) floor: i32,
}

impl Lantern {
    /// The ring of the room, which is truly round on a tower of any width.
    pub(crate) fn room(&self) -> Ring {
        Ring {
            axis: self.gallery.axis,
            radius: (self.gallery.radius / 2 + 1).clamp(7, 20),
            straight: 0,
        }
    }

    /// The row of the centre of the room's top.
    pub(crate) fn ceiling(&self) -> i32 {
        self.floor - SILL_HEIGHT - self.room().radius / 2 - 12
    }

    /// The row of the middle of the lamp, which is also that of the glass that shows.
    pub(crate) fn lamp_row(&self) -> i32 {
        (self.ceiling() + self.floor - SILL_HEIGHT) / 2 + self.room().depth()
    }

    /// The gallery's floor is left as [`Ink::TEXTURE`].
    pub(crate) fn draw(&self, size: Size, ramps: LanternRamps, masonry: Masonry) -> Sprite {
        let mut head = Sprite::new(size);
        let ring = self.gallery;
        for x in ring.columns() {
            let light = round_light(ring.across(x));
            for (y, stop) in (self.floor + ring.bulge(x)..).zip(DECK_EDGE) {
                let stop = (stop + light).max(stop.min(1)).min(stop + 1);
                head.set(Point::new(x, y), ramps.frame.stop(stop).into());
            }
        }
        let deck = ring.disc(size, self.floor, ring.depth());
        head.fill_masked(&deck, Ink::TEXTURE);
        let room = self.room();
        let shadow = room.disc(size, self.floor, room.depth()).swept(6, 1);
        head.fill_masked(&(&deck & &shadow), Ink::TEXTURE.darkened(1));
        let rim = &deck - &deck.inverse().grown().inverse();
        head.fill_masked(&rim, ramps.frame.stop(1));
        self.draw_rail(&mut head, ramps.frame, -1);
        self.draw_room(&mut head, ramps, masonry);
        self.draw_rail(&mut head, ramps.frame, 1);
        head
    }

    /// `side` is 1 for the front of the rail and -1 for its back.
    fn draw_rail(&self, head: &mut Sprite, ramp: Ramp, side: i32) {
        let ring = self.gallery;
        let foot = |x: i32| self.floor + side * ring.bulge(x);
        for x in ring.columns() {
            let is_end = x == ring.columns().start || x == ring.columns().end - 1;
            let bay = |x: i32| (ring.along(x) + POST_SPACING / 2).div_euclid(POST_SPACING);
            let top = foot(x) - RAIL_HEIGHT;
            if is_end || bay(x) != bay(x - 1) {
                for y in top..foot(x) {
                    head.set(Point::new(x, y), ramp.stop(i32::from(side < 0)).into());
                }
            }
            let ink = match side {
                1 => ramp.stop(3 + round_light(ring.across(x)).max(-1)),
                _ => ramp.stop(1),
            };
            // Toward the ends the rail is steep, and each column reaches the next one out.
            let outer = if x < ring.axis { x - 1 } else { x + 1 };
            let reach = foot(outer) - RAIL_HEIGHT;
            for y in top.min(reach + 1)..=top.max(reach - 1) {
                head.set(Point::new(x, y), ink.into());
            }
            if side > 0 {
                head.set(Point::new(x, top + 1), ramp.stop(0).into());
            }
        }
    }

    fn draw_room(&self, head: &mut Sprite, ramps: LanternRamps, masonry: Masonry) {
        let ring = self.room();
        let mut room = Sprite::new(head.size());
        let lamp = ring.with_radius(ring.radius / 4 + 2);
        let disc = |ring: Ring| ring.disc(head.size(), self.lamp_row(), ring.radius + 1);
        let (flame, core): (Mask, Mask) = (disc(lamp), disc(lamp.grown(-2)));
        for x in ring.columns() {
            let light = round_light(ring.across(x));
            let sill = self.floor + ring.bulge(x) - SILL_HEIGHT;
            let from_axis = (2 * (x - ring.axis) + 1).abs() / 2;
            let is_bar =
                from_axis == ring.radius - 1 || from_axis == (ring.radius * 5 / 9).max(lamp.radius);
            for y in self.ceiling()..sill + SILL_HEIGHT {
                let point = Point::new(x, y);
                let pixel = if y > sill {
                    masonry.lit(masonry.side(3).into(), light)
                } else if is_bar || y == sill {
                    ramps.frame.stop(1).into()
                } else if flame.has(point) {
                    let stop = if core.has(point) { 4 } else { 3 };
                    glowing(ramps.lamp.stop(stop), ramps.lamp.stop(4))
                } else {
                    glowing(ramps.glass.stop(3 + light), ramps.lamp.stop(3))
                };
                room.set(point, pixel);
            }
        }
        room.outline();
        head.paste(&room, Point::default());
    }
}

fn glowing(ink: Ink, lit: Ink) -> Pixel {
    Pixel { lit, ..ink.into() }
}
