//! Drawing a wing: a part of a building that stands out from the front, under a gable of its own.
//!
//! The constants are in pixels of a 16-pixel tile.

use kit::{Ink, Mask, PATTERN_TILE, Sprite};
use runtime::{Point, Size};

use super::blueprint::Blueprint;
use super::front::draw_front;
use super::picture::Picture;
use super::surfaces::Surface;
use super::walls::draw_walls;
use crate::placed::design::Block;
use crate::placed::gables::GABLE_OVERHANG;

/// How far a gable's peak stays below the top of the main roof.
const PEAK_CLEARANCE: i32 = 20;
/// How much higher than an attic window a gable must be to have one.
const ATTIC_WINDOW_MARGIN: i32 = 10;
/// How far east a wing's shadow falls on the main block.
const SHADOW_WIDTH: i32 = 5;

pub(super) fn draw_wing(picture: &mut Picture, blueprint: &Blueprint, wing: Block) {
    let Blueprint {
        art,
        roof,
        composition,
        ..
    } = blueprint;
    let rise = gable_rise(blueprint, wing);
    let cells = Size::new(wing.width, wing.depth);
    let bargeboard = blueprint.wall_of(1).bargeboard;
    let gable = roof.draw_wing(cells, rise, bargeboard, blueprint.roof_color(), art.tile);
    let overhang = if roof.is_nine_slice() {
        0
    } else {
        art.scale(GABLE_OVERHANG)
    };
    let attic_height = gable.height() - overhang;
    let eave = blueprint.storey_top(wing, composition.storeys - 1);
    let corner = Point::new(wing.first_bay * art.tile, eave - attic_height);
    let wall = draw_wall(blueprint, wing, &gable, attic_height, rise);

    let mut body = Mask::empty(picture.sprite.size());
    body.add(&wall.silhouette(), corner);
    body.add(&gable.silhouette(), corner);
    if !blueprint.wall.is_nine_slice() && !roof.is_nine_slice() {
        let shadow = &body.swept(art.scale(SHADOW_WIDTH), 0) | &body.grown();
        picture
            .sprite
            .change_masked(&(&shadow - &body), |pixel| pixel.darkened(1));
    }
    picture.sprite.paste(&wall, corner);
    picture.surfaces.add(Surface::Wall, &wall, corner);
    picture.roofs = &picture.roofs - &body;
    draw_front(picture, blueprint, wing);
    let surface = if roof.is_nine_slice() {
        Surface::Slope
    } else {
        Surface::WingRoof
    };
    picture.add_roof(surface, &gable, corner);
}

/// The height of a wing's gable, in pixels of a 16-pixel tile. The gable slopes at 45 degrees, or less
/// if it has to in order to stay below the main ridge.
fn gable_rise(blueprint: &Blueprint, wing: Block) -> i32 {
    let roof_height = blueprint.roof_rows() * PATTERN_TILE;
    let highest = (roof_height - PEAK_CLEARANCE).max(roof_height / 2);
    (wing.width * PATTERN_TILE / 2).min(highest)
}

/// A wing's wall, cut to the shape of its gable.
fn draw_wall(
    blueprint: &Blueprint,
    wing: Block,
    gable: &Sprite,
    attic_height: i32,
    rise: i32,
) -> Sprite {
    let art = blueprint.art;
    let mut wall = draw_walls(blueprint, wing, attic_height);
    let gable_and_sky = gable.silhouette().swept(0, -gable.height());
    wall.fill_masked(&gable_and_sky.crop(wall.bounds()), Ink::CLEAR);
    if let Some(ornament) = gable_ornament(blueprint, wing, rise) {
        let corner = Point::new(
            (wall.width() - ornament.width()) / 2,
            attic_height - art.scale(rise) / 3 - ornament.height() / 2,
        );
        wall.paste_with_shadow(&ornament, corner, blueprint.window_shadow());
    }
    if !blueprint.wall.is_nine_slice() {
        wall.outline();
    }
    wall
}

/// The ornament on a wing's gable: a trim of the roof that has a picture for gables, or else an attic
/// window if one fits.
fn gable_ornament(blueprint: &Blueprint, wing: Block, rise: i32) -> Option<Sprite> {
    if let Some((_, sprite)) = blueprint.gable_trim(wing) {
        return Some(sprite);
    }
    let art = blueprint.art;
    let window = &art.windows[blueprint.wall_of(1).windows.attic?];
    if window.height() + art.scale(ATTIC_WINDOW_MARGIN) > art.scale(rise) {
        return None;
    }
    Some(Sprite::clone(window))
}
