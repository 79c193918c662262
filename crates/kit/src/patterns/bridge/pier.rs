//! A pier of any shape: planks on a beam, with piles under its south edge and posts round it.
//!
//! The cell is drawn with its eight neighbours round it, and then cut out. Posts and piles stand on the
//! corners of cells, so the neighbours decide all that reaches the cell.

use runtime::{Cell, Point, Rect, Side, Size};

use super::key::{BridgeTiles, PierCell};
use super::supports::{shortened, stand_pile, without_foam};
use crate::art::bridge::BridgeArt;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far the planks reach onto land, to cover a bank, the surf or a quay's coping.
const ONTO_LAND: i32 = 5;
/// How far above the south edge of its cells the planks end, and the beam begins.
const BEAM_TOP: i32 = 2;
const BEAM_HEIGHT: i32 = 4;
/// How far below that edge the piles meet the water.
const WATERLINE: i32 = 12;
const SHADOW_WIDTH: i32 = 5;

struct Pier<'a> {
    art: &'a BridgeArt,
    around: &'a [PierCell; 9],
    /// The place of the top left neighbour within the patterns.
    phase: Cell,
    tile: i32,
}

pub(super) fn draw(
    art: &BridgeArt,
    around: &[PierCell; 9],
    phase: Cell,
    tile: i32,
) -> BridgeTiles<Sprite> {
    let pier = Pier {
        art,
        around,
        phase: phase.by(-1, -1),
        tile,
    };
    let middle = Rect::new(tile, tile, tile, tile);
    BridgeTiles {
        shadow: pier.draw_shadow().crop(middle),
        body: pier.draw_body().crop(middle),
        front: Sprite::new(middle.size()),
    }
}

fn is_pier(cell: PierCell) -> bool {
    matches!(cell, PierCell::Raised | PierCell::Lying)
}

fn is_below(cell: PierCell) -> bool {
    matches!(cell, PierCell::Way | PierCell::Water | PierCell::Gap)
}

impl Pier<'_> {
    fn draw_body(&self) -> Sprite {
        let top = self.top();
        let beam = self.beam(&top);
        let origin = self.phase * -self.tile;

        let mut sprite = Sprite::new(self.size());
        top.for_each_pixel(|point| sprite[point] = self.art.floor.wrapped(point - origin));
        beam.for_each_pixel(|point| {
            let row = (point.y + self.scale(BEAM_TOP)) % self.tile;
            sprite[point] = match &self.art.face {
                Some(face) => face.wrapped(Point::new(point.x - origin.x, row)),
                None => self.art.floor.wrapped(point - origin).darkened(2),
            };
        });
        sprite.outline();

        let mut piles = Sprite::new(self.size());
        for corner in Rect::new(1, 1, 2, 2).cells() {
            self.add_pile(&mut piles, corner);
            self.add_post(&mut sprite, corner);
        }
        piles.paste(&sprite, Point::default());
        piles
    }

    /// The pier from above: its cells, the tongues that reach onto land, and a pixel for its outline.
    fn top(&self) -> Mask {
        let mut top = self.area(is_pier);
        let raised = self.area(|cell| cell == PierCell::Raised);
        let land = self.area(|cell| cell == PierCell::Land);
        for side in Side::ALL {
            let reach = side.offset() * self.scale(ONTO_LAND);
            top.add(&(&raised.swept(reach.x, reach.y) & &land), Point::default());
        }
        top.grown_square(self.scale(1))
    }

    /// The rows round each south edge of `top` that has a drop below it, or just beside it.
    fn beam(&self, top: &Mask) -> Mask {
        let reach = self.scale(ONTO_LAND + 1);
        let drop = self.area(is_below).swept(reach, 0).swept(-reach, 0);
        let above = self.scale(BEAM_TOP);
        Mask::from_fn(self.size(), |point| {
            let row = (point.y + above) % self.tile;
            let edge = point.by(0, above - row);
            row < self.scale(BEAM_HEIGHT)
                && drop.has(edge)
                && top.has(edge.by(0, -above - 1))
                && !top.has(edge.by(0, self.scale(1)))
        })
    }

    fn draw_shadow(&self) -> Sprite {
        let cells = self.area(is_pier);
        let long = cells.swept(0, self.scale(WATERLINE - 1));
        let long = &long.swept(self.scale(SHADOW_WIDTH + 1), 0) & &self.area(is_below);
        let short = self.top().swept(self.scale(1), self.scale(2));
        let mut sprite = Sprite::new(self.size());
        sprite.fill_masked(&(&long | &short), Ink::SHADOW);
        sprite
    }

    /// `corner` is the top left corner of a cell.
    fn add_pile(&self, sprite: &mut Sprite, corner: Cell) {
        let Some(pile) = &self.art.pile else {
            return;
        };
        let [north_west, north_east, south_west, south_east] = self.cells_at(corner);
        let takes_pile = |cell| matches!(cell, PierCell::Water | PierCell::Gap);
        let is_west = is_pier(north_west) && takes_pile(south_west);
        let is_east = is_pier(north_east) && takes_pile(south_east);
        if !(is_west || is_east) || is_pier(south_west) || is_pier(south_east) {
            return;
        }
        let inward = i32::from(is_east) - i32::from(is_west);
        let top = (corner * self.tile).by(inward * self.scale(2), 0);
        let foot = top.y + self.scale(WATERLINE);
        if [south_west, south_east].contains(&PierCell::Water) {
            stand_pile(sprite, pile, top, foot);
        } else {
            stand_pile(sprite, &without_foam(pile, self.tile), top, foot);
        }
    }

    /// A post stands on each outer corner that is over a drop, and on every second corner between.
    fn add_post(&self, sprite: &mut Sprite, corner: Cell) {
        let Some(post) = &self.art.post else {
            return;
        };
        let cells = self.cells_at(corner);
        if cells.contains(&PierCell::Land) || !cells.into_iter().any(is_below) {
            return;
        }
        let [north_west, north_east, south_west, south_east] =
            cells.map(|cell| i32::from(is_pier(cell)));
        let inward = Point::new(
            (north_east + south_east - north_west - south_west).signum(),
            (south_west + south_east - north_west - north_east).signum(),
        );
        let place = corner + self.phase;
        let has_post = match north_west + north_east + south_west + south_east {
            1 => true,
            2 if inward.x != 0 => place.y % 2 == 0,
            2 if inward.y != 0 => place.x % 2 == 0,
            _ => false,
        };
        if has_post {
            let post = &shortened(post, self.tile);
            let sideways = if inward.y == 0 { -1 } else { 1 };
            let foot = (corner * self.tile).by(self.scale(inward.x * sideways), self.scale(2));
            let top_left = foot.by(-post.width() / 2, -post.height());
            sprite.paste_with_shadow(post, top_left, Point::new(self.scale(2), self.scale(1)));
        }
    }

    /// The four cells round the top left corner of a cell, in reading order.
    fn cells_at(&self, corner: Cell) -> [PierCell; 4] {
        let first = (corner.x - 1 + 3 * (corner.y - 1)) as usize;
        [first, first + 1, first + 3, first + 4].map(|index| self.around[index])
    }

    /// The pixels of the cells that are `wanted`.
    fn area(&self, wanted: impl Fn(PierCell) -> bool) -> Mask {
        let cells = Rect::new(0, 0, 3, 3).cells().zip(self.around);
        let rects = cells
            .filter(|(_, kind)| wanted(**kind))
            .map(|(cell, _)| Rect::at(cell * self.tile, Size::new(self.tile, self.tile)));
        Mask::from_rects(self.size(), rects)
    }

    fn size(&self) -> Size {
        Size::new(3, 3) * self.tile
    }

    fn scale(&self, pixels: i32) -> i32 {
        pixels.signum() * (pixels.abs() * self.tile / PATTERN_TILE).max(1)
    }
}
