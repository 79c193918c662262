//! The windows in a gable of the main block.
//!
//! The constants are in pixels of a 16-pixel tile.

use kit::{PATTERN_TILE, Sprite};
use runtime::Point;

use super::blueprint::Blueprint;
use crate::placed::design::STOREY_ROWS;
use crate::placed::gables::PlacedGable;

const STOREY_HEIGHT: i32 = STOREY_ROWS * PATTERN_TILE;
/// The least height of the top of a gable, above any attic storeys.
const LEAST_PEAK: i32 = 32;
/// A peak as tall as this has the wall's usual window, if that is wider than its attic window.
const TALL_PEAK: i32 = 40;
/// How far above the floor of its storey a window starts, and the least that will do in the peak.
const SILL_HEIGHT: i32 = 10;
const LOWEST_SILL: i32 = 3;
/// The room that a window's upper corners leave under the slopes.
const CLEARANCE: i32 = 2;

/// One window in the peak, or a trim in its place, and a row of them on each storey that fits under that.
pub(super) fn draw_attic_windows(walls: &mut Sprite, blueprint: &Blueprint, gable: &PlacedGable) {
    let art = blueprint.art;
    let windows = &blueprint.wall_of(1).windows;
    let storeys = (gable.shape.rise - LEAST_PEAK).max(0) / STOREY_HEIGHT;
    let middle = gable.shape.width / 2;
    let mut hang = |sprite: &Sprite, x: i32, sill: i32| {
        let corner = Point::new(
            gable.block.first_bay * art.tile + art.scale(x) - sprite.width() / 2,
            blueprint.eave - art.scale(sill) - sprite.height(),
        );
        blueprint.hang(walls, sprite, corner, blueprint.window_shadow());
    };

    if let Some(window) = windows.plain.map(|id| &art.windows[id]) {
        for storey in 0..storeys {
            let sill = storey * STOREY_HEIGHT + SILL_HEIGHT;
            for bay in gable.block.bays() {
                let x = (bay - gable.block.first_bay) * PATTERN_TILE + PATTERN_TILE / 2;
                if blueprint.facade.has_window(bay)
                    && blueprint.design.depth_of(bay) == 0
                    && highest_sill(blueprint, gable, window, x) >= sill + SILL_HEIGHT / 2
                {
                    hang(window, x, sill);
                }
            }
        }
    }

    let floor = storeys * STOREY_HEIGHT;
    let sill_for = |sprite: &Sprite| {
        let centered =
            floor + (gable.shape.rise - floor) * 2 / 5 - unscaled(blueprint, sprite.height()) / 2;
        let highest = highest_sill(blueprint, gable, sprite, middle);
        centered
            .min(highest)
            .min(floor + SILL_HEIGHT)
            .max(floor + LOWEST_SILL)
    };
    let middle_bay = gable.block.first_bay + gable.block.width / 2;
    let is_behind_wing = storeys == 0 && blueprint.design.depth_of(middle_bay) > 0;
    if let Some((_, sprite)) = blueprint.gable_trim(gable.block) {
        hang(&sprite, middle, sill_for(&sprite));
    } else if let Some(window) = peak_window(blueprint, gable.shape.rise - floor)
        && sill_for(window) <= highest_sill(blueprint, gable, window, middle)
        && !is_behind_wing
    {
        hang(window, middle, sill_for(window));
    }
}

fn peak_window<'a>(blueprint: &Blueprint<'a>, peak_height: i32) -> Option<&'a Sprite> {
    let windows = &blueprint.wall_of(1).windows;
    let attic = &blueprint.art.windows[windows.attic?];
    match windows.plain.map(|id| &blueprint.art.windows[id]) {
        Some(plain) if peak_height >= TALL_PEAK && plain.width() > attic.width() => Some(plain),
        _ => Some(attic),
    }
}

/// How far above the eave the bottom of a picture may be, if its middle is in the column `x`.
fn highest_sill(blueprint: &Blueprint, gable: &PlacedGable, sprite: &Sprite, x: i32) -> i32 {
    let outer_edge = x.min(gable.shape.width - x) - unscaled(blueprint, sprite.width()) / 2;
    gable.shape.height_at(outer_edge.max(0)) - CLEARANCE - unscaled(blueprint, sprite.height())
}

/// A length in the kit's pixels as one in a 16-pixel tile's.
fn unscaled(blueprint: &Blueprint, pixels: i32) -> i32 {
    pixels * PATTERN_TILE / blueprint.art.tile
}
