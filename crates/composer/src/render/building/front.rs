//! Everything on the wall of one block: windows, trims, skirts of roof and the door's shadow.
//!
//! A *block* is a building's main part or one of its wings. A *trim* is an ornament such as a sign, and
//! a *skirt* is a strip of roof between two storeys. The constants are in pixels of a 16-pixel tile,
//! and are scaled to the kit's tile size.

use kit::{Art, Sprite, TrimPlace};
use runtime::{Point, Rect};

use super::blueprint::{Blueprint, Trim};
use super::picture::Picture;
use super::surfaces::Surface;
use crate::placed::design::{Block, STOREY_ROWS};
use crate::placed::facade::WindowPosition;

// Distances down from the top of a storey.
const DOOR_TOP: i32 = 7;
const HIGHEST_WINDOW_TOP: i32 = 7;
const WINDOW_BOTTOM: i32 = 22;
const SHOP_WINDOW_TOP: i32 = 11;

const DOOR_HEIGHT: i32 = 25;
/// A trim whose bottom is more than this above the ground counts as hanging, and not as standing on posts.
const HANGING_CLEARANCE: i32 = 6;
/// The gap between a corner of the wall and a window that may spread into the next bay.
const CORNER_GAP: i32 = 2;
/// How far a window moves away from the door.
const NUDGE: i32 = 4;
// The width of each end of a picture that stays as it is when the picture is stretched.
const SHOP_WINDOW_CAP: i32 = 3;
const WINDOW_TRIM_CAP: i32 = 4;

/// Draws from the back to the front.
pub(super) fn draw_front(picture: &mut Picture, blueprint: &Blueprint, block: Block) {
    let ground_storey = blueprint.storey_top(block, 0);
    let trims = |place| {
        blueprint
            .trims(place)
            .filter(|trim| blueprint.shows(block, trim.first_bay))
    };

    for trim in trims(TrimPlace::Climber) {
        let corner = Point::new(blueprint.centered_x(trim), ground_storey + trim.art.y);
        hang_trim(picture, blueprint, trim, corner);
    }
    for bay in block.bays() {
        if blueprint.shows(block, bay) {
            for storey in blueprint.facade.storeys_with_window(bay) {
                draw_window(picture, blueprint, block, bay, storey);
            }
        }
    }
    draw_shop_windows(picture, blueprint, block);
    for trim in trims(TrimPlace::Wall) {
        let corner = Point::new(wall_trim_x(blueprint, trim), ground_storey + trim.art.y);
        hang_trim(picture, blueprint, trim, corner);
    }
    let top_storey = blueprint.storey_top(block, blueprint.composition.storeys - 1);
    for trim in trims(TrimPlace::Top) {
        let corner = Point::new(blueprint.centered_x(trim), top_storey + trim.art.y);
        hang_trim(picture, blueprint, trim, corner);
    }
    if blueprint.composition.is_tiered {
        draw_skirts(picture, blueprint, block);
    }
    for trim in trims(TrimPlace::Above) {
        let y = ground_storey + overhead_trim_y(blueprint, trim);
        hang_trim(
            picture,
            blueprint,
            trim,
            Point::new(blueprint.centered_x(trim), y),
        );
    }
    draw_door_shadows(picture, blueprint, block);
}

fn hang_trim(picture: &mut Picture, blueprint: &Blueprint, trim: Trim, corner: Point) {
    let sprite = blueprint.tinted(trim, &trim.art.sprite);
    blueprint.hang(&mut picture.sprite, &sprite, corner, trim.art.shadow_offset);
    picture.surfaces.add(Surface::Trim, &sprite, corner);
}

/// The pixel column at which a wall trim starts. A trim next to the door is moved up against the door,
/// and any other is centred in its bays.
fn wall_trim_x(blueprint: &Blueprint, trim: Trim) -> i32 {
    let centered = blueprint.centered_x(trim);
    let slack = (blueprint.side_margin(trim) - blueprint.art.scale(1)).max(0);
    if blueprint.design.has_door_in(trim.first_bay + trim.bays) {
        centered + slack
    } else if blueprint.design.has_door_in(trim.first_bay - 1) {
        centered - slack
    } else {
        centered
    }
}

/// The distance from the top of the ground storey down to an overhead trim. A trim that hangs over the
/// door is lifted clear of the door.
fn overhead_trim_y(blueprint: &Blueprint, trim: Trim) -> i32 {
    let art = blueprint.art;
    let mut bays = trim.first_bay..trim.first_bay + trim.bays;
    let is_over_door = bays.any(|bay| blueprint.design.has_door_in(bay));
    let height = trim.art.sprite.height();
    let hangs = trim.art.y + height < STOREY_ROWS * art.tile - art.scale(HANGING_CLEARANCE);
    if is_over_door && hangs {
        trim.art.y.min(art.scale(DOOR_TOP) - height)
    } else {
        trim.art.y
    }
}

/// The window of one bay on one storey, with its trims.
fn draw_window(picture: &mut Picture, blueprint: &Blueprint, block: Block, bay: i32, storey: i32) {
    let art = blueprint.art;
    let wall = blueprint.wall_of(storey);
    let position = blueprint.facade.window_position(bay);
    // The posts of a frame keep each window in its own bay, and those of other storeys in line with it.
    let is_framed = blueprint.wall.is_framed() || blueprint.wall_of(1).is_framed();
    let is_narrow = match position {
        WindowPosition::WestCorner { has_room } | WindowPosition::EastCorner { has_room } => {
            !has_room || is_framed
        }
        WindowPosition::Middle { .. } => {
            is_framed && storey == 0 && blueprint.design.passage.neighbors().has(bay)
        }
    };
    let window = if is_narrow {
        wall.windows.narrow
    } else {
        wall.windows.plain
    };
    let Some(window) = window else { return };
    let window = &art.windows[window];
    let spare = art.tile - window.width();
    let setback = blueprint.setback(block, storey);
    let margin = if is_narrow {
        wall.corner_width() + setback.min(spare - wall.corner_width()).max(0)
    } else {
        wall.corner_width() + art.scale(CORNER_GAP).max(blueprint.setback(block, 0))
    };
    let x_in_bay = match position {
        WindowPosition::Middle { .. } if is_framed => spare / 2,
        WindowPosition::Middle { nudge } => {
            spare / 2 + (art.scale(NUDGE) - blueprint.setback(block, 0) / 2) * nudge
        }
        WindowPosition::WestCorner { .. } => margin,
        WindowPosition::EastCorner { .. } => spare - margin,
    };
    let x = bay * art.tile + x_in_bay;
    let y_in_storey = window_top(art, window);

    let top = blueprint.storey_top(block, storey);
    let corner = Point::new(x, top + y_in_storey);
    blueprint.hang(
        &mut picture.sprite,
        window,
        corner,
        blueprint.window_shadow(),
    );
    picture.surfaces.add(Surface::Window, window, corner);
    for trim in blueprint.trims(TrimPlace::Window) {
        if trim.first_bay == bay {
            let sprite = fit_to_window(art, &blueprint.tinted(trim, &trim.art.sprite), window);
            let corner = Point::new(x + (window.width() - sprite.width()) / 2, top + trim.art.y);
            blueprint.hang(&mut picture.sprite, &sprite, corner, trim.art.shadow_offset);
        }
    }
}

/// How far below the top of its storey a window starts.
pub(super) fn window_top(art: &Art, window: &Sprite) -> i32 {
    (art.scale(WINDOW_BOTTOM) - window.height()).max(art.scale(HIGHEST_WINDOW_TOP))
}

/// A window's trim is drawn for a window one tile wide, and is stretched to suit any other.
pub(super) fn fit_to_window(art: &Art, sprite: &Sprite, window: &Sprite) -> Sprite {
    let overhang = sprite.width() - art.tile;
    let width = (window.width() + overhang).max(1);
    let cap = art
        .scale(WINDOW_TRIM_CAP)
        .min(window.width() / 2 + overhang / 2);
    sprite.stretched(width, cap)
}

/// Shop windows in neighbouring bays are one wide window.
fn draw_shop_windows(picture: &mut Picture, blueprint: &Blueprint, block: Block) {
    let Blueprint {
        art,
        wall,
        composition,
        ..
    } = blueprint;
    let Some(window) = wall.windows.shop else {
        return;
    };
    let margin = wall.corner_width() + blueprint.setback(block, 0);
    let west_limit = block.first_bay * art.tile + margin;
    let east_limit = block.bays().end * art.tile - margin;
    let y = blueprint.storey_top(block, 0) + art.scale(SHOP_WINDOW_TOP);
    let bays: Vec<i32> = block
        .bays()
        .filter(|&bay| blueprint.shows(block, bay) && composition.shop_windows.has(bay))
        .collect();
    for run in bays.chunk_by(|west, east| west + 1 == *east) {
        let west = (run[0] * art.tile).max(west_limit);
        let east = ((run[run.len() - 1] + 1) * art.tile).min(east_limit);
        let sprite = art.windows[window].stretched(east - west, art.scale(SHOP_WINDOW_CAP));
        let corner = Point::new(west, y);
        blueprint.hang(
            &mut picture.sprite,
            &sprite,
            corner,
            blueprint.window_shadow(),
        );
        picture.surfaces.add(Surface::Window, &sprite, corner);
    }
}

/// A strip of roof on top of each storey but the highest.
fn draw_skirts(picture: &mut Picture, blueprint: &Blueprint, block: Block) {
    let art = blueprint.art;
    for storey in 0..blueprint.composition.storeys - 1 {
        let skirt = blueprint
            .roof
            .draw_skirt(block.width, blueprint.roof_color(), art.tile);
        let bottom = blueprint.storey_top(block, storey) + art.scale(1);
        let corner = Point::new(block.first_bay * art.tile, bottom - skirt.height());
        picture.add_roof(Surface::Skirt, &skirt, corner);
    }
}

/// A sliver of shadow east of where each door will be.
fn draw_door_shadows(picture: &mut Picture, blueprint: &Blueprint, block: Block) {
    let Blueprint {
        art, design, wall, ..
    } = blueprint;
    for door in &design.doors {
        if !blueprint.shows(block, door.first_bay) || door.style.is_none() || wall.is_nine_slice() {
            continue;
        }
        let top = blueprint.storey_top(block, 0) + art.scale(DOOR_TOP);
        let corner = Point::new(door.bays().end * art.tile, top);
        picture
            .sprite
            .lighten(Rect::at(corner, art.scale_point(1, DOOR_HEIGHT)), -1);
    }
}
