//! Drawing a cliff of crags wherever a level ends.

use composer::{Layer, Renderer, TileArt};
use kit::{CliffCell, CliffSurface, CragCliff, CragKey, Mask, Overlay};
use runtime::{Cell, Grid};

use super::canvas::Canvas;
use super::levels::at_level;
use crate::placed::input::GroundRenderInput;
use crate::placed::overlays::OverlayLetters;

/// Hands each tile of the cliffs to `add`. Those in the layer over the shadows go over the cell's stairs
/// or ledge too.
pub(super) fn render_crags(
    input: &GroundRenderInput,
    levels: &Grid<u8>,
    cliff: &CragCliff,
    renderer: &Renderer,
    mut add: impl FnMut(Cell, Layer, &TileArt),
) {
    let cells = cliff_cells(input, levels, renderer);
    let canvas = Canvas::new(input, renderer);
    let rows = input.ground.elevation.cliff_rows;
    for cell in levels.bounds().cells() {
        let window = CragKey::window(cell, rows).cells();
        let is_level = |near: Cell| levels.clamped(near) == levels[cell];
        if window.clone().all(is_level) {
            continue;
        }
        let seen = canvas.cliff_view(cell);
        if window.map(&seen).all(is_level) {
            continue;
        }
        let (key, shown_levels) = CragKey::new(cell, rows, |near| cells.clamped(seen(near)));
        let is_gap = key.is_gap();
        let tile = renderer.crags(cliff, &(canvas.cliff_owner(), key));
        for (level, pixels) in shown_levels.into_iter().zip(&tile.grounds) {
            if let Some(ground) = other_ground(canvas, levels, cell, level, pixels) {
                add(cell, Layer::UnderShadows, &ground);
            }
        }
        if let Some(art) = &tile.art {
            // A bridge with a `structure` is drawn after the cliffs, and takes shadows.
            let letter = input.letters[cell];
            let structure = input
                .ground
                .structure_at(cell, letter, &renderer.kit.catalog);
            let layer = if is_gap && structure.is_none() {
                Layer::OverShadows
            } else {
                Layer::UnderShadows
            };
            add(cell, layer, art);
        }
    }
}

fn cliff_cells(
    input: &GroundRenderInput,
    levels: &Grid<u8>,
    renderer: &Renderer,
) -> Grid<CliffCell> {
    let catalog = &renderer.kit.catalog;
    let overlays = OverlayLetters::new(catalog);
    Grid::from_fn(levels.size(), |cell| {
        let letter = input.letters[cell];
        let terrain = input.ground.terrain_at(cell, catalog);
        let jump = catalog.legend.get(letter).and_then(|entry| entry.jump);
        let surface = match (overlays.get(letter), jump) {
            (Some(Overlay::Stairs), _) => CliffSurface::Stairs,
            (Some(Overlay::Bridge), _) => {
                CliffSurface::Bridge(input.ground.elevation.bridge_level(cell))
            }
            (_, Some(side)) => CliffSurface::Ledge(side),
            _ if terrain.walk || input.ground.opened_letters.contains(&terrain.letter) => {
                CliffSurface::Ground
            }
            _ => CliffSurface::Blocked,
        };
        CliffCell {
            level: levels[cell],
            surface,
            is_liquid: terrain.liquid,
        }
    })
}

/// The ground of a neighbour's `level`, on those `pixels` of a cell where the cliff's outline leaves the
/// cell's sides. `None` if the cell's own ground will do.
fn other_ground(
    canvas: Canvas,
    levels: &Grid<u8>,
    cell: Cell,
    level: u8,
    pixels: &Mask,
) -> Option<TileArt> {
    if level == levels[cell] || pixels.is_empty() {
        return None;
    }
    let kit = &canvas.renderer.kit;
    let cells = canvas.cells_round(cell);
    let terrains = cells.map(|near| canvas.ground.terrain[near]);
    if terrains == [terrains[0]; 9] {
        return None;
    }
    let near_levels = cells.map(|near| levels[near]);
    let other = at_level(terrains, near_levels, level, kit);
    if other == at_level(terrains, near_levels, levels[cell], kit) {
        return None;
    }
    let key = canvas.flat_key(cell, other, None);
    Some(
        canvas
            .renderer
            .part_of_ground(&key.with_first_variant(), pixels),
    )
}
