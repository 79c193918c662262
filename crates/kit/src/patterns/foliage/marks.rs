//! The small marks of a season on a tree: flowers on its crown, and leaves or petals round its foot.

use runtime::{Point, Size};

use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::ink::Ramp;
use crate::pixels::mask::Mask;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;

/// Rows of stops. A dot is clear.
type Mark = &'static [&'static str];

const SUNLIT_FLOWER: Mark = &[".4.", "443", ".3."];
const SHADED_FLOWER: Mark = &["33", "32"];
const FALLEN: [Mark; 5] = [
    &["43.", ".32"],
    &["43", ".2"],
    &[".33", "32."],
    &["32"],
    &["33", "22"],
];

/// Flowers stand so far apart, and every other row is moved by half of that.
const LATTICE: Point = Point::new(6, 4);
/// How far each flower in turn is from its place on the lattice. One in five is left out.
const JITTER: [Option<(i32, i32)>; 11] = [
    Some((0, 0)),
    Some((1, 1)),
    Some((0, 1)),
    None,
    Some((1, 0)),
    Some((0, 0)),
    Some((1, 1)),
    Some((1, 0)),
    None,
    Some((0, 1)),
    Some((1, 0)),
];
/// The stop of the leaves that are too dark to bear a flower, and of all darker ones.
const DEEP_SHADE: i32 = 1;

/// Steps across and down, in thousandths of an area, that cover it evenly however many are taken.
const SPREAD: Point = Point::new(755, 570);
/// How many places are tried for each fallen leaf.
const TRIES: i32 = 8;

fn draw_mark(mark: Mark, ramp: Ramp, tile: i32) -> Sprite {
    let size = Size::new(mark[0].len() as i32, mark.len() as i32);
    let sprite = Sprite::from_fn(size, |point| {
        match mark[point.y as usize].as_bytes()[point.x as usize] {
            b'.' => Pixel::default(),
            digit => ramp.stop(i32::from(digit - b'0')).into(),
        }
    });
    sprite.scaled(PATTERN_TILE, tile)
}

/// Draws flowers within the outline of `crown`, as bright as the leaves under them. `stop_at` gives that
/// brightness, from 0 to 4.
pub(super) fn draw_blossom(
    sprite: &mut Sprite,
    crown: &Mask,
    stop_at: impl Fn(Point) -> i32,
    ramp: Ramp,
    tile: i32,
) {
    let inside = crown - &crown.inverse().grown();
    let [sunlit, shaded] = [SUNLIT_FLOWER, SHADED_FLOWER].map(|mark| draw_mark(mark, ramp, tile));
    let mut flowers = Sprite::new(sprite.size());
    for row in 0..=sprite.height() * PATTERN_TILE / tile / LATTICE.y {
        for column in 0..=sprite.width() * PATTERN_TILE / tile / LATTICE.x {
            let Some((dx, dy)) = JITTER[(column + 4 * row) as usize % JITTER.len()] else {
                continue;
            };
            let x = 2 + column * LATTICE.x + row % 2 * LATTICE.x / 2 + dx;
            let y = 2 + row * LATTICE.y + dy;
            let middle = Point::new(x * tile / PATTERN_TILE, y * tile / PATTERN_TILE);
            if !inside.has(middle) || stop_at(middle) <= DEEP_SHADE {
                continue;
            }
            let is_sunlit = stop_at(middle) > DEEP_SHADE + 1;
            let flower = if is_sunlit { &sunlit } else { &shaded };
            flowers.paste(flower, middle.by(-flower.width() / 2, -flower.height() / 2));
        }
    }
    inside.for_each_pixel(|point| sprite[point] = flowers[point].over(sprite[point]));
}

/// Strews up to `count` leaves on the bare ground at the bottom of a picture. Each `seed` strews them another way.
pub(super) fn draw_fallen(sprite: &mut Sprite, count: i32, seed: i32, ramp: Ramp, tile: i32) {
    let marks = FALLEN.map(|mark| draw_mark(mark, ramp, tile));
    // The ground is seen at a slant.
    let depth = (sprite.width() / 4).min(sprite.height() / 4);
    let mut taken = sprite.silhouette().grown();
    let mut left = count;
    for step in seed * TRIES..(seed + count) * TRIES {
        let mark = &marks[left as usize % marks.len()];
        let room = Size::new(sprite.width(), depth) - mark.size();
        if left == 0 || room.x < 0 || room.y < 0 {
            return;
        }
        let corner = Point::new(
            step * SPREAD.x % 1000 * (room.x + 1) / 1000,
            sprite.height() - depth + step * SPREAD.y % 1000 * (room.y + 1) / 1000,
        );
        let mut place = Mask::empty(sprite.size());
        place.add(&mark.silhouette(), corner);
        if (&place & &taken).is_empty() {
            sprite.paste(mark, corner);
            taken = &taken | &place.grown();
            left -= 1;
        }
    }
}
