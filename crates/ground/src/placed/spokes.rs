//! A town's `spokes`: the paths from its doors to its roads. The story never moves them.

use kit::{Catalog, TerrainId};
use runtime::{Cell, Grid};

/// The cells of all of a town's spokes, and their terrain.
#[derive(Debug, Hash)]
pub struct Spokes {
    pub terrain: TerrainId,
    /// Each cell, with the letter that it had before the spoke was laid.
    pub cells: Vec<(Cell, u8)>,
}

impl Spokes {
    pub fn paint(&self, letters: &mut Grid<u8>, terrain: &mut Grid<TerrainId>, catalog: &Catalog) {
        for &(cell, laid_on) in &self.cells {
            if letters[cell] == laid_on || Self::can_lie_on(letters[cell], catalog) {
                letters[cell] = catalog.terrain[self.terrain].letter;
                terrain[cell] = self.terrain;
            }
        }
    }

    /// Whether a spoke shows on a terrain that the story has put in its way. A spoke never changes
    /// where a walker may go, and leaves a road as it is.
    pub fn can_lie_on(letter: u8, catalog: &Catalog) -> bool {
        catalog.terrain_by_letter(letter).is_some_and(|id| {
            let terrain = &catalog.terrain[id];
            terrain.walk && terrain.overlay.is_none() && !terrain.road
        })
    }
}
