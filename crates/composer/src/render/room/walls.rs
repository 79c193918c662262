//! The tops and the shadows of a room's walls. A *wall top* is a wall as seen from above, and a *face* is
//! the side of a wall that faces the viewer.
//!
//! The constants are in pixels of a 16-pixel tile. `tile` is the size that the masks are drawn for.

use kit::{Mask, PATTERN_TILE, Ramp, Sprite};

pub const TOP_THICKNESS: i32 = 6;
/// How far a wall's shadow falls on the floor, and how far on another wall's face.
const SHADOW_ON_FLOOR: i32 = 5;
const SHADOW_ON_FACE: i32 = 3;

/// The pixels that the walls shade, with the light coming from the north-west.
pub fn wall_shadows(floor: &Mask, face: &Mask, tile: i32) -> Mask {
    let reach = SHADOW_ON_FLOOR * tile / PATTERN_TILE;
    let open_to_west = floor.moved(reach, 0);
    let open_to_north = floor.moved(0, reach);
    let open_to_north_west = floor.moved(reach, reach);
    let sunlit = &(&open_to_west & &open_to_north) & &open_to_north_west;
    let on_floor = floor - &sunlit;
    let on_face = face - &(floor | face).moved(SHADOW_ON_FACE * tile / PATTERN_TILE, 0);
    &on_floor | &on_face
}

/// Draws the wall tops `top` round the floor and the faces `inside`: a dark outline, a bevelled band
/// within it, and a sunken panel where the wall is thick.
pub fn draw_wall_tops(sprite: &mut Sprite, top: &Mask, inside: &Mask, color: Ramp, tile: i32) {
    let band = top - &top.inverse().grown_square(1);
    let panel = &band - &inside.grown_square(TOP_THICKNESS * tile / PATTERN_TILE - 1);
    sprite.fill_masked(top, color.stop(0));
    sprite.fill_masked(&band, color.stop(2));
    sprite.fill_masked(&south_east_rim(&band), color.stop(1));
    sprite.fill_masked(&north_west_rim(&band), color.stop(3));
    sprite.fill_masked(&panel, color.stop(1));
    sprite.fill_masked(&north_west_rim(&panel), color.stop(0));
}

pub fn north_west_rim(mask: &Mask) -> Mask {
    mask - &(&mask.moved(1, 0) & &mask.moved(0, 1))
}

pub fn south_east_rim(mask: &Mask) -> Mask {
    mask - &(&mask.moved(-1, 0) & &mask.moved(0, -1))
}
