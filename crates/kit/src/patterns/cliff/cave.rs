//! The picture of a cave mouth, which is drawn over the face of its cliff.

use runtime::{Point, Size};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ramp;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// How far a cave's picture reaches below the foot of the face, over the crags that stand out there.
const APRON: i32 = 4;

/// The largest picture for a mouth of one cell: that cell and one on each side, for `rows` rows.
pub(crate) fn largest_cave(rows: i32) -> Size {
    Size::new(3 * PATTERN_TILE, rows * PATTERN_TILE + APRON)
}

/// The picture for a mouth of `cells` cells, with a cell to spare on each side and one above.
/// `picture` is that of one cell, and its middle repeats.
pub(crate) fn widened(picture: &Sprite, cells: i32) -> Sprite {
    let width = picture.width() + (cells - 1) * PATTERN_TILE;
    let wide = picture.stretched(width, (picture.width() - PATTERN_TILE) / 2);
    let mut framed = Sprite::new(Size::new(cells + 2, 3) * PATTERN_TILE);
    let bottom = 2 * PATTERN_TILE + APRON;
    let corner = Point::new((framed.width() - width) / 2, bottom - wide.height());
    framed.paste(&wide, corner);
    framed
}

/// The mouth of a cliff that has no picture for one: a dark arch in the ramp of its outlines.
pub(crate) fn plain_arch(rim: Ramp, rows: i32) -> Sprite {
    /// How far each of the arch's top lines is set in.
    const SHOULDER: [i32; 3] = [3, 2, 1];
    let size = Size::new(PATTERN_TILE + 6, rows * 12 + 2 + APRON);
    Sprite::from_fn(size, |point| {
        let inset = SHOULDER.get(point.y as usize).copied().unwrap_or(0);
        let from_side = point.x.min(size.x - 1 - point.x) - inset;
        let above_foot = size.y - APRON - point.y;
        if from_side < 0 || above_foot <= 0 {
            Pixel::default()
        } else if from_side == 0 || point.y == 0 {
            rim.stop(3).into()
        } else if from_side == 1 || point.y == 1 || above_foot <= 2 {
            rim.stop(1).into()
        } else {
            rim.stop(0).into()
        }
    })
}

/// A mouth of `cells` cells behind a waterfall, framed as by [`widened`]. It has no jambs, and is clear
/// where strands of the fall run down in front of it.
pub(crate) fn behind_fall(dark: Pixel, rows: i32, cells: i32) -> Sprite {
    /// How many lines of each column of a tile the water hides, from the top of the arch.
    const STRANDS: [i32; PATTERN_TILE as usize] = [1, 0, 0, 3, 7, 4, 0, 0, 1, 1, 5, 32, 8, 1, 0, 2];
    /// How far each of the arch's outermost columns starts below its top.
    const SHOULDER: [i32; 4] = [7, 4, 2, 1];
    let foot = 2 * PATTERN_TILE;
    let top = foot - rows * 11 - 2;
    Sprite::from_fn(Size::new(cells + 2, 3) * PATTERN_TILE, |point| {
        let x = point.x - PATTERN_TILE;
        let Ok(from_side) = usize::try_from(x.min(cells * PATTERN_TILE - 1 - x)) else {
            return Pixel::default();
        };
        let strand = STRANDS[(x % PATTERN_TILE) as usize] * rows / 2;
        let start = top + strand.max(SHOULDER.get(from_side).copied().unwrap_or(0));
        if (start..foot).contains(&point.y) {
            dark
        } else {
            Pixel::default()
        }
    })
}
