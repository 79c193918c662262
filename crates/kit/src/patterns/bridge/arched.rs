//! One cell of an arched bridge.
//!
//! A bridge from north to south is drawn lying on its side, and then turned. It rises towards the sun,
//! and so shows the arches of its east side.

use runtime::{Point, Size};

use super::key::{Arch, ArchedCell, BridgeTiles};
use super::profile::Profile;
use super::supports::{Masonry, brace_stop, shortened, stand_pile, without_foam};
use crate::art::bridge::BridgeArt;
use crate::catalog::terrain::BridgeForm;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How many rows of a rail show from above.
const RAIL_TOP: i32 = 6;
/// How far from a bank its pile stands in the water.
const OFF_BANK: i32 = 4;

struct Drawing<'a> {
    art: &'a BridgeArt,
    cell: &'a ArchedCell,
    profile: Profile<'a>,
    /// The pixel of the patterns at the top left of the cell.
    origin: Point,
    tile: i32,
    tiles: BridgeTiles<Sprite>,
}

pub(super) fn draw(
    art: &BridgeArt,
    cell: &ArchedCell,
    phase: Point,
    tile: i32,
) -> BridgeTiles<Sprite> {
    let blank = Sprite::new(Size::new(tile, tile));
    let mut drawing = Drawing {
        art,
        cell,
        profile: Profile::new(cell, tile),
        origin: phase * tile,
        tile,
        tiles: BridgeTiles {
            shadow: blank.clone(),
            body: blank.clone(),
            front: blank.clone(),
        },
    };
    for x in 0..tile {
        let u = drawing.profile.unscale(x);
        drawing.draw_shadow(x, u);
        if drawing.profile.distance_to_end(u) >= 0 {
            drawing.draw_floor(x, u);
            if art.form == BridgeForm::Arches {
                drawing.draw_wall(x, u);
                drawing.draw_supports(x, u);
            } else {
                // Turned, piles would seem to lie on the water.
                if cell.runs_across {
                    drawing.draw_supports(x, u);
                }
                drawing.draw_beam(x, u);
            }
            drawing.draw_rails(x, u);
        }
    }
    if !cell.runs_across {
        let tiles = &mut drawing.tiles;
        let front = std::mem::replace(&mut tiles.front, blank);
        tiles.body.paste(&front, Point::default());
        tiles.body = turned(&tiles.body);
        tiles.shadow = turned(&tiles.shadow);
    }
    drawing.draw_posts();
    drawing.tiles
}

/// A picture with its rows as columns.
fn turned(sprite: &Sprite) -> Sprite {
    let size = Size::new(sprite.height(), sprite.width());
    Sprite::from_fn(size, |point| sprite[Point::new(point.y, point.x)])
}

/// Draws `pixel(row)` on a column, from the row `top` to just above `bottom`.
fn draw_column(sprite: &mut Sprite, x: i32, top: i32, bottom: i32, pixel: impl Fn(i32) -> Pixel) {
    for y in top.max(0)..bottom.min(sprite.height()) {
        let point = Point::new(x, y);
        sprite[point] = pixel(y).over(sprite[point]);
    }
}

/// Most parts are drawn a column at a time. `x` is the column, and `u` its place in the [`Profile`].
impl Drawing<'_> {
    fn draw_shadow(&mut self, x: i32, u: i32) {
        let profile = &self.profile;
        let distance = profile.distance_to_end(u - 2);
        if distance < 0 {
            return;
        }
        let over_gap = i32::from(self.cell.arches[1].is_some());
        let bottom = match (self.art.form, self.cell.runs_across) {
            (BridgeForm::Arches, true) => profile.foot(u) + profile.scale(2 + over_gap),
            (_, true) => profile.foot(u) - profile.scale(over_gap),
            // A shadow that bulges with the rise tells the hump from above.
            (_, false) => profile.past_cells(12 + profile.true_rise(distance) * 3 / 2),
        };
        let top = profile.far_edge(u).max(self.cell.floor.y * self.tile);
        draw_column(&mut self.tiles.shadow, x, top, bottom, |_| {
            Ink::SHADOW.into()
        });
    }

    fn draw_floor(&mut self, x: i32, u: i32) {
        let profile = &self.profile;
        let (texture, mut light) = match (profile.gradient(u), &self.art.slope) {
            (-1, Some(slope)) => (slope, 0),
            (gradient, _) => (&self.art.floor, gradient),
        };
        // The sunny end is as light as a road, and needs a line against it.
        if profile.distance_to_end(u) == 0 {
            light = light.min(0) - 1;
        }
        let (far, near) = (profile.far_edge(u), profile.near_edge(u));
        let first_row = self.origin.y + profile.scale(profile.rise(u));
        let along = self.origin.x + x;
        let rail_shadow = far + profile.scale(2);
        // Seen from above, the floor goes on under its rail.
        let under_rail = if self.cell.runs_across { 0 } else { 2 };
        let far = far - profile.scale(under_rail);
        draw_column(&mut self.tiles.body, x, far, near, |y| {
            let pixel = texture.wrapped(Point::new(first_row + y, along));
            pixel.lightened(light - i32::from(y < rail_shadow))
        });
    }

    fn draw_rails(&mut self, x: i32, u: i32) {
        let Some(rail) = &self.art.rail else {
            return;
        };
        let along = self.origin.x + x;
        let (far, near) = (self.profile.far_edge(u), self.profile.near_edge(u));
        let (whole, cap) = (
            rail.height(),
            rail.height().min(self.profile.scale(RAIL_TOP)),
        );
        let (far_height, near_height, near) = match (self.cell.runs_across, self.art.form) {
            // From above, the east rail lies beside the floor and not over it.
            (false, _) => (cap, cap, near + cap - self.profile.scale(1)),
            // The wall goes up to the cap, so that little of a walker is hidden.
            (true, BridgeForm::Arches) => (whole, cap, near),
            (true, _) => (whole, whole, near),
        };
        for (sprite, edge, height) in [
            (&mut self.tiles.body, far, far_height),
            (&mut self.tiles.front, near, near_height),
        ] {
            let top = edge - height;
            draw_column(sprite, x, top, edge, |y| {
                rail.wrapped(Point::new(along, y - top))
            });
        }
    }

    fn draw_wall(&mut self, x: i32, u: i32) {
        let profile = &self.profile;
        let face = self.art.face.as_ref().unwrap_or(&self.art.floor);
        let vault = self.cell.arches[1].map(|arch| profile.vault(arch));
        let (top, foot) = (profile.near_edge(u), profile.foot(u));
        for y in top.max(0)..foot.min(self.tile) {
            let point = Point::new(x, y);
            let wall = face.wrapped(Point::new(self.origin.x + x, y - top));
            let ramp = wall.ink.ramp();
            let masonry = match &vault {
                Some(vault) => vault.masonry(u, profile.height(y)),
                None => Masonry::Wall,
            };
            self.tiles.front[point] = match masonry {
                Masonry::Opening => {
                    self.tiles.shadow[point] = Ink::SHADOW.darkened(1).into();
                    continue;
                }
                Masonry::Soffit => ramp.stop(0).into(),
                _ if y >= foot - profile.scale(1) => ramp.stop(0).into(),
                Masonry::Ring(stop) => self.art.rim.unwrap_or(ramp).stop(stop).into(),
                Masonry::Outline => ramp.stop(1).into(),
                Masonry::Wall => wall,
            };
        }
    }

    fn draw_beam(&mut self, x: i32, u: i32) {
        let Some(face) = &self.art.face else {
            return;
        };
        let top = self.profile.near_edge(u);
        let along = self.origin.x + x;
        // Each end is cut level, to lie on the bank. The beam keeps its last row, which is its outline.
        let bottom = (top + face.height()).min(self.profile.bank());
        draw_column(&mut self.tiles.front, x, top, bottom, |y| {
            let row = if y + 1 == bottom {
                face.height() - 1
            } else {
                y - top
            };
            face.wrapped(Point::new(along, row))
        });
    }

    /// The piles and braces of trestles, or the cutwaters between arches.
    fn draw_supports(&mut self, x: i32, u: i32) {
        let profile = &self.profile;
        let (top, waterline) = (profile.near_edge(u), profile.waterline());
        let is_stone = self.art.form == BridgeForm::Arches;
        // A gap of one cell needs no support.
        let is_wide = |arch: &Arch| arch.end - arch.start > 1;
        let [before, here, after] = self.cell.arches.map(|arch| arch.filter(is_wide));
        for (corner, west, east) in [(0, before, here), (1, here, after)] {
            let ends_west = west.is_some_and(|arch| arch.end == corner);
            let starts_east = east.is_some_and(|arch| arch.start == corner);
            let off_bank = i32::from(starts_east) - i32::from(ends_west);
            let is_at_end = [self.cell.floor.x, self.cell.floor.right()].contains(&corner);
            if is_at_end || !(ends_west || starts_east) || (is_stone && off_bank != 0) {
                continue;
            }
            let middle = corner * PATTERN_TILE + off_bank * OFF_BANK;
            let out = 2 * (u - middle) + 1;
            if let Some(ramp) = self.art.rim
                && !is_stone
                && out * off_bank >= 0
            {
                let brace = |y| match brace_stop(out.abs() / 2, profile.height(y)) {
                    Some(stop) => ramp.stop(stop).into(),
                    None => Pixel::default(),
                };
                draw_column(&mut self.tiles.front, x, top, waterline, brace);
            }
            if let Some(pile) = &self.art.pile {
                let mut column = Sprite::new(Size::new(1, self.tile));
                let dry_pile = without_foam(pile, self.tile);
                let is_wet = [west, east].iter().flatten().all(|arch| arch.is_in_water);
                let pile = if is_wet { pile } else { &dry_pile };
                let foot = waterline + pile.height() - dry_pile.height();
                let head = if is_stone { foot } else { top };
                let head = Point::new(profile.scale(middle) - x, head);
                stand_pile(&mut column, pile, head, foot);
                self.tiles.front.paste(&column, Point::new(x, 0));
            }
        }
    }

    /// Posts stand upright whichever way the bridge runs, so they are drawn after it is turned.
    fn draw_posts(&mut self) {
        let Some(post) = &self.art.post else {
            return;
        };
        let profile = &self.profile;
        let floor = self.cell.floor;
        let short_post = shortened(post, self.tile);
        for corner in floor.x..=floor.right() {
            let outward = i32::from(corner == floor.right()) - i32::from(corner == floor.x);
            if outward == 0 && self.art.form == BridgeForm::Arches {
                continue;
            }
            let u = corner * PATTERN_TILE + 2 * outward;
            // Of the two columns that meet at a post, the higher holds it.
            let far = profile.far_edge(u).min(profile.far_edge(u - 1));
            let near = profile.near_edge(u).min(profile.near_edge(u - 1));
            let along = profile.scale(u);
            let stand = |sprite: &mut Sprite, post: &Sprite, x: i32, y: i32| {
                sprite.paste(post, Point::new(x - post.width() / 2, y - post.height()));
            };
            if self.cell.runs_across {
                let sunk = profile.scale(2);
                stand(&mut self.tiles.body, post, along, far + sunk);
                stand(&mut self.tiles.front, post, along, near + sunk);
            } else {
                // The posts between stand outside the rail, or they would be lost in it.
                let (post, out) = if outward == 0 {
                    (&short_post, 3)
                } else {
                    (post, 0)
                };
                let foot = along + profile.scale(4);
                stand(
                    &mut self.tiles.body,
                    post,
                    far - profile.scale(4 + out),
                    foot,
                );
                stand(
                    &mut self.tiles.body,
                    post,
                    near + profile.scale(2 + out),
                    foot,
                );
            }
        }
    }
}
