//! One cell of an arched bridge.
//!
//! A game draws its walkers on their cells, whatever the bridge's rise. So the floor is deeper than its
//! cells by that rise: its near edge comes up to them only at the crest, and feet are on it all the way.
//!
//! A bridge from north to south is drawn lying on its side, and then turned. It rises towards the sun,
//! and so shows the arches of its east side.

use runtime::{Point, Size};

use super::key::{Arch, ArchedCell, BridgeTiles};
use super::supports::{Masonry, Vault, brace_stop, stand_pile};
use crate::art::bridge::BridgeArt;
use crate::catalog::terrain::BridgeForm;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// The floor's rise at each pixel from an end. It is level further in.
const RISE: [i32; 36] = [
    0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8, 8, 9, 9, 9, 9, 9, 9, 9,
    10, 10, 10, 10,
];
const CREST: i32 = 10;
/// How far each end lies on the bank beyond the bridge's cells.
const OVERHANG: i32 = 4;
/// How far from its end a slope catches the sun, or lies in shade.
const SLOPE: i32 = 20;

/// Where the parts of a bridge lie across it, in the pixels of a pattern tile.
struct Section {
    /// The floor's far edge at an end, from the far edge of its cells.
    far: i32,
    /// Its near edge at an end, from the near edge of its cells.
    near: i32,
    /// The waterline, likewise.
    water: i32,
    /// How many tenths of its height a thing is drawn with.
    tenths: i32,
}

const WEST_TO_EAST: Section = Section {
    far: 1,
    near: 7,
    water: 18,
    tenths: 10,
};
const NORTH_TO_SOUTH: Section = Section {
    far: 0,
    near: 5,
    water: 17,
    tenths: 6,
};

struct Drawing<'a> {
    art: &'a BridgeArt,
    cell: &'a ArchedCell,
    section: &'a Section,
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
        section: if cell.runs_across {
            &WEST_TO_EAST
        } else {
            &NORTH_TO_SOUTH
        },
        origin: phase * tile,
        tile,
        tiles: BridgeTiles {
            shadow: blank.clone(),
            body: blank.clone(),
            front: blank.clone(),
        },
    };
    for x in 0..tile {
        drawing.draw_shadow(x);
        if drawing.distance_to_end(drawing.unscale(x)) >= 0 {
            drawing.draw_floor(x);
            match art.form {
                BridgeForm::Arches => drawing.draw_wall(x),
                BridgeForm::Trestles | BridgeForm::Piles => drawing.draw_beam(x),
            }
            drawing.draw_rails(x);
        }
    }
    if !cell.runs_across {
        let BridgeTiles {
            shadow,
            body,
            front,
        } = &mut drawing.tiles;
        body.paste(&std::mem::replace(front, blank), Point::default());
        *body = turned(body);
        *shadow = turned(shadow);
    }
    drawing.draw_posts();
    drawing.tiles
}

/// A picture with its rows as columns.
fn turned(sprite: &Sprite) -> Sprite {
    let size = Size::new(sprite.height(), sprite.width());
    Sprite::from_fn(size, |point| sprite[Point::new(point.y, point.x)])
}

/// Sets the pixels of a column, from the row `top` to just above `bottom`, to `pixel(row)`.
fn draw_column(sprite: &mut Sprite, x: i32, top: i32, bottom: i32, pixel: impl Fn(i32) -> Pixel) {
    for y in top.max(0)..bottom.min(sprite.height()) {
        let point = Point::new(x, y);
        sprite[point] = pixel(y).over(sprite[point]);
    }
}

/// The shape, at the position `u` along the bridge, which is in the pixels of a pattern tile. The rows
/// that these return are in the kit's pixels.
impl Drawing<'_> {
    /// Negative past an end.
    fn distance_to_end(&self, u: i32) -> i32 {
        let floor = self.cell.floor;
        OVERHANG + (u - floor.x * PATTERN_TILE).min(floor.right() * PATTERN_TILE - 1 - u)
    }

    fn rise(&self, u: i32) -> i32 {
        let rise = rise_at(self.distance_to_end(u));
        (rise * self.section.tenths + 5) / 10
    }

    fn far_edge(&self, u: i32) -> i32 {
        self.cell.floor.y * self.tile + self.scale(self.section.far - self.rise(u))
    }

    fn near_edge(&self, u: i32) -> i32 {
        self.past_cells(self.section.near - self.rise(u))
    }

    /// The row that lies so far past the near edge of the bridge's cells.
    fn past_cells(&self, pixels: i32) -> i32 {
        self.cell.floor.bottom() * self.tile + self.scale(pixels)
    }

    /// Where the near side meets the ground. It climbs from the waterline onto each bank.
    fn foot(&self, u: i32) -> i32 {
        let [before, here, after] = self.cell.arches.map(|arch| arch.is_some());
        let mut inland = if here { 0 } else { PATTERN_TILE };
        if before {
            inland = inland.min(u);
        }
        if after {
            inland = inland.min(PATTERN_TILE - 1 - u);
        }
        self.past_cells((self.section.water - inland).max(self.section.near + 2))
    }

    /// How high a row is above the waterline, as if the side were seen from the front.
    fn height(&self, y: i32) -> i32 {
        self.unscale(self.past_cells(self.section.water) - 1 - y) * 10 / self.section.tenths
    }

    fn vault(&self, arch: Arch) -> Vault {
        let rise = rise_at(OVERHANG + arch.from_end * PATTERN_TILE / 2);
        Vault::new(arch, WEST_TO_EAST.water - WEST_TO_EAST.near + rise)
    }

    fn scale(&self, pixels: i32) -> i32 {
        -(-pixels * self.tile).div_euclid(PATTERN_TILE)
    }

    fn unscale(&self, pixels: i32) -> i32 {
        (pixels * PATTERN_TILE).div_euclid(self.tile)
    }
}

fn rise_at(distance_to_end: i32) -> i32 {
    let rise = RISE.get(distance_to_end.max(0) as usize);
    rise.copied().unwrap_or(CREST)
}

/// The parts, each a column at a time.
impl Drawing<'_> {
    fn draw_shadow(&mut self, x: i32) {
        let u = self.unscale(x);
        if self.distance_to_end(u - 2) < 0 {
            return;
        }
        let is_over_gap = self.cell.arches[1].is_some();
        let bottom = match (self.art.form, self.cell.runs_across) {
            (BridgeForm::Arches, true) => self.foot(u) + self.scale(2 + i32::from(is_over_gap)),
            (_, true) => self.foot(u) - self.scale(i32::from(is_over_gap)),
            // A shadow that bulges with the rise tells the hump from above.
            (_, false) => self.past_cells(12 + rise_at(self.distance_to_end(u - 2)) * 3 / 2),
        };
        let top = self.far_edge(u).max(self.cell.floor.y * self.tile);
        draw_column(&mut self.tiles.shadow, x, top, bottom, |_| {
            Ink::SHADOW.into()
        });
    }

    fn draw_floor(&mut self, x: i32) {
        let u = self.unscale(x);
        let BridgeArt { floor, slope, .. } = self.art;
        let is_first_half = 2 * u < (self.cell.floor.x + self.cell.floor.right()) * PATTERN_TILE;
        let (texture, light) = match slope {
            _ if self.distance_to_end(u) >= SLOPE => (floor, 0),
            _ if is_first_half => (floor, 1),
            Some(slope) => (slope, 0),
            None => (floor, -1),
        };
        let (far, near) = (self.far_edge(u), self.near_edge(u));
        let first_row = self.origin.y + self.scale(self.rise(u));
        let along = self.origin.x + x;
        let rail_shadow = far + self.scale(2);
        draw_column(&mut self.tiles.body, x, far, near, |y| {
            let pixel = texture.wrapped(Point::new(first_row + y, along));
            pixel.lightened(light - i32::from(y < rail_shadow))
        });
    }

    fn draw_rails(&mut self, x: i32) {
        let Some(rail) = &self.art.rail else {
            return;
        };
        let u = self.unscale(x);
        let along = self.origin.x + x;
        let mut height = rail.height();
        let (far, mut near) = (self.far_edge(u), self.near_edge(u));
        if !self.cell.runs_across {
            // From above, only the top of a rail shows, and it is beside the floor.
            height = height.min(self.scale(6));
            near += height - self.scale(1);
        }
        for (sprite, edge) in [(&mut self.tiles.body, far), (&mut self.tiles.front, near)] {
            let top = edge - height;
            draw_column(sprite, x, top, edge, |y| {
                rail.wrapped(Point::new(along, y - top))
            });
        }
    }

    fn draw_wall(&mut self, x: i32) {
        let u = self.unscale(x);
        let face = self.art.face.as_ref().unwrap_or(&self.art.floor);
        let vault = self.cell.arches[1].map(|arch| self.vault(arch));
        let (top, foot) = (self.near_edge(u), self.foot(u));
        for y in top.max(0)..foot.min(self.tile) {
            let point = Point::new(x, y);
            let wall = face.wrapped(Point::new(self.origin.x + x, y - top));
            let ramp = wall.ink.ramp();
            let masonry = match &vault {
                Some(vault) => vault.masonry(u, self.height(y)),
                None => Masonry::Wall,
            };
            self.tiles.front[point] = match masonry {
                Masonry::Opening => {
                    self.tiles.shadow[point] = Ink::SHADOW.darkened(1).into();
                    continue;
                }
                Masonry::Soffit => ramp.stop(0).into(),
                _ if y >= foot - self.scale(1) => ramp.stop(0).into(),
                Masonry::Ring(stop) => self.art.rim.unwrap_or(ramp).stop(stop).into(),
                Masonry::Outline => ramp.stop(1).into(),
                Masonry::Wall => wall,
            };
        }
    }

    /// The beam, with the piles and braces under it.
    fn draw_beam(&mut self, x: i32) {
        let u = self.unscale(x);
        let top = self.near_edge(u);
        if self.cell.runs_across {
            self.draw_trestles(x, top);
        }
        if let Some(face) = &self.art.face {
            let along = self.origin.x + x;
            draw_column(&mut self.tiles.front, x, top, top + face.height(), |y| {
                face.wrapped(Point::new(along, y - top))
            });
        }
    }

    fn draw_trestles(&mut self, x: i32, top: i32) {
        let u = self.unscale(x);
        let waterline = self.past_cells(self.section.water);
        let [before, here, after] = self.cell.arches;
        for (corner, west, east) in [(0, before, here), (1, here, after)] {
            let is_at_end = [self.cell.floor.x, self.cell.floor.right()].contains(&corner);
            let is_support = west.is_some_and(|arch| arch.end == corner)
                || east.is_some_and(|arch| arch.start == corner);
            if is_at_end || !is_support {
                continue;
            }
            let out = (2 * (u - corner * PATTERN_TILE) + 1).abs() / 2;
            if let (Some(ramp), Some(_)) = (self.art.rim, here) {
                for y in top.max(0)..waterline.min(self.tile) {
                    if let Some(stop) = brace_stop(out, self.height(y)) {
                        self.tiles.front[Point::new(x, y)] = ramp.stop(stop).into();
                    }
                }
            }
            if let Some(pile) = &self.art.pile {
                let mut column = Sprite::new(Size::new(1, self.tile));
                let middle = Point::new(corner * self.tile - x, top);
                stand_pile(&mut column, pile, middle, waterline);
                self.tiles.front.paste(&column, Point::new(x, 0));
            }
        }
    }

    /// Posts stand upright whichever way the bridge runs, so they are drawn after it is turned.
    fn draw_posts(&mut self) {
        let Some(post) = &self.art.post else {
            return;
        };
        let floor = self.cell.floor;
        for corner in floor.x..=floor.right() {
            let mut u = corner * PATTERN_TILE;
            if corner == floor.x {
                u -= 2;
            } else if corner == floor.right() {
                u += 2;
            } else if self.art.form == BridgeForm::Arches {
                continue;
            }
            // The pixel before a corner is as high on the last slope as the one after it on the first.
            let on_floor = u - i32::from(2 * corner > floor.x + floor.right());
            let (far, near) = (self.far_edge(on_floor), self.near_edge(on_floor));
            let along = self.scale(u);
            let stand = |sprite: &mut Sprite, foot: Point| {
                sprite.paste(post, foot.by(-post.width() / 2, -post.height()));
            };
            if self.cell.runs_across {
                let sunk = self.scale(2);
                stand(&mut self.tiles.body, Point::new(along, far + sunk));
                stand(&mut self.tiles.front, Point::new(along, near + sunk));
            } else {
                let foot = along + self.scale(4);
                let (west, east) = (far - self.scale(3), near + self.scale(2));
                stand(&mut self.tiles.body, Point::new(west, foot));
                stand(&mut self.tiles.body, Point::new(east, foot));
            }
        }
    }
}
