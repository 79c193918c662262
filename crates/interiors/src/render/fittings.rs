//! Drawing the kit's fittings into the floor and onto the walls. A fitting that the kit lacks is left out.
//!
//! A wall that faces the viewer is two rows tall: the *cornice* above and the *face* below. A *sill* is
//! the floor of a doorway.

use composer::{HungFittingCache, Layer, Pieces, PropKey, SceneBuilder, hang, seen_when};
use kit::{FittingRole, Neighborhood, Ramp};
use runtime::{Cell, Grid, Rect};
use world::{Cases, TooManyCases};

use crate::placed::fittings::{STAIRS_AND_LIFT, bridges, doorway_sill, windows};
use crate::placed::letters::{DOORWAY, FLOOR, MAT, RUG, letter_at};

pub(super) fn render_rugs_and_mats(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    rug_color: Option<Ramp>,
    mat_color: Option<Ramp>,
) {
    let rugs = letters.find(|letter| letter == RUG);
    lay_flat(
        scene,
        letters,
        FittingRole::Rug,
        rugs,
        rug_color,
        Layer::UnderShadows,
    );
    let mats = letters.find(|letter| letter == MAT);
    lay_flat(
        scene,
        letters,
        FittingRole::Mat,
        mats,
        mat_color,
        Layer::UnderShadows,
    );
}

/// `letters` must be the plan as written, with its secret doors not yet disguised as wall, since a
/// doorway may be entered from a secret door.
pub(super) fn render_sills(scene: &mut SceneBuilder, letters: &Grid<u8>) {
    for cells in letters.connected_parts(|letter| letter == DOORWAY) {
        let sill = doorway_sill(letters, Rect::around(&cells)).unwrap_or(FittingRole::Sill);
        lay_flat(scene, letters, sill, cells, None, Layer::UnderShadows);
    }
}

pub(super) fn render_bridges(scene: &mut SceneBuilder, letters: &Grid<u8>) {
    for bridge in bridges(letters) {
        lay_flat(
            scene,
            letters,
            bridge.fitting,
            bridge.cells,
            None,
            Layer::OverShadows,
        );
    }
}

/// A window with open floor under it also throws a sunbeam.
pub(super) fn render_windows(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    pieces: &Pieces,
    color: Option<Ramp>,
    cache: &HungFittingCache,
) -> Result<(), TooManyCases> {
    let art = &scene.renderer().kit.art;
    for window in windows(letters, pieces) {
        let cell = window.cell;
        let face = Rect::new(cell.x, cell.y, window.width, 1);
        let fittings = Cases::explore(cell, &None, |story| {
            for placed in &window.crowded_by {
                if story.holds(&seen_when(placed, art)) {
                    return FittingRole::NarrowWindow;
                }
            }
            window.fitting
        })?;
        for (when, fitting) in fittings.grouped_by(|fitting| *fitting) {
            hang(scene, *fitting, face, color, &when, cache);
        }
        let sunlit = Rect::new(cell.x, cell.y + 1, 2, 2);
        if sunlit
            .cells()
            .all(|cell| matches!(letter_at(letters, cell), FLOOR | RUG))
        {
            hang(scene, FittingRole::Sunbeam, face, color, &None, cache);
        }
    }
    Ok(())
}

pub(super) fn render_stairs_and_lifts(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    color: Option<Ramp>,
    cache: &HungFittingCache,
) {
    for (letter, role) in STAIRS_AND_LIFT {
        for cell in letters.find(|there| there == letter) {
            hang(scene, role, Rect::of(cell), color, &None, cache);
        }
    }
}

/// Lays a fitting on each of `cells`, joined to its neighbours of the same letter.
fn lay_flat(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    role: FittingRole,
    cells: impl IntoIterator<Item = Cell>,
    color: Option<Ramp>,
    layer: Layer,
) {
    let renderer = scene.renderer();
    let Some(fitting) = renderer.kit.catalog.fitting(role) else {
        return;
    };
    for cell in cells {
        let neighborhood =
            Neighborhood::from_fn(|offset| letter_at(letters, cell + offset) == letters[cell]);
        let key = PropKey::fitting(&renderer.kit.art, fitting, cell, color, neighborhood);
        scene.add_flat_sprite(&renderer.prop(&key), cell, layer);
    }
}
