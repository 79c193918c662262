//! Rendering a town: the passes, in their order.

use atlas::Scene;
use composer::{Renderer, SceneBuilder, render_objects};
use ground::GroundPainter;
use world::TooManyCases;

use crate::placed::TownRenderInput;

/// Turns a laid-out town into tiles.
pub fn render(input: &TownRenderInput, renderer: &Renderer) -> Result<Scene, TooManyCases> {
    let mut scene = SceneBuilder::new(renderer, input.ground.size());
    let ground = GroundPainter::new(&input.ground, &input.pieces, renderer);
    ground.add_decals(&mut scene, |_| true)?;
    render_objects(&mut scene, &input.pieces)?;
    scene.finish(
        |cell, has_decals| ground.key(cell, has_decals),
        |key| renderer.ground(key),
    )
}
