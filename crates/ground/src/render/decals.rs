//! The decals that come from a map's ground and not from its objects: cliffs, stairs, ledges and bridges.

use composer::{Layer, PropKey, Renderer, TileArt};
use kit::CliffRock;
use runtime::{Cell, Height};

use super::canvas::Canvas;
use super::crags::render_crags;
use super::fall_colors::FallColors;
use super::strips::render_strips;
use super::under_rock::render_under_rock;
use crate::placed::bridges::{Bridges, Holder};
use crate::placed::input::GroundRenderInput;
use crate::placed::overlays::{OverlayFitting, OverlayLetters, overlay_fittings};

/// Hands each decal to `add`, from the lowest up within its layer. Some may be outside the map.
/// Decks are left out, since they are objects.
pub(super) fn render_decals(
    input: &GroundRenderInput,
    renderer: &Renderer,
    mut add: impl FnMut(Cell, Layer, &TileArt),
) {
    render_under_rock(Canvas::new(input, renderer), &mut add);
    render_overlays(input, renderer, &mut add);
    render_cliffs(input, renderer, &mut add);
    render_structures(input, renderer, &mut add);
}

fn render_cliffs(
    input: &GroundRenderInput,
    renderer: &Renderer,
    mut add: impl FnMut(Cell, Layer, &TileArt),
) {
    let Some(levels) = input.ground.elevation.levels() else {
        return;
    };
    let canvas = Canvas::new(input, renderer);
    let Some(cliff) = canvas.cliff() else {
        return;
    };
    let mut colors = FallColors::new(canvas, cliff);
    let mut add = |cell: Cell, layer: Layer, art: &TileArt| {
        add(cell, layer, colors.recolor(cell, art).unwrap_or(art));
    };
    match &cliff.rock {
        CliffRock::Crags(cliff) => render_crags(input, levels, cliff, renderer, add),
        CliffRock::Strips(cliff) => render_strips(input, cliff, renderer, |cell, art| {
            add(cell, Layer::UnderShadows, art);
        }),
    }
}

fn render_overlays(
    input: &GroundRenderInput,
    renderer: &Renderer,
    mut add: impl FnMut(Cell, Layer, &TileArt),
) {
    let GroundRenderInput {
        ground, letters, ..
    } = input;
    let catalog = &renderer.kit.catalog;
    let overlays = OverlayLetters::new(catalog);
    for OverlayFitting {
        cell,
        fitting,
        neighborhood,
    } in overlay_fittings(letters, ground, catalog)
    {
        if ground.height(cell, overlays.get(letters[cell]), catalog) != Height::DECK {
            let key = PropKey::fitting(&renderer.kit.art, fitting, cell, None, neighborhood);
            // The fitting goes over the shadows, or its own shadow would fall on it.
            for (cell, layer, art) in renderer.prop(&key).decals(cell, Some(Layer::OverShadows)) {
                add(cell, layer, art);
            }
        }
    }
}

/// The shadows of piers and arched bridges, and what of them lies under every walker.
fn render_structures(
    input: &GroundRenderInput,
    renderer: &Renderer,
    mut add: impl FnMut(Cell, Layer, &TileArt),
) {
    let bridges = Bridges::find(&input.letters, &input.ground, &renderer.kit.catalog);
    for tile in bridges.iter().flat_map(Bridges::tiles) {
        let layers = renderer.bridge(tile.key);
        if let Some(shadow) = &layers.shadow {
            add(tile.cell, Layer::Shadows, shadow);
        }
        if let Some(body) = &layers.body
            && tile.holder == Holder::Ground
        {
            add(tile.cell, Layer::UnderShadows, body);
        }
    }
}
