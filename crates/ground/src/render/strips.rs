//! Drawing a cliff of strips wherever a level ends.

use composer::{Renderer, TileArt};
use kit::{CLIFF_PERIOD, Overlay, StripCliff, StripKey, WaterSides};
use runtime::{Cell, Grid, Legend, Rect, Side};

use super::canvas::Canvas;
use crate::placed::input::GroundRenderInput;
use crate::placed::overlays::OverlayLetters;

/// Hands each tile of a cliff to `add`.
pub(super) fn render_strips(
    input: &GroundRenderInput,
    cliff: &StripCliff,
    renderer: &Renderer,
    mut add: impl FnMut(Cell, &TileArt),
) {
    let GroundRenderInput {
        ground, letters, ..
    } = input;
    let catalog = &renderer.kit.catalog;
    let overlays = OverlayLetters::new(catalog);
    let Some(levels) = visible_levels(input, &overlays) else {
        return;
    };
    let canvas = Canvas::new(input, renderer);
    let rows = ground.elevation.cliff_rows;
    let is_liquid = |cell: Cell| ground.terrain_at(cell, catalog).liquid;
    for cell in levels.bounds().cells() {
        // The cell's neighbours, and the rows to the north from which a cliff face can hang down to them.
        let window = Rect::new(cell.x - 1, cell.y - rows - 1, 3, rows + 3);
        if window
            .cells()
            .all(|near| levels.clamped(near) == levels[cell])
        {
            continue;
        }
        let seen = canvas.cliff_view(cell);
        let letter = letters[cell];
        let mut key = StripKey {
            levels: ranked_levels(|near| levels.clamped(seen(near)), window),
            phase: Cell::new(cell.x % CLIFF_PERIOD, cell.y % 2),
            is_face: letter == Legend::CLIFF || overlays.get(letter) == Some(Overlay::Stairs),
            water: None,
            is_pouring: false,
        };
        if is_liquid(cell) {
            key.water = Some(WaterSides {
                west: is_liquid(cell.toward(Side::West)),
                east: is_liquid(cell.toward(Side::East)),
            });
            key.is_pouring = ground.elevation.cliff_top(cell).is_none_or(is_liquid);
        }
        add(cell, &renderer.strips(cliff, &(canvas.cliff_owner(), key)));
    }
}

/// The levels as they are drawn. A flight of stairs takes its lowest level, so that it cuts into the
/// higher ground. `None` if the map is flat.
fn visible_levels(input: &GroundRenderInput, overlays: &OverlayLetters) -> Option<Grid<u8>> {
    if !input.has_heights {
        return None;
    }
    let elevation = &input.ground.elevation;
    let mut levels = elevation.levels()?.clone();
    for stairs in input
        .letters
        .connected_parts(|letter| overlays.get(letter) == Some(Overlay::Stairs))
    {
        let with_foot = stairs
            .iter()
            .flat_map(|cell| [*cell, cell.toward(Side::South)]);
        let lowest = with_foot
            .map(|cell| elevation.level(cell))
            .min()
            .unwrap_or(0);
        for cell in stairs {
            levels[cell] = lowest;
        }
    }
    Some(levels)
}

/// The levels in `window`, renumbered from 0 without gaps. Only the order of the levels affects the
/// picture, so cliffs at any level then share their tiles.
fn ranked_levels(level_at: impl Fn(Cell) -> u8, window: Rect) -> Grid<u8> {
    // One bit for each level.
    let mut present: u16 = 0;
    for cell in window.cells() {
        present |= 1 << level_at(cell);
    }
    Grid::from_fn(window.size(), |offset| {
        let lower_levels = (1 << level_at(window.corner() + offset)) - 1;
        (present & lower_levels).count_ones() as u8
    })
}
