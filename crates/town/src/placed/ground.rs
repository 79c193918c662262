//! A town's ground in more detail than its letters give: each cell's exact terrain, and its level.

use std::hash::{Hash, Hasher};

use kit::{Catalog, Overlay, TerrainId};
use runtime::{Cell, Grid, Height};

use crate::placed::elevation::Elevation;

/// Each cell's terrain and level.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    /// The terrain under any stairs, ledge, bridge or cliff face. Several may share a letter.
    pub terrain: Grid<TerrainId>,
    /// The terrain that the town starts from: its `ground` key.
    pub base: TerrainId,
    pub elevation: Elevation,
}

impl Ground {
    /// The height, for a walker, of a cell. `overlay` is the stairs, ledge or bridge on the cell, if any.
    pub(crate) fn height(&self, cell: Cell, overlay: Option<Overlay>, catalog: &Catalog) -> Height {
        match overlay {
            Some(Overlay::Stairs) => Height::STAIRS,
            Some(Overlay::Bridge) => {
                let level = self.elevation.bridge_level(cell);
                let is_raised = level > self.elevation.level(cell);
                if is_raised && catalog.terrain[self.terrain[cell]].walk {
                    Height::DECK
                } else {
                    Height(level)
                }
            }
            Some(Overlay::Ledge) | None => Height(self.elevation.level(cell)),
        }
    }
}

/// Implemented by hand so that the hasher gets the terrain a row at a time, rather than cell by cell.
impl Hash for Ground {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            terrain,
            base,
            elevation,
        } = self;
        terrain.size().hash(state);
        let mut bytes = Vec::new();
        for row in terrain.rows() {
            bytes.clear();
            bytes.extend(row.iter().map(|id| usize::from(*id) as u8));
            state.write(&bytes);
        }
        base.hash(state);
        elevation.hash(state);
    }
}
