//! Drawing a map's ground into a scene.

use composer::{GroundKey, Pieces, Renderer, SceneBuilder};
use kit::TerrainId;
use runtime::{Cell, Grid};
use world::TooManyCases;

use super::canvas::Canvas;
use super::caves::render_caves;
use super::changing_ground::changing_ground;
use super::decals::render_decals;
use super::levels::cells_round;
use super::terrain::{terrain_beneath, visible_terrain};
use crate::placed::input::GroundRenderInput;

/// Gives a scene the decals of its ground, and tells which tile of terrain lies under them.
pub struct GroundPainter<'a> {
    input: &'a GroundRenderInput,
    pieces: &'a Pieces,
    renderer: &'a Renderer,
    visible: Grid<TerrainId>,
    beneath: Option<Grid<Option<TerrainId>>>,
}

impl<'a> GroundPainter<'a> {
    pub fn new(input: &'a GroundRenderInput, pieces: &'a Pieces, renderer: &'a Renderer) -> Self {
        let visible = visible_terrain(input, pieces, &renderer.kit);
        Self {
            input,
            pieces,
            renderer,
            beneath: terrain_beneath(&visible, input.ground.base, &renderer.kit),
            visible,
        }
    }

    /// Adds the cliffs, stairs, ledges, bridges and cave mouths, and the guises of the cells that the story
    /// changes. Call it before any other decal is added. `shows_ground` is false where a wall hides all of it.
    pub fn add_decals(
        &self,
        scene: &mut SceneBuilder,
        shows_ground: impl Fn(Cell) -> bool,
    ) -> Result<(), TooManyCases> {
        let mut changing = changing_ground(self.input, self.pieces, self.renderer)?;
        changing.retain(|cell, _| shows_ground(*cell));
        let bounds = self.visible.bounds();
        // A cell that the story changes is skipped, since each of its guises already has its decals.
        render_decals(self.input, self.renderer, |cell, layer, art| {
            if bounds.has(cell) && shows_ground(cell) && !changing.contains_key(&cell) {
                scene.add_decal(cell, layer, art);
            }
        });
        for (cell, guises) in changing {
            scene.set_ground_guises(cell, guises);
        }
        render_caves(scene, self.canvas(), &self.input.caves);
        Ok(())
    }

    fn canvas(&self) -> Canvas<'a> {
        Canvas::new(self.input, self.renderer)
    }

    /// All that the terrain of a cell depends on.
    #[inline]
    pub fn key(&self, cell: Cell, has_decals: bool) -> GroundKey {
        let ground = &self.input.ground;
        let beneath = self.beneath.as_ref().and_then(|beneath| beneath[cell]);
        let key = if ground.elevation.levels().is_none() && ground.room().is_none() {
            GroundKey::new(&self.renderer.kit.art, &self.visible, cell, beneath)
        } else {
            let canvas = self.canvas();
            let ground_at = |near: Cell| (self.visible[near], ground.elevation.level(near));
            let mut cells = cells_round(cell, self.visible.size());
            // Looking for walls is slow, and changes nothing where all the ground is alike.
            if cells.map(ground_at) != [ground_at(cell); 9] {
                cells = canvas.cells_round(cell);
            }
            let terrains = cells.map(|near| self.visible[near]);
            let levels = cells.map(|near| ground.elevation.level(near));
            canvas.key(cell, terrains, levels, beneath)
        };
        if has_decals {
            key.with_first_variant()
        } else {
            key
        }
    }
}
