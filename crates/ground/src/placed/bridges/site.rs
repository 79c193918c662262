//! What lies under and round a map's structures.

use kit::{Catalog, Overlay, TerrainId};
use runtime::{Cell, Grid, Height, Legend};

use crate::placed::ground::Ground;

/// A ground that has a pier or an arched bridge. Its answers are the same before and after the cells
/// of the rails are blocked.
pub(super) struct Site<'a> {
    pub letters: &'a Grid<u8>,
    pub ground: &'a Ground,
    catalog: &'a Catalog,
    /// The terrain of each cell's structure.
    pub structures: Grid<Option<TerrainId>>,
}

impl<'a> Site<'a> {
    pub(super) fn new(
        letters: &'a Grid<u8>,
        ground: &'a Ground,
        catalog: &'a Catalog,
    ) -> Option<Self> {
        Some(Self {
            structures: ground.structures(letters, catalog)?,
            letters,
            ground,
            catalog,
        })
    }

    pub(super) fn overlay(&self, cell: Cell) -> Option<Overlay> {
        let terrain = self.catalog.terrain_by_letter(self.letters.get(cell)?)?;
        self.catalog.terrain[terrain].overlay
    }

    pub(super) fn height(&self, cell: Cell) -> Height {
        self.ground.height(cell, self.overlay(cell), self.catalog)
    }

    /// Whether a cell is walked on, or would be but for a rail. No other bare ground has a fence's letter.
    pub(super) fn is_walked(&self, cell: Cell) -> bool {
        match self.letters.get(cell) {
            Some(Legend::FENCE) => self.ground.terrain_at(cell, self.catalog).walk,
            Some(letter) => self.catalog.legend.walks(letter),
            None => false,
        }
    }

    /// Whether a key lets a walker onto a cell, at `level`, which no rail blocks yet.
    pub(super) fn is_opened_at(&self, cell: Cell, level: u8) -> bool {
        let is_opened = |letter| self.ground.opened_letters.contains(&letter);
        self.letters.get(cell).is_some_and(is_opened)
            && self.overlay(cell).is_none()
            && self.height(cell) == Height(level)
    }

    /// Whether a walker at `level` could step onto a cell.
    pub(super) fn is_level_with(&self, cell: Cell, level: u8) -> bool {
        if !self.is_walked(cell) {
            return false;
        }
        let elevation = &self.ground.elevation;
        match self.height(cell) {
            Height::STAIRS => true,
            Height::DECK => [elevation.level(cell), elevation.bridge_level(cell)].contains(&level),
            height => height == Height(level),
        }
    }

    /// Whether the ground under a cell's overlay is liquid. A cell outside the map is like the nearest.
    pub(super) fn is_liquid(&self, cell: Cell) -> bool {
        self.ground.terrain_at(cell, self.catalog).liquid
    }

    /// Whether the ground under a cell's overlay is walkable, and at `level`.
    pub(super) fn has_dry_ground_at(&self, cell: Cell, level: u8) -> bool {
        let ground = self.ground;
        ground.terrain_at(cell, self.catalog).walk && ground.elevation.level(cell) == level
    }
}
