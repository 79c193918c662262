//! Which pixels an object covers, for the lints that look for hidden art.

use std::sync::Arc;

use kit::Mask;
use runtime::{Cell, Rect};

use crate::placed::piece::{Piece, PlacedPiece};
use crate::render::joining::JoiningProps;
use crate::render::renderer::Renderer;
use crate::render::tiled_sprite::TiledSprite;

/// The pixels of `cells` on which a building or a prop is opaque.
pub(super) fn opaque_pixels(
    placed: &PlacedPiece,
    cells: Rect,
    renderer: &Renderer,
    joining: &JoiningProps,
) -> Mask {
    let tile_size = renderer.kit.art.tile;
    let mut covered = Mask::empty(cells.size() * tile_size);
    let Some((sprite, origin)) = sprite_and_origin(placed, renderer, joining) else {
        return covered;
    };
    for (offset, tile) in &sprite.body {
        let cell = origin + *offset;
        if cells.has(cell) {
            let opaque = Mask::from_grid(tile.animation().first_frame(), |pixel| pixel.is_opaque());
            covered.add(&opaque, (cell - cells.corner()) * tile_size);
        }
    }
    covered
}

/// The cells that a building or a prop is drawn on. `None` if there are none.
pub(super) fn drawn_cells(
    placed: &PlacedPiece,
    renderer: &Renderer,
    joining: &JoiningProps,
) -> Option<Rect> {
    let (sprite, origin) = sprite_and_origin(placed, renderer, joining)?;
    let cells = sprite
        .body
        .iter()
        .map(|(offset, _)| Rect::of(origin + *offset));
    cells.reduce(Rect::union)
}

/// An object's picture, and the cell that its offsets count from.
fn sprite_and_origin(
    placed: &PlacedPiece,
    renderer: &Renderer,
    joining: &JoiningProps,
) -> Option<(Arc<TiledSprite>, Cell)> {
    match placed.piece {
        Piece::Building {
            ref design,
            block,
            origin,
        } => Some((
            renderer.building(design)[usize::from(block)].clone(),
            origin,
        )),
        Piece::Prop { prop, color } => {
            let origin = placed.footprint.corner();
            // The prop is drawn as if every neighbour that it can join were there.
            let key = joining.prop_key(prop, color, placed, &|_| true)?;
            Some((renderer.prop(&key), origin))
        }
        Piece::Fitting { .. } | Piece::Bridge(_) | Piece::Entity => None,
    }
}
