//! Rendering an interior: the passes, in their order.

pub(crate) mod cache;
mod cavern;
mod fittings;
mod pits;
mod room_part;
mod surface;
mod thick_tops;
mod walls;

use atlas::Scene;
use composer::{Renderer, SceneBuilder, render_objects, with_frames_in};
use ground::GroundPainter;
use runtime::Cell;
use world::TooManyCases;

use crate::placed::cavern::rock_cells;
use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::visible_letters;
use cache::InteriorCache;
use fittings::FloorFittings;
use room_part::RoomPart;
use surface::Surface;

/// Turns a laid-out interior into tiles. `cache` must always be used with the same `renderer`.
pub fn render(
    input: &InteriorRenderInput,
    renderer: &Renderer,
    cache: &InteriorCache,
) -> Result<Scene, TooManyCases> {
    let kit = &renderer.kit;
    let wallpaper = input.wallpaper;
    let paper = &kit.art.wallpapers[wallpaper];
    let letters = &visible_letters(&input.letters);
    let on_floor = FloorFittings { letters, wallpaper };
    let hung = &cache.hung_fittings;
    let mut scene = SceneBuilder::new(renderer, letters.size());

    let ground = input.ground.as_deref();
    let ground = ground.map(|ground| GroundPainter::new(ground, &input.pieces, renderer));
    // Natural rock is drawn over the ground, which shows at its round corners.
    let shows_ground =
        |cell: Cell| paper.rock.is_some() || RoomPart::of(letters[cell]) == RoomPart::Floor;

    // Within a layer, what is added later lies on top.
    if let Some(ground) = &ground {
        ground.add_decals(&mut scene, shows_ground)?;
    }
    on_floor.render_rugs(&mut scene, input.rug_color);
    if paper.daylight.is_none() {
        on_floor.render_mats(&mut scene);
    }
    pits::render_pits(&mut scene, letters, wallpaper, &cache.pits);
    on_floor.render_sills(&mut scene, &input.letters);
    on_floor.render_bridges(&mut scene);
    let pieces = with_frames_in(&input.pieces, paper.top, &kit.catalog);
    render_objects(&mut scene, &pieces)?;
    if let Some(color) = paper.daylight {
        cavern::render_daylight(&mut scene, letters, color, &cache.daylight);
    }
    if let Some(rock) = &paper.rock {
        let is_rock = rock_cells(letters, &input.openings);
        cavern::render_rock(&mut scene, &is_rock, wallpaper, rock, &cache.rock);
        cavern::render_openings(&mut scene, &input.openings, wallpaper, hung);
    } else {
        walls::render_walls(&mut scene, letters, wallpaper, &cache.walls);
    }
    fittings::render_windows(&mut scene, letters, &input.pieces, wallpaper, hung)?;
    fittings::render_stairs_and_lifts(&mut scene, letters, wallpaper, hung);

    scene.finish(
        |cell, has_decals| match &ground {
            Some(ground) if shows_ground(cell) => Surface::Ground(ground.key(cell, has_decals)),
            _ if paper.rock.is_some() => Surface::in_cavern(letters, cell, has_decals, input, kit),
            _ => Surface::new(letters[cell], cell, input, kit),
        },
        |surface| {
            cache
                .surfaces
                .get_or_insert_with(surface, || surface.draw(renderer))
        },
    )
}
