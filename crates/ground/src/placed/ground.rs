//! A map's ground in more detail than its letters give: each cell's exact terrain, and its level.

use std::hash::{Hash, Hasher};

use kit::{Catalog, Overlay, Terrain, TerrainId};
use runtime::{Cell, Grid, Height};

use crate::placed::elevation::Elevation;
use crate::placed::floor::terrain_or_floor;
use crate::placed::room::Room;

/// Each cell's terrain and level.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    /// The terrain under any stairs, ledge, bridge or cliff face. Several may share a letter.
    pub terrain: Grid<TerrainId>,
    /// The terrain that the map starts from: its `ground` key, or the bare floor of a room.
    pub base: TerrainId,
    pub elevation: Elevation,
    /// The terrain that an area last laid on each cell, which tells apart the bridges that share a
    /// letter. `None` until an area lays one that has a `structure`.
    pub bridges: Option<Box<Grid<Option<TerrainId>>>>,
    /// The letters of the terrains that a key lets a walker onto.
    pub opened_letters: Vec<u8>,
}

impl Ground {
    /// The plan, in an interior.
    pub(crate) fn room(&self) -> Option<&Room> {
        self.elevation.room.as_deref()
    }

    /// The terrain under any overlay. A cell outside the map is like the nearest.
    pub(crate) fn terrain_at<'a>(&self, cell: Cell, catalog: &'a Catalog) -> &'a Terrain {
        terrain_or_floor(self.terrain.clamped(cell), catalog)
    }

    /// For each cell, its terrain if that is a bridge with a `structure`. `None` if no cell can have one.
    pub(crate) fn structures(
        &self,
        letters: &Grid<u8>,
        catalog: &Catalog,
    ) -> Option<Grid<Option<TerrainId>>> {
        let is_in_letters = |terrain: &Terrain| {
            terrain.form.is_some()
                && terrain.like.is_none()
                && letters.values().contains(&terrain.letter)
        };
        if self.bridges.is_none() && !catalog.terrain.values().any(is_in_letters) {
            return None;
        }
        Some(Grid::from_fn(letters.size(), |cell| {
            self.structure_at(cell, letters[cell], catalog)
        }))
    }

    /// The terrain of a cell that has this `letter`, if that is a bridge with a `structure`.
    pub(crate) fn structure_at(
        &self,
        cell: Cell,
        letter: u8,
        catalog: &Catalog,
    ) -> Option<TerrainId> {
        let is_built = |id: &TerrainId| {
            let terrain = &catalog.terrain[*id];
            terrain.form.is_some() && terrain.letter == letter
        };
        let laid = self.bridges.as_ref().and_then(|bridges| bridges[cell]);
        laid.filter(is_built)
            .or_else(|| catalog.terrain_by_letter(letter).filter(is_built))
    }

    /// Whether water falls over a cell.
    pub(crate) fn has_fall_at(&self, cell: Cell, catalog: &Catalog) -> bool {
        let is_liquid = |cell: Cell| self.terrain_at(cell, catalog).liquid;
        is_liquid(cell) && self.elevation.cliff_top(cell).is_some_and(is_liquid)
    }

    /// The height, for a walker, of a cell. `overlay` is the stairs, ledge or bridge on the cell, if any.
    pub(crate) fn height(&self, cell: Cell, overlay: Option<Overlay>, catalog: &Catalog) -> Height {
        match overlay {
            Some(Overlay::Stairs) => Height::STAIRS,
            Some(Overlay::Bridge) => {
                let level = self.elevation.bridge_level(cell);
                let is_raised = level > self.elevation.level(cell);
                if is_raised && self.terrain_at(cell, catalog).walk {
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
            bridges,
            opened_letters,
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
        bridges.hash(state);
        opened_letters.hash(state);
    }
}
