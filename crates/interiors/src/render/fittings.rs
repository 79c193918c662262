//! Drawing the kit's fittings into the floor and onto the walls. A fitting that the kit lacks is left out.
//!
//! A wall that faces the viewer is two rows tall: the *cornice* above and the *face* below. A *sill* is
//! the floor of a doorway.

use composer::{HungFittingCache, Layer, Pieces, PropKey, SceneBuilder, hang, seen_when};
use kit::{FittingRole, Neighborhood, Ramp, WallpaperId};
use runtime::{Cell, Grid, Rect};
use world::{Cases, TooManyCases};

use crate::placed::fittings::{STAIRS_AND_LIFT, bridges, doorway_sill, windows};
use crate::placed::letters::{DOORWAY, FLOOR, MAT, RUG, letter_at};

/// Lays the fittings of one room on its floor.
#[derive(Clone, Copy)]
pub(super) struct FloorFittings<'a> {
    pub(super) letters: &'a Grid<u8>,
    pub(super) wallpaper: WallpaperId,
}

impl FloorFittings<'_> {
    pub(super) fn render_rugs(self, scene: &mut SceneBuilder, color: Option<Ramp>) {
        let rugs = self.letters.find(|letter| letter == RUG);
        self.lay(scene, FittingRole::Rug, rugs, color, Layer::UnderShadows);
    }

    pub(super) fn render_mats(self, scene: &mut SceneBuilder) {
        let color = scene.renderer().kit.art.wallpapers[self.wallpaper].accent;
        let mats = self.letters.find(|letter| letter == MAT);
        self.lay(scene, FittingRole::Mat, mats, color, Layer::UnderShadows);
    }

    /// `written` is the plan with its secret doors not yet disguised as wall, since a doorway may be
    /// entered from a secret door.
    pub(super) fn render_sills(self, scene: &mut SceneBuilder, written: &Grid<u8>) {
        for cells in written.connected_parts(|letter| letter == DOORWAY) {
            let sill = doorway_sill(written, Rect::around(&cells)).unwrap_or(FittingRole::Sill);
            self.lay(scene, sill, cells, None, Layer::UnderShadows);
        }
    }

    pub(super) fn render_bridges(self, scene: &mut SceneBuilder) {
        for bridge in bridges(self.letters) {
            let layer = Layer::OverShadows;
            self.lay(scene, bridge.fitting, bridge.cells, None, layer);
        }
    }

    /// Lays a fitting on each of `cells`, joined to its neighbours of the same letter.
    fn lay(
        self,
        scene: &mut SceneBuilder,
        role: FittingRole,
        cells: impl IntoIterator<Item = Cell>,
        color: Option<Ramp>,
        layer: Layer,
    ) {
        let renderer = scene.renderer();
        let Some(fitting) = renderer.kit.catalog.room_fitting(self.wallpaper, role) else {
            return;
        };
        let letters = self.letters;
        for cell in cells {
            let neighborhood =
                Neighborhood::from_fn(|offset| letter_at(letters, cell + offset) == letters[cell]);
            let key = PropKey::fitting(&renderer.kit.art, fitting, cell, color, neighborhood);
            scene.add_flat_sprite(&renderer.prop(&key), cell, layer);
        }
    }
}

/// A window with open floor under it also throws a sunbeam.
pub(super) fn render_windows(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    pieces: &Pieces,
    wallpaper: WallpaperId,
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
            hang(scene, *fitting, face, wallpaper, &when, cache);
        }
        let sunlit = Rect::new(cell.x, cell.y + 1, 2, 2);
        if sunlit
            .cells()
            .all(|cell| matches!(letter_at(letters, cell), FLOOR | RUG))
        {
            hang(scene, FittingRole::Sunbeam, face, wallpaper, &None, cache);
        }
    }
    Ok(())
}

pub(super) fn render_stairs_and_lifts(
    scene: &mut SceneBuilder,
    letters: &Grid<u8>,
    wallpaper: WallpaperId,
    cache: &HungFittingCache,
) {
    for (letter, role) in STAIRS_AND_LIFT {
        for cell in letters.find(|there| there == letter) {
            hang(scene, role, Rect::of(cell), wallpaper, &None, cache);
        }
    }
}
