//! Rendering a town: the passes, in their order.

mod cliffs;
mod terrain;

use atlas::Scene;
use composer::{GroundKey, Layer, PropKey, Renderer, SceneBuilder, TooManyCases, render_objects};
use runtime::{Cell, Height};

use crate::placed::input::TownRenderInput;
use crate::placed::overlays::{OverlayFitting, OverlayLetters, overlay_fittings};

/// Turns a laid-out town into tiles.
pub fn render(input: &TownRenderInput, renderer: &Renderer) -> Result<Scene, TooManyCases> {
    let kit = &renderer.kit;
    let mut scene = SceneBuilder::new(renderer, input.letters.size());
    cliffs::render_cliffs(&mut scene, input);
    render_overlays(&mut scene, input);
    render_objects(&mut scene, &input.pieces)?;

    let terrain = terrain::visible_terrain(input, kit);
    let beneath = terrain::terrain_beneath(&terrain, input.ground.base, kit);
    let ground_key = |cell: Cell, has_decals: bool| {
        let beneath = beneath.as_ref().and_then(|beneath| beneath[cell]);
        let key = GroundKey::new(&kit.art, &terrain, cell, beneath);
        if has_decals {
            key.with_first_variant()
        } else {
            key
        }
    };
    scene.finish(ground_key, |key| renderer.ground(key))
}

/// Draws stairs, ledges and bridges into the ground, but not decks, which are objects.
fn render_overlays(scene: &mut SceneBuilder, input: &TownRenderInput) {
    let TownRenderInput {
        ground, letters, ..
    } = input;
    let renderer = scene.renderer();
    let catalog = &renderer.kit.catalog;
    let overlays = OverlayLetters::new(catalog);
    for OverlayFitting {
        cell,
        fitting,
        neighborhood,
    } in overlay_fittings(letters, &ground.elevation, catalog)
    {
        if ground.height(cell, overlays.get(letters[cell]), catalog) != Height::DECK {
            let key = PropKey::fitting(&renderer.kit.art, fitting, cell, None, neighborhood);
            // Over the shadows, or its own would fall on it.
            scene.add_flat_sprite(&renderer.prop(&key), cell, Layer::OverShadows);
        }
    }
}
