//! Wall tops, posts and the shadows of walls.
//!
//! A *wall top* is a wall as seen from above. It is drawn on every pixel that is outside the room but
//! near its inside, so the walls of any plan join up without a table of corner tiles. A *face* is the
//! side of a wall that faces the viewer, and a *post* is the vertical trim at the end of a face.
//!
//! All are drawn for 16-pixel tiles, and then scaled to the kit's tile size. Each tile is cropped from
//! a drawing of its *window*: the cell and its eight neighbours.

use composer::{
    Layer, Renderer, SceneBuilder, SharedMap, TOP_THICKNESS, TileArt, draw_wall_tops, wall_shadows,
};
use kit::{Ink, Mask, PATTERN_TILE, Ramp, Sprite, WallpaperId};
use runtime::{Cell, Grid, Rect, Size};

use super::room_part::RoomPart;
use super::thick_tops::ThickTop;
use crate::placed::letters::letter_at;

/// The size of the window, in pixels.
const WINDOW_SIZE: Size = Size::new(3 * PATTERN_TILE, 3 * PATTERN_TILE);
/// The pixels of the window's middle cell.
const OWN_PIXELS: Rect = Rect::new(PATTERN_TILE, PATTERN_TILE, PATTERN_TILE, PATTERN_TILE);

/// A gap between two wall tops is closed if it is at most twice this wide.
const HALF_GAP: i32 = 2;

// The ramp stop for each column of pixels in a post, from the end of the face inwards.
const WEST_POST: [i32; 3] = [0, 3, 1];
const EAST_POST: [i32; 3] = [0, 2, 1];

pub(super) type WallCache = SharedMap<WallKey, WallTiles>;

/// All that the walls on a cell depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WallKey {
    /// The cell and its neighbours, in reading order.
    parts: [RoomPart; 9],
    top_color: Ramp,
    thick_top: Option<ThickTop>,
}

/// What walls put on one cell. Either tile is `None` if it would be fully transparent.
#[derive(Clone, Debug)]
pub(super) struct WallTiles {
    shadow: Option<TileArt>,
    top: Option<TileArt>,
}

/// The pixels of the window, by what they show.
struct RoomMasks {
    floor: Mask,
    /// Both rows of the walls that face the viewer, without their tops.
    face: Mask,
    /// Only the lower row of cells of those walls.
    lower_face: Mask,
    /// The floor and the faces.
    inside: Mask,
}

pub(super) fn render_walls(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    wallpaper: WallpaperId,
    cache: &WallCache,
) {
    let renderer = scene.renderer();
    let art = &renderer.kit.art;
    for cell in letters.bounds().cells() {
        let parts = std::array::from_fn(|index| {
            let near = cell.by(index as i32 % 3 - 1, index as i32 / 3 - 1);
            RoomPart::of(letter_at(letters, near))
        });
        if parts == [RoomPart::Floor; 9] {
            continue;
        }
        let key = WallKey {
            parts,
            top_color: art.wallpapers[wallpaper].top,
            thick_top: ThickTop::new(wallpaper, letters, cell, art),
        };
        let tiles = cache.get_or_insert_with(&key, || draw_walls(&key, renderer));
        if let Some(shadow) = &tiles.shadow {
            scene.add_decal(cell, Layer::Shadows, shadow);
        }
        if let Some(top) = &tiles.top {
            scene.add_decal(cell, Layer::OverShadows, top);
        }
    }
}

fn draw_walls(key: &WallKey, renderer: &Renderer) -> WallTiles {
    let floor = pixels_of(key, RoomPart::Floor, 0);
    let lower_face = pixels_of(key, RoomPart::Face, 0);
    let face = &lower_face | &pixels_of(key, RoomPart::Cornice, TOP_THICKNESS);
    let inside = &floor | &face;
    let room = RoomMasks {
        floor,
        face,
        lower_face,
        inside,
    };

    let mut top = Sprite::new(WINDOW_SIZE);
    draw_posts(&mut top, &room, key.top_color);
    let art = &renderer.kit.art;
    let rim = rim_round(&room.inside);
    if key.thick_top.is_none() {
        draw_wall_tops(&mut top, &rim, &room.inside, key.top_color, PATTERN_TILE);
    }
    let mut top = own_tile(&top, art.tile);
    if let Some(thick_top) = key.thick_top {
        top.paste(
            &thick_top.draw(&rim, &room.inside, OWN_PIXELS, art),
            Cell::default(),
        );
    }
    let mut shadow = Sprite::new(WINDOW_SIZE);
    shadow.fill_masked(
        &wall_shadows(&room.floor, &room.face, PATTERN_TILE),
        Ink::SHADOW,
    );
    WallTiles {
        shadow: unless_clear(own_tile(&shadow, art.tile), renderer),
        top: unless_clear(top, renderer),
    }
}

/// The pixels of the cells that show one part of the room, without the first `skipped_rows` of each cell.
fn pixels_of(key: &WallKey, part: RoomPart, skipped_rows: i32) -> Mask {
    Mask::from_fn(WINDOW_SIZE, |pixel| {
        let cell = Cell::new(pixel.x / PATTERN_TILE, pixel.y / PATTERN_TILE);
        key.parts[(cell.y * 3 + cell.x) as usize] == part && pixel.y % PATTERN_TILE >= skipped_rows
    })
}

/// The middle cell of a picture of the window, at the kit's tile size.
fn own_tile(window: &Sprite, tile: i32) -> Sprite {
    window.crop(OWN_PIXELS).scaled(PATTERN_TILE, tile)
}

fn unless_clear(tile: Sprite, renderer: &Renderer) -> Option<TileArt> {
    if tile.values().iter().all(|pixel| pixel.is_clear()) {
        return None;
    }
    Some(renderer.intern(tile))
}

/// Draws a post where a face ends beside the floor, or ends in front of a wall that is one row further
/// back.
fn draw_posts(sprite: &mut Sprite, room: &RoomMasks, color: Ramp) {
    let near_end = |dx: i32| {
        let beside_step = &room.lower_face.moved(dx, 0) - &room.lower_face;
        &room.face & &(&room.floor.moved(dx, 0) | &beside_step)
    };
    // From the inside outwards, since each pass covers all the columns up to the end.
    for column in (0..WEST_POST.len()).rev() {
        let width = column as i32 + 1;
        sprite.fill_masked(&near_end(width), color.stop(WEST_POST[column]));
        sprite.fill_masked(&near_end(-width), color.stop(EAST_POST[column]));
    }
}

/// The pixels of the wall tops that every room has.
fn rim_round(inside: &Mask) -> Mask {
    // Growing too far and shrinking back closes narrow gaps, so that a thin wall between two rooms gets
    // one solid top.
    let outside = inside
        .grown_square(TOP_THICKNESS + HALF_GAP)
        .inverse()
        .grown_square(HALF_GAP);
    &outside.inverse() - inside
}
