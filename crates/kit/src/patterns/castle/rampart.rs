//! One cell of a castle wall, drawn by which of its neighbours it joins.
//!
//! The sides of the wall are *battered*: they lean out toward the foot. That shows them on a wall
//! that runs north to south, which would otherwise be only a strip of its top.

use runtime::{Point, Rect, Side, Size};

use crate::art::wall::WallArt;
use crate::catalog::ids::WallId;
use crate::patterns::castle::masonry::{Masonry, shaded, textured};
use crate::patterns::castle::parapet::{BAND_HEIGHT, Parapet};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ink;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;
use crate::sheet::neighborhood::Neighborhood;

const CELL: i32 = PATTERN_TILE;
/// The height of the face.
const HEIGHT: i32 = 2 * CELL;
/// How far inside its cell the foot stands, so that a tower in the same row stands out from it.
const SETBACK: i32 = 4;
/// How far the wall runs on behind a building that it meets.
const TUCK: i32 = CELL / 2;
/// How far the sides lean out, and how many rows they fall for each column of that.
const BATTER: i32 = 4;
const BATTER_FALL: i32 = 7;
/// How far the shadow falls, and how much further that of a merlon.
const SHADOW: Point = Point::new(12, 6);
const MERLON_SHADOW: i32 = 3;
/// How much of the wall lies in the shadow of a building at its west end.
const BUILDING_SHADOW: i32 = 5;

/// The cell that the wall stands on, in the cells of its picture.
pub const RAMPART_CELL: Point = Point::new(1, 4);
/// How many rows of cells it rises above that one.
pub const RAMPART_RISE: i32 = 3;
const PICTURE: Size = Size::new(3 * CELL, 6 * CELL);
/// The cell's part of the wall's top, and the row below its foot.
const TOP: Rect = Rect::new(CELL, FOOT - HEIGHT - CELL, CELL, CELL);
const FOOT: i32 = (RAMPART_CELL.y + 1) * CELL - SETBACK;

/// All that the picture of one cell depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RampartCell {
    pub wall: WallId,
    /// The neighbours that the wall goes on in, buildings included.
    pub neighborhood: Neighborhood,
    /// By [`Side`], whether it runs into a building there.
    pub meets: [bool; 4],
    /// Where the cell lies in the repeat of the face and of the paving.
    pub phase: Point,
}

impl RampartCell {
    /// After how many cells a wall's pictures repeat.
    pub fn period(wall: &WallArt, paving: &Sprite, tile: i32) -> Size {
        let paving = paving.period(tile);
        let face = wall.bare_face().period(tile);
        Size::new(num_integer::lcm(face.x, paving.x), paving.y)
    }

    /// The picture, and its shadow on the ground.
    pub fn draw(self, wall: &WallArt, paving: &Sprite, tile: i32) -> (Sprite, Mask) {
        let masonry = Masonry::of(wall);
        let neighbors = Point::AROUND.into_iter().chain([Point::default()]);
        let joined = neighbors.filter(|offset| self.neighborhood.joins(*offset));
        let parts = joined.map(|offset| TOP.moved(offset * CELL));
        let own = self.own_top();
        let parapet = Parapet {
            plan: Mask::from_rects(PICTURE, parts.chain([own, self.beyond(own)])),
            cell_top: TOP.y,
            masonry,
        };
        let origin = (RAMPART_CELL - self.phase) * tile;
        let foot = Point::new(origin.x, FOOT * tile / CELL);
        let face = wall.face_on_plinth(HEIGHT * tile / CELL);
        let mut sprite = textured(self.draw_body(own, masonry), tile, &face, foot);
        let top = textured(self.draw_top(own, &parapet), tile, paving, origin);
        sprite.paste(&top, Point::default());
        if self.meets[Side::West as usize] {
            let reach = (TOP.x + BUILDING_SHADOW) * tile / CELL;
            let shade = Mask::from_rects(sprite.size(), [Rect::new(0, 0, reach, sprite.height())]);
            sprite.change_masked(&shade, |pixel| shaded(pixel, -1));
        }

        let mut shadow = Sprite::new(PICTURE);
        shadow.fill_masked(&self.shadow(own, &parapet), Ink::SHADOW);
        let shadow = shadow.scaled(CELL, tile);
        (sprite, Mask::from_grid(&shadow, |pixel| !pixel.is_clear()))
    }

    fn joins(self, side: Side) -> bool {
        self.neighborhood.joins_side(side)
    }

    /// The part of the top that this cell draws: its own, and what runs on behind a building.
    fn own_top(self) -> Rect {
        let mut top = TOP;
        if self.meets[Side::West as usize] {
            top = top.union(TOP.moved(Point::new(-TUCK, 0)));
        }
        if self.meets[Side::East as usize] {
            top = top.union(TOP.moved(Point::new(TUCK, 0)));
        }
        if self.meets[Side::South as usize] {
            top.h = FOOT + SETBACK + TUCK - top.y;
        }
        top
    }

    /// The plan of a wall that runs south into a building, which has no end.
    fn beyond(self, own: Rect) -> Rect {
        if !self.meets[Side::South as usize] {
            return own;
        }
        let joins = |x| {
            let column = [Point::new(x, 0), Point::new(x, 1)];
            i32::from(column.iter().all(|offset| self.neighborhood.joins(*offset)))
        };
        let width = (1 + joins(-1) + joins(1)) * CELL;
        Rect::new(TOP.x - joins(-1) * CELL, TOP.bottom(), width, PICTURE.y)
    }

    fn draw_top(self, own: Rect, parapet: &Parapet) -> Sprite {
        let mut top = Sprite::new(PICTURE);
        parapet.draw_walk(&mut top);
        let own_rows = Mask::from_rects(PICTURE, [own]);
        top.fill_masked(&own_rows.inverse(), Ink::CLEAR);
        if self.meets[Side::North as usize] {
            top.lighten(own.rim(Side::North, 3), -1);
            top.fill(own.rim(Side::North, 1), parapet.masonry.side(0).into());
        }
        parapet.draw_rim(&mut top, own.y..own.bottom());
        let columns = Mask::from_rects(PICTURE, [Rect::new(own.x, 0, own.w, PICTURE.y)]);
        top.fill_masked(&columns.inverse(), Ink::CLEAR);
        top
    }

    /// The south face, as [`Ink::TEXTURE`], and the two sides.
    fn draw_body(self, own: Rect, masonry: Masonry) -> Sprite {
        let mut body = Sprite::new(PICTURE);
        let has_face = !self.joins(Side::South);
        if has_face {
            let face = Rect::new(own.x, own.bottom(), own.w, HEIGHT);
            body.fill(face, Ink::TEXTURE.into());
            body.fill(face.rim(Side::South, 1), masonry.side(0).into());
        }
        for (side, edge) in [(Side::West, own.x), (Side::East, own.right() - 1)] {
            if self.joins(side) {
                continue;
            }
            for out in 1..=BATTER {
                let x = edge + side.offset().x * out;
                let fall = BAND_HEIGHT + (out - 1) * BATTER_FALL;
                let outline = masonry.side(i32::from(side == Side::West));
                for y in own.y..own.bottom() {
                    let is_end = !self.joins(Side::North) && y < own.y + BATTER_FALL;
                    let ink = if out == BATTER || is_end {
                        outline
                    } else {
                        side_ink(side, out, y - TOP.y, masonry)
                    };
                    body.set(Point::new(x, y + fall), ink.into());
                }
                if has_face {
                    let top = own.bottom() + fall;
                    for y in top..FOOT {
                        let is_outline = y == FOOT - 1 || out == BATTER;
                        let ink = if is_outline { outline } else { Ink::TEXTURE };
                        body.set(Point::new(x, y), ink.into());
                    }
                }
            }
        }
        body
    }

    fn shadow(self, own: Rect, parapet: &Parapet) -> Mask {
        let ground = Rect::new(own.x, FOOT - CELL, own.w, CELL);
        let ground = Mask::from_rects(PICTURE, [ground]);
        let merlons = ground.filtered(|point| parapet.is_merlon_row(point.y));
        let teeth = merlons.moved(SHADOW.x, SHADOW.y).swept(MERLON_SHADOW, 0);
        &ground.swept(SHADOW.x, SHADOW.y) | &teeth
    }
}

/// A battered side is seen almost edge on, so each column of it is a course, and its joints are dots.
fn side_ink(side: Side, out: i32, along: i32, masonry: Masonry) -> Ink {
    let is_joint = (along + out * BATTER_FALL).rem_euclid(8) == 0;
    match side {
        Side::West => {
            masonry
                .lit(masonry.side(3 - i32::from(is_joint)).into(), 1)
                .ink
        }
        _ => masonry.side(1 - i32::from(is_joint)),
    }
}
