//! What one entry of `areas` does to the ground.
//!
//! An *overlay* is a terrain that lies on top of other ground: stairs, a ledge or a bridge.

use kit::{Catalog, Overlay, TerrainId};
use runtime::{Grid, Rect};

use crate::placed::ground::Ground;

/// An area with its names looked up, and with no spans.
#[derive(Clone, Debug, Hash)]
pub(crate) struct PlacedArea {
    /// Its shape, as far as that is inside the map.
    pub rects: Vec<Rect>,
    pub terrain: Option<TerrainId>,
    /// Its `height`. For a bridge that is the level of the deck, and not of the ground under it.
    pub level: Option<u8>,
    /// Its `when`, as an index into the distinct `when`s of the map's areas.
    pub condition: Option<usize>,
}

impl PlacedArea {
    pub(crate) fn overlay(&self, catalog: &Catalog) -> Option<Overlay> {
        catalog.terrain[self.terrain?].overlay
    }

    /// Whether it is there while only the conditions with these sorted indices hold.
    pub(crate) fn is_present(&self, true_conditions: &[usize]) -> bool {
        self.condition
            .is_none_or(|condition| true_conditions.binary_search(&condition).is_ok())
    }

    pub(crate) fn paint(&self, letters: &mut Grid<u8>, ground: &mut Ground, catalog: &Catalog) {
        let overlay = self.overlay(catalog);
        for &rect in &self.rects {
            if let Some(id) = self.terrain {
                letters.fill(rect, catalog.terrain[id].letter);
                if overlay.is_none() {
                    ground.terrain.fill(rect, id);
                }
                if catalog.terrain[id].form.is_some() && ground.bridges.is_none() {
                    ground.bridges = Some(Box::new(Grid::new(letters.size(), None)));
                }
                if let Some(bridges) = &mut ground.bridges {
                    bridges.fill(rect, Some(id));
                }
            }
            if overlay == Some(Overlay::Bridge) {
                ground.elevation.set_bridge_level(rect, self.level);
            } else if let Some(level) = self.level {
                ground.elevation.set_level(rect, level);
            }
        }
    }

    /// One bit for each of the grids that [`paint`](Self::paint) writes to. A later area hides an
    /// earlier one only if it has all of the earlier area's bits.
    pub(crate) fn painted_grids(&self, catalog: &Catalog) -> u8 {
        let overlay = self.overlay(catalog);
        let is_bridge = overlay == Some(Overlay::Bridge);
        let letters = self.terrain.is_some();
        let terrain = letters && overlay.is_none();
        let levels = self.level.is_some() && !is_bridge;
        u8::from(letters)
            | u8::from(terrain) << 1
            | u8::from(levels) << 2
            | u8::from(is_bridge) << 3
    }
}
