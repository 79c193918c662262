//! The main block of a building whose gables face the viewer: its wall, its attic windows and its roof.
//!
//! The constants are in pixels of a 16-pixel tile.

use kit::{Ink, Mask, PATTERN_TILE, Sprite, TrimPlace};
use runtime::{Point, Rect, Size};

use super::attic::draw_attic_windows;
use super::blueprint::{Blueprint, Trim};
use super::picture::Picture;
use super::surfaces::Surface;
use super::terrace::coping_strip;
use super::walls::draw_walls;
use crate::placed::gables::{GABLE_OVERHANG, PlacedGable};
use crate::spec::building::RoofShape;

/// The height of one step of a stepped gable.
const STEP: i32 = 8;
/// How far the steps stand above the roof behind them.
const PARAPET: i32 = 4;
/// How far east the shadow of the steps falls on that roof.
const STEP_SHADOW: i32 = 3;
/// How far the wall reaches up behind the front of its roof.
const TUCK: i32 = 2;
/// How far above the wall a trim has its foot, at the least.
const TRIM_MARGIN: i32 = 4;

pub(super) fn draw_gabled_front(picture: &mut Picture, blueprint: &Blueprint) {
    let art = blueprint.art;
    let main = blueprint.design.main_block();
    let mut walls = draw_walls(blueprint, main, blueprint.eave);
    for gable in &blueprint.gables {
        let west = gable.block.first_bay * art.tile;
        for x in 0..gable.block.width * art.tile {
            let column = x * PATTERN_TILE / art.tile;
            let height = wall_height(blueprint, gable, column);
            let sky = Rect::new(west + x, 0, 1, blueprint.eave - art.scale(height));
            walls.fill(sky, Ink::CLEAR.into());
        }
        draw_attic_windows(&mut walls, blueprint, gable);
    }
    if is_stepped(blueprint) {
        draw_roofs(picture, blueprint);
        stand_steps_before_roof(picture, blueprint, walls);
    } else {
        picture.sprite.paste(&walls, Point::default());
        draw_roofs(picture, blueprint);
    }
}

fn is_stepped(blueprint: &Blueprint) -> bool {
    let composition = blueprint.composition;
    composition.terrace.is_some() && composition.roof_shape == RoofShape::FrontGable
}

/// How far above the eave the wall of a gable reaches in the column `x`.
fn wall_height(blueprint: &Blueprint, gable: &PlacedGable, x: i32) -> i32 {
    if is_stepped(blueprint) {
        step_height(gable, x)
    } else {
        gable.shape.height_at(x) + TUCK
    }
}

fn draw_roofs(picture: &mut Picture, blueprint: &Blueprint) {
    let art = blueprint.art;
    let bargeboard = blueprint.wall_of(1).bargeboard;
    for gable in &blueprint.gables {
        let roof =
            blueprint
                .roof
                .draw_gable(gable.shape, bargeboard, blueprint.roof_color(), art.tile);
        let top = blueprint.eave + art.scale(GABLE_OVERHANG) - roof.height();
        let corner = Point::new(gable.block.first_bay * art.tile, top);
        if is_stepped(blueprint) {
            // It is behind its wall, and so has no eave to cast a shadow.
            picture.sprite.paste(&roof, corner);
            picture.surfaces.add(Surface::GableRoof, &roof, corner);
        } else {
            picture.add_roof(Surface::GableRoof, &roof, corner);
        }
    }
}

/// How wide one step is.
fn step_width(gable: &PlacedGable) -> i32 {
    STEP * (gable.shape.width / 2) / gable.shape.rise
}

/// How far above the eave a stepped gable is in the column `x`.
fn step_height(gable: &PlacedGable, x: i32) -> i32 {
    let from_end = x.min(gable.shape.width - 1 - x);
    (from_end / step_width(gable) + 1) * STEP + PARAPET
}

fn stand_steps_before_roof(picture: &mut Picture, blueprint: &Blueprint, mut walls: Sprite) {
    let art = blueprint.art;
    let wall = blueprint.wall_of(1);
    let strip = coping_strip(wall.coping(), art.tile);
    let above_eave = Mask::from_rects(
        walls.size(),
        [Rect::new(0, 0, walls.width(), blueprint.eave - 1)],
    );
    if !blueprint.wall_of(1).is_nine_slice() {
        walls.outline_within(&(&walls.silhouette() & &above_eave));
    }
    for gable in &blueprint.gables {
        let columns: Vec<i32> = (0..gable.shape.width).collect();
        for step in columns.chunk_by(|a, b| step_height(gable, *a) == step_height(gable, *b)) {
            let size = Size::new(art.scale(step.len() as i32), strip.height());
            let mut coping = Sprite::new(size);
            coping.fill_with_texture(coping.bounds(), &strip, Point::default());
            coping.outline();
            if let Some(snow) = &art.snow {
                snow.on_coping(&mut coping);
            }
            let x = gable.block.first_bay * art.tile + art.scale(step[0]);
            let y = blueprint.eave - art.scale(step_height(gable, step[0]));
            walls.paste_with_shadow(&coping, Point::new(x, y), art.scale_point(0, 1));
        }
    }
    let body = walls.silhouette().crop(picture.sprite.bounds());
    if !blueprint.roof.is_nine_slice() {
        let shadow = body.swept(art.scale(STEP_SHADOW), 0);
        picture
            .sprite
            .change_masked(&shadow, |pixel| pixel.darkened(1));
    }
    picture.sprite.paste(&walls, Point::default());
    picture
        .surfaces
        .add(Surface::Wall, &walls, Point::default());
}

/// The top left of a trim on the roof. One whose bay touches a ridge sits astride it.
pub(super) fn roof_trim_corner(blueprint: &Blueprint, gable: &PlacedGable, trim: Trim) -> Point {
    let art = blueprint.art;
    let size = trim.art.sprite.size();
    let west = gable.block.first_bay * art.tile;
    let width = gable.block.width * art.tile;
    let ridge = west + width / 2;
    let touches_ridge = |trim: &Trim| {
        (trim.first_bay * art.tile..=(trim.first_bay + trim.bays) * art.tile).contains(&ridge)
    };
    let on_ridge = blueprint.roof_trims().filter(touches_ridge);
    let x = if touches_ridge(&trim)
        && on_ridge
            .filter(|other| other.art.on_gable.is_none())
            .count()
            == 1
    {
        ridge - size.x / 2
    } else {
        blueprint
            .centered_x(trim)
            .min(west + width - size.x)
            .max(west)
    };
    let column = |x: i32| ((x - west) * PATTERN_TILE / art.tile).clamp(0, gable.shape.width - 1);
    let middle = art.scale(gable.shape.height_at(column(x + size.x / 2)));
    let under =
        [x, x + size.x / 2, x + size.x - 1].map(|x| wall_height(blueprint, gable, column(x)));
    let depth = art.scale(gable.shape.depth + GABLE_OVERHANG);
    let lowest = art.scale(under.into_iter().fold(0, i32::max) + TRIM_MARGIN);
    // A trim of the ridge stands as far from the back as on any roof, and another stays under the skyline.
    let from_back = match trim.place {
        TrimPlace::Ridge => trim.art.y + size.y,
        _ => size.y,
    };
    let foot = (middle + depth - from_back.max(depth / 2)).max(lowest);
    Point::new(x, blueprint.eave - foot - size.y)
}
