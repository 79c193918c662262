//! The distinct tiles of one scene, and their ids.

use std::num::NonZeroU32;
use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::tile::Tile;

/// A tile of one scene. These ids never reach the output.
///
/// Ids count from 1, so that an `Option<TileId>` is no larger than a `TileId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(NonZeroU32);

impl TileId {
    fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Its index in [`TileSet::iter`].
    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Tiles, each held once.
#[derive(Debug, Default)]
pub(crate) struct TileSet(IndexSet<Tile, FxBuildHasher>);

impl TileSet {
    /// The id of a tile, which is added if it is new.
    pub(crate) fn intern(&mut self, tile: &Tile) -> TileId {
        let index = match self.0.get_index_of(tile) {
            Some(index) => index,
            None => self.0.insert_full(tile.clone()).0,
        };
        TileId::from_index(index)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Tile> {
        self.0.iter()
    }
}

impl Index<TileId> for TileSet {
    type Output = Tile;

    fn index(&self, id: TileId) -> &Tile {
        &self.0[id.index()]
    }
}
