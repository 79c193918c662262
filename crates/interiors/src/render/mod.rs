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
use surface::Surface;

/// Turns a laid-out interior into tiles. `cache` must always be used with the same `renderer`.
pub fn render(
    input: &InteriorRenderInput,
    renderer: &Renderer,
    cache: &InteriorCache,
) -> Result<Scene, TooManyCases> {
    let kit = &renderer.kit;
    let wallpaper = &kit.art.wallpapers[input.wallpaper];
    let letters = &visible_letters(&input.letters);
    let mut scene = SceneBuilder::new(renderer, letters.size());

    // Within a layer, what is added later lies on top.
    fittings::render_rugs_and_mats(&mut scene, letters, input.rug_color, wallpaper.accent);
    pits::render_pits(&mut scene, letters, &cache.pits);
    fittings::render_sills(&mut scene, &input.letters);
    fittings::render_bridges(&mut scene, letters);
    render_objects(&mut scene, &input.pieces)?;
    walls::render_walls(&mut scene, letters, wallpaper.top, &cache.walls);
    fittings::render_windows(
        &mut scene,
        letters,
        &input.pieces,
        wallpaper.accent,
        &cache.hung_fittings,
    )?;
    fittings::render_stairs_and_lifts(&mut scene, letters, wallpaper.accent, &cache.hung_fittings);

    scene.finish(
        |cell, _| Surface::new(letters[cell], cell, input, kit),
        |surface| {
            cache
                .surfaces
                .get_or_insert_with(surface, || renderer.intern(surface.draw(kit)))
        },
    )
}
