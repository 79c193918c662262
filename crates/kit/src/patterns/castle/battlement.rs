//! The top of a square building that has a battlement: a paved walk, or a roof, inside a parapet.

use runtime::{Point, Rect, Size};

use crate::art::wall::WallArt;
use crate::patterns::castle::masonry::{Masonry, textured};
use crate::patterns::castle::parapet::{BAND_HEIGHT, CORBELS_HEIGHT, MERLON_HEIGHT, Parapet};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// The rows of the plan that belong to the front parapet.
const FRONT_ROWS: i32 = 3;

/// The top of a building in two pictures of one size, between which a roof may be drawn.
pub struct Battlement {
    /// The walk, and the parapet at its back and sides.
    pub back: Sprite,
    /// The front parapet and its corbels, which hang down over the wall.
    pub front: Sprite,
}

impl Battlement {
    /// `size` reaches from the top of the back merlons to that of the wall, in pixels of a pattern tile.
    pub fn draw(wall: &WallArt, paving: Option<&Sprite>, size: Size, tile: i32) -> Self {
        let size = size.by(0, CORBELS_HEIGHT - BAND_HEIGHT);
        let south = size.y - CORBELS_HEIGHT;
        let north = MERLON_HEIGHT + 1;
        let masonry = Masonry::of(wall);
        let parapet = Parapet {
            plan: Mask::from_rects(size, [Rect::new(0, north, size.x, south - north)]),
            cell_top: south,
            masonry,
        };
        let mut back = Sprite::new(size);
        parapet.draw_walk(&mut back);
        parapet.draw_rim(&mut back, 0..south - FRONT_ROWS);
        let mut front = Sprite::new(size);
        parapet.draw_rim(&mut front, south - FRONT_ROWS..south);
        let plain = masonry.plain_paving();
        Self {
            back: textured(back, tile, paving.unwrap_or(&plain), Point::default()),
            front: front.scaled(PATTERN_TILE, tile),
        }
    }
}
