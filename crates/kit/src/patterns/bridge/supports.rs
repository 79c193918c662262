//! What holds a bridge up: arches of stone, and piles with braces.
//!
//! Lengths are in the pixels of a pattern tile. Heights are counted up from the waterline.

use runtime::{Point, Rect};

use super::key::Arch;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::sprite::Sprite;

/// Half of the width of the masonry between two arches.
const HALF_PIER: i32 = 4;
/// A wider arch is level in the middle, so that its tiles repeat.
const GREATEST_RADIUS: i32 = 28;
/// The depth of the ring of stones round an arch.
const RING: i32 = 4;

/// How many of a pile's last rows are the foam round it.
const FOAM: i32 = 2;
/// How many rows a short post keeps of its head, and of its foot.
const POST_HEAD: i32 = 6;
const POST_FOOT: i32 = 3;

/// What a pixel of a bridge's wall shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Masonry {
    Wall,
    /// The dark line round the ring.
    Outline,
    /// A stone of the ring, or a joint, as a stop of its ramp.
    Ring(i32),
    /// The underside of the arch.
    Soffit,
    Opening,
}

/// The shape of one arch.
pub(super) struct Vault {
    left: i32,
    right: i32,
    radius: i32,
    height: i32,
}

impl Vault {
    /// `headroom` is the height of the bridge's floor over the arch's middle.
    pub(super) fn new(arch: Arch, headroom: i32) -> Self {
        let left = arch.start * PATTERN_TILE + HALF_PIER;
        let right = arch.end * PATTERN_TILE - HALF_PIER;
        let radius = ((right - left) / 2).min(GREATEST_RADIUS);
        Self {
            left,
            right,
            radius,
            height: (headroom - RING - 2).min(radius + 3),
        }
    }

    pub(super) fn masonry(&self, x: i32, height: i32) -> Masonry {
        if self.holds(x, height, 0) {
            // The sun shines in from the left, under the far end of the arch.
            if self.holds(x - 2, height + 4, 0) && self.holds(x + 1, height + 1, 0) {
                Masonry::Opening
            } else {
                Masonry::Soffit
            }
        } else if self.holds(x, height, RING) {
            let stone = self.stone(x, height);
            if stone != self.stone(x - 1, height) {
                Masonry::Ring(2)
            } else {
                Masonry::Ring(4 - stone.rem_euclid(2))
            }
        } else if self.holds(x, height, RING + 1) {
            Masonry::Outline
        } else {
            Masonry::Wall
        }
    }

    /// How far a pixel's middle is past the level part, in half pixels. It is negative on the left.
    fn past_crown(&self, x: i32) -> i32 {
        let middle = 2 * x + 1;
        middle
            - middle.clamp(
                2 * (self.left + self.radius),
                2 * (self.right - self.radius),
            )
    }

    /// Whether a pixel is inside the opening, when that is `grown` by so many pixels.
    fn holds(&self, x: i32, height: i32, grown: i32) -> bool {
        let wide = 2 * (self.radius + grown);
        let tall = 2 * (self.height + grown);
        let squared = |length: i32| i64::from(length).pow(2);
        squared(self.past_crown(x) * tall) + squared((2 * height + 1) * wide)
            <= squared(wide * tall)
    }

    /// Which stone of the ring a pixel is on, counted from the keystone.
    fn stone(&self, x: i32, height: i32) -> i32 {
        let sideways = self.past_crown(x) * (self.height + 2);
        if sideways == 0 {
            return x.div_euclid(8) % 2 * 2;
        }
        let upward = (2 * height.max(0) + 1) * (self.radius + 2);
        let per_side = (self.radius + self.height) / 7;
        let whole = sideways.abs() + upward;
        sideways.signum() * ((2 * per_side * sideways.abs() + whole) / (2 * whole))
    }
}

/// Draws a pile from `top`, which is the middle of its upper end, down to the row `waterline`.
pub(super) fn stand_pile(sprite: &mut Sprite, pile: &Sprite, top: Point, waterline: i32) {
    let foot = Point::new(top.x - pile.width() / 2, waterline - pile.height());
    let shaft = Rect::new(foot.x, top.y, pile.width(), (foot.y - top.y).max(0));
    let top_row = pile.crop(Rect::new(0, 0, pile.width(), 1));
    sprite.fill_with_texture(shaft, &top_row, foot);
    sprite.paste(pile, foot);
}

/// A pile as it stands on dry ground.
pub(super) fn without_foam(pile: &Sprite, tile: i32) -> Sprite {
    let height = (pile.height() - FOAM * tile / PATTERN_TILE).max(1);
    pile.crop(Rect::new(0, 0, pile.width(), height))
}

/// A post with its middle cut out, for where it holds no rail up.
pub(super) fn shortened(post: &Sprite, tile: i32) -> Sprite {
    let [head, foot] = [POST_HEAD, POST_FOOT].map(|rows| rows * tile / PATTERN_TILE);
    let cut = (post.height() - head - foot).max(0);
    Sprite::from_fn(post.size().by(0, -cut), |point| {
        post[point.by(0, if point.y < head { 0 } else { cut })]
    })
}

/// The stop of a pixel of the brace that leans out from a pile. `out` is its distance from the pile.
pub(super) fn brace_stop(out: i32, height: i32) -> Option<i32> {
    const FOOT: i32 = 4;
    let stop = height - FOOT - out;
    if (0..3).contains(&stop) {
        Some(stop)
    } else {
        None
    }
}
