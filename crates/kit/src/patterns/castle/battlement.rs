//! The top of a square building that has a battlement: a paved walk, or a roof, inside a parapet.

use runtime::{Point, Rect, Size};

use crate::art::wall::WallArt;
use crate::patterns::castle::masonry::{Masonry, textured};
use crate::patterns::castle::parapet::{BAND_HEIGHT, CORBELS_HEIGHT, MERLON_HEIGHT, Parapet};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;
use crate::pixels::sprite::Sprite;

/// How far above the top of the wall the eave of a roof inside the parapet lies.
pub const BATTLEMENT_EAVE: i32 = 10;
/// The rows of the plan that belong to the front parapet.
const FRONT_ROWS: i32 = 3;

/// The top of a building, `cells` large, and under that the corbels, which hang over the wall.
/// `roof` stands in the middle of the walk.
pub fn draw_battlement(
    wall: &WallArt,
    paving: Option<&Sprite>,
    roof: Option<&Sprite>,
    cells: Size,
    tile: i32,
) -> Sprite {
    let size = (cells * PATTERN_TILE).by(0, CORBELS_HEIGHT - BAND_HEIGHT);
    let front = size.y - CORBELS_HEIGHT;
    let back = MERLON_HEIGHT + 1;
    let masonry = Masonry::of(wall);
    let parapet = Parapet {
        plan: Mask::from_rects(size, [Rect::new(0, back, size.x, front - back)]),
        cell_top: front,
        masonry,
    };
    let mut pattern = Sprite::new(size);
    parapet.draw_walk(&mut pattern);
    parapet.draw_rim(&mut pattern, 0..front);
    let plain = masonry.plain_paving();
    let paving = paving.unwrap_or(&plain);
    let mut top = textured(pattern, tile, paving, Point::default());

    if let Some(roof) = roof {
        let eave = cells.y * tile - BATTLEMENT_EAVE * tile / PATTERN_TILE;
        let corner = Point::new((top.width() - roof.width()) / 2, eave - roof.height());
        top.paste_with_shadow(roof, corner, Point::new(3, 3) * (tile / 8));
        let mut merlons = Sprite::new(size);
        parapet.draw_rim(&mut merlons, front - FRONT_ROWS..front);
        let mut merlons = merlons.scaled(PATTERN_TILE, tile);
        let corbels = Rect::new(0, cells.y * tile, top.width(), top.height());
        merlons.fill(corbels.clipped(top.bounds()), Default::default());
        top.paste(&merlons, Point::default());
    }
    top
}
