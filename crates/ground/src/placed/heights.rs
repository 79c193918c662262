//! From the levels of the ground to what a walker meets: heights and cliff faces.

use kit::{Catalog, Overlay};
use runtime::{Grid, Height, Legend};

use crate::placed::bridges::{add_rails, level_with_banks};
use crate::placed::elevation::Elevation;
use crate::placed::ground::Ground;
use crate::placed::overlays::OverlayLetters;

/// The last step of painting a ground: adds its cliff faces, levels its structures and adds their rails.
/// Returns each cell's height for a walker. `None` if the map has neither levels nor stairs.
pub(crate) fn finish_ground(
    letters: &mut Grid<u8>,
    ground: &mut Ground,
    catalog: &Catalog,
) -> Option<Grid<Height>> {
    if let Some(room) = ground.room() {
        room.restore_letters(letters);
    }
    if ground.elevation.levels().is_some() {
        add_cliff_faces(letters, &ground.elevation, catalog);
    }
    level_with_banks(letters, ground, catalog);
    let heights = walker_heights(letters, ground, catalog);
    add_rails(letters, ground, catalog);
    heights
}

/// Whether every cell is at level 0 for a walker.
pub(crate) fn is_flat(heights: &Grid<Height>) -> bool {
    heights.values().iter().all(|height| height.0 == 0)
}

fn walker_heights(letters: &Grid<u8>, ground: &Ground, catalog: &Catalog) -> Option<Grid<Height>> {
    let elevation = &ground.elevation;
    // Stairs count even on flat ground: at an edge they may lead up to another town's higher ground.
    if elevation.levels().is_none()
        && !elevation.has_bridge_levels()
        && !has_stairs(letters, catalog)
    {
        return None;
    }
    let overlays = OverlayLetters::new(catalog);
    Some(Grid::from_fn(letters.size(), |cell| {
        ground.height(cell, overlays.get(letters[cell]), catalog)
    }))
}

fn has_stairs(letters: &Grid<u8>, catalog: &Catalog) -> bool {
    catalog.terrain.values().any(|terrain| {
        terrain.overlay == Some(Overlay::Stairs) && letters.values().contains(&terrain.letter)
    })
}

/// Gives the cliff's letter to the cells south of higher ground, except to those that have stairs, a
/// ledge or a bridge, and those below stairs.
fn add_cliff_faces(letters: &mut Grid<u8>, elevation: &Elevation, catalog: &Catalog) {
    let overlays = OverlayLetters::new(catalog);
    for cell in letters.bounds().cells() {
        if let Some(top) = elevation.cliff_top(cell)
            && overlays.get(letters[top]) != Some(Overlay::Stairs)
            && overlays.get(letters[cell]).is_none()
        {
            letters[cell] = Legend::CLIFF;
        }
    }
}
