//! The shapes of shadows, which fall right and a little down.
//!
//! Lengths are in pixels of a 16-pixel tile, and are scaled to the kit's tile size.

use kit::{Art, Ink, Mask, Shadow, Sprite};
use runtime::{Point, Rect, Size};
use world::Shape;

/// How far past a picture's right and bottom its shadow may reach.
const REACH: i32 = 8;
/// The least height of the part of a picture that stands on the ground.
const FOOT_HEIGHT: i32 = 8;
/// How far down its roof a building starts to cast its long shadow.
const RIDGE_HEIGHT: i32 = 20;

/// The shadow of `sprite`. `corner` is the sprite's top left, in pixels from the top left of its
/// footprint, and `footprint_rows` is the footprint's height in cells.
pub(crate) fn draw_shadow(
    art: &Art,
    sprite: &Sprite,
    kind: Shadow,
    corner: Point,
    footprint_rows: i32,
) -> Mask {
    let size = sprite.size() + art.scale_point(REACH, REACH);
    let body = sprite.silhouette().crop(Rect::at(Point::default(), size));
    let mut shadow = match kind {
        Shadow::None => Mask::empty(size),
        Shadow::Drop => body.moved(art.scale(1), art.scale(1)),
        Shadow::Raised => body.moved(art.scale(3), art.scale(6)),
        Shadow::Base => base_shadow(art, sprite, &body, footprint_rows),
        Shadow::Side => {
            let sliver = body.moved(art.scale(2), art.scale(1));
            &base_shadow(art, sprite, &body, footprint_rows) | &sliver
        }
        Shadow::Long => {
            let below_ridge = rows_from(&body, art.scale(RIDGE_HEIGHT) - corner.y);
            below_ridge.swept(art.scale(7), art.scale(4))
        }
        Shadow::Oval => oval_shadow(art, sprite, size),
    };
    // An artist may draw a shadow into the art itself.
    let drawn = Mask::from_grid(sprite, |pixel| pixel.ink == Ink::SHADOW);
    shadow.add(&drawn, Point::default());
    shadow
}

/// The shadow of only the part of a picture that stands on the ground.
fn base_shadow(art: &Art, sprite: &Sprite, body: &Mask, footprint_rows: i32) -> Mask {
    let least_height = art.scale(FOOT_HEIGHT);
    let foot_height = (footprint_rows * art.tile - least_height)
        .max(least_height)
        .max(sprite.width() / 3);
    let foot = rows_from(body, sprite.height() - foot_height);
    let step = art.scale(2);
    foot.swept(step, step).swept(step, 0)
}

/// A flat ellipse at the foot of a picture, on a mask of `size`.
fn oval_shadow(art: &Art, sprite: &Sprite, size: Size) -> Mask {
    let oval_size = Size::new(sprite.width() - art.scale(2), sprite.width() * 7 / 16);
    let corner = art.scale_point(3, 3).by(0, sprite.height() - oval_size.y);
    let oval = Shape::Ellipse(Rect::at(corner, oval_size));
    Mask::from_rects(size, oval.rects(Rect::at(Point::default(), size)))
}

/// A mask without its rows above `top`.
fn rows_from(mask: &Mask, top: i32) -> Mask {
    let top = top.max(0);
    mask.moved(0, -top).moved(0, top)
}
