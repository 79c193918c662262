//! Rendering a town: the passes, in their order.

mod caves;
mod changing_ground;
mod crags;
mod decals;
mod depths;
mod levels;
pub(crate) mod sample;
mod strips;
mod surroundings;
mod terrain;

use atlas::Scene;
use composer::{GroundKey, Renderer, SceneBuilder, render_objects};
use runtime::Cell;
use world::TooManyCases;

use crate::placed::input::TownRenderInput;
use levels::{parted_by_cliffs, values_round};

/// Turns a laid-out town into tiles.
pub fn render(input: &TownRenderInput, renderer: &Renderer) -> Result<Scene, TooManyCases> {
    let kit = &renderer.kit;
    let mut scene = SceneBuilder::new(renderer, input.letters.size());
    let changing = changing_ground::changing_ground(input, renderer)?;
    // A cell that the story changes is skipped, since each of its looks already has its decals.
    decals::render_decals(input, renderer, |cell, layer, art| {
        if !changing.contains_key(&cell) {
            scene.add_decal(cell, layer, art);
        }
    });
    for (cell, looks) in changing {
        scene.set_ground_looks(cell, looks);
    }
    caves::render_caves(&mut scene, &input.caves);
    render_objects(&mut scene, &input.pieces)?;

    let terrain = terrain::visible_terrain(input, kit);
    let beneath = terrain::terrain_beneath(&terrain, input.ground.base, kit);
    let ground_key = |cell: Cell, has_decals: bool| {
        let beneath = beneath.as_ref().and_then(|beneath| beneath[cell]);
        let key = match input.ground.elevation.levels() {
            Some(levels) => {
                let terrains = parted_by_cliffs(
                    values_round(cell, &terrain),
                    values_round(cell, levels),
                    kit,
                );
                GroundKey::from_neighborhood(&kit.art, terrains, cell, beneath)
            }
            None => GroundKey::new(&kit.art, &terrain, cell, beneath),
        };
        if has_decals {
            key.with_first_variant()
        } else {
            key
        }
    };
    scene.finish(ground_key, |key| renderer.ground(key))
}
