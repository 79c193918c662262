//! Rendering an interior: the passes, in their order.

pub(crate) mod cache;
mod fittings;
mod pits;
mod room_part;
mod surface;
mod walls;

use atlas::Scene;
use composer::{Renderer, SceneBuilder, render_objects};
use world::TooManyCases;

use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::visible_letters;
use cache::InteriorCache;
use fittings::FloorFittings;
use surface::Surface;

/// Turns a laid-out interior into tiles. `cache` must always be used with the same `renderer`.
pub fn render(
    input: &InteriorRenderInput,
    renderer: &Renderer,
    cache: &InteriorCache,
) -> Result<Scene, TooManyCases> {
    let kit = &renderer.kit;
    let wallpaper = input.wallpaper;
    let letters = &visible_letters(&input.letters);
    let on_floor = FloorFittings { letters, wallpaper };
    let hung = &cache.hung_fittings;
    let mut scene = SceneBuilder::new(renderer, letters.size());

    // Within a layer, what is added later lies on top.
    on_floor.render_rugs(&mut scene, input.rug_color);
    on_floor.render_mats(&mut scene);
    pits::render_pits(&mut scene, letters, wallpaper, &cache.pits);
    on_floor.render_sills(&mut scene, &input.letters);
    on_floor.render_bridges(&mut scene);
    render_objects(&mut scene, &input.pieces)?;
    let top_color = kit.art.wallpapers[wallpaper].top;
    walls::render_walls(&mut scene, letters, top_color, &cache.walls);
    fittings::render_windows(&mut scene, letters, &input.pieces, wallpaper, hung)?;
    fittings::render_stairs_and_lifts(&mut scene, letters, wallpaper, hung);

    scene.finish(
        |cell, _| Surface::new(letters[cell], cell, input, kit),
        |surface| {
            cache
                .surfaces
                .get_or_insert_with(surface, || renderer.intern(surface.draw(kit)))
        },
    )
}
