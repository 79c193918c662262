//! The bare walls of one block: the ground storey, a different wall above it, a jetty between the two,
//! and the framing of bays that have no opening.
//!
//! The constants are in pixels of a 16-pixel tile.

use kit::{Sprite, WallEnd};
use runtime::{Point, Rect, Size};

use super::blueprint::Blueprint;
use crate::placed::design::{Block, STOREY_ROWS};

/// How much of a jetty's strip lies above the ground storey.
const SILL_HEIGHT: i32 = 4;
/// How far each of the two shadows under a jetty reaches.
const JETTY_SHADOWS: [i32; 2] = [7, 3];

/// A block's walls, with `attic` pixels of the upper wall above the storeys.
pub(super) fn draw_walls(blueprint: &Blueprint, block: Block, attic: i32) -> Sprite {
    let Blueprint {
        art, composition, ..
    } = blueprint;
    let draw = |storey| {
        let ends = blueprint.wall_ends(block, storey);
        let wall = blueprint.wall_of(storey);
        wall.draw_between(ends, block.width, composition.storeys, attic, art.tile)
    };
    let mut walls = draw(0);
    let ground_top = walls.height() - STOREY_ROWS * art.tile;
    if composition.has_jetty || composition.materials.upper_wall.is_some() {
        let upper = draw(1);
        for y in 0..ground_top {
            walls.row_mut(y).copy_from_slice(upper.row(y));
        }
    }
    if attic > 0 {
        draw_gable_band(&mut walls, blueprint, block, attic);
    }
    for storey in 0..composition.storeys {
        let top = ground_top - storey * STOREY_ROWS * art.tile;
        draw_panels(&mut walls, blueprint, block, storey, top);
    }
    if composition.has_jetty {
        draw_jetty(&mut walls, blueprint, block, ground_top);
    }
    walls
}

/// A band parts a gable from the storey under it if they are of different walls, or if the gable is a
/// large one and has no beam.
fn draw_gable_band(walls: &mut Sprite, blueprint: &Blueprint, block: Block, eave: i32) {
    let composition = blueprint.composition;
    let wall = blueprint.wall_of(1);
    let is_other_wall = composition.storeys == 1 && composition.materials.upper_wall.is_some();
    let is_wanted = is_other_wall || block.depth == 0 && !wall.has_beam();
    if is_wanted && let Some(band) = &wall.band {
        let [west, east] = blueprint.wall_ends(block, 1);
        let top = eave - band.height() / 2;
        let width = walls.width() - west.inset - east.inset;
        let rect = Rect::new(west.inset, top, width, band.height());
        walls.fill_with_texture(rect, band, Point::new(0, top));
    }
}

fn draw_panels(walls: &mut Sprite, blueprint: &Blueprint, block: Block, storey: i32, top: i32) {
    let wall = blueprint.wall_of(storey);
    let tile = blueprint.art.tile;
    let [west, east] = blueprint.wall_ends(block, storey);
    // The panel at a corner moves in with its corner, and stops at the end of its bay.
    let corner_panel = |end: WallEnd| {
        let panel = wall.corner_panel.as_ref()?;
        let shift = end.inset - wall.free_end().inset;
        Some(panel.crop(Rect::new(-shift, 0, tile, panel.height())))
    };
    for bay in block.bays() {
        if !blueprint.facade.is_blank(bay, storey) {
            continue;
        }
        let panel = if bay == block.first_bay {
            corner_panel(west)
        } else if bay == block.last_bay() {
            corner_panel(east).map(|panel| panel.mirrored())
        } else {
            wall.panel.clone()
        };
        if let Some(panel) = panel {
            walls.paste(&panel, Point::new((bay - block.first_bay) * tile, top));
        }
    }
}

/// The sill of the storey that overhangs, its brackets, and its shadow on the ground storey.
fn draw_jetty(walls: &mut Sprite, blueprint: &Blueprint, block: Block, ground_top: i32) {
    let art = blueprint.art;
    let upper = blueprint.wall_of(1);
    for reach in JETTY_SHADOWS {
        let shadow = Rect::new(0, ground_top, walls.width(), art.scale(reach));
        walls.lighten(shadow, -1);
    }
    let [west, east] = blueprint.wall_ends(block, 1);
    let east_edge = walls.width() - east.inset;
    if let Some(strip) = upper.jetty() {
        let corner = Point::new(west.inset - 1, ground_top - art.scale(SILL_HEIGHT));
        let size = Size::new(east_edge + 1 - corner.x, strip.height());
        walls.fill_with_texture(Rect::at(corner, size), strip, Point::new(0, corner.y));
    }
    if let Some(bracket) = &upper.bracket {
        if west.has_corner {
            walls.paste(bracket, Point::new(west.inset, ground_top));
        }
        if east.has_corner {
            let corner = Point::new(east_edge - bracket.width(), ground_top);
            walls.paste(&bracket.mirrored(), corner);
        }
    }
}
