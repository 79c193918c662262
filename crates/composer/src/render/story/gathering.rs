//! Gathering the tiles that lie over each cell into patches.

use atlas::{ScenePatch, TileId};
use runtime::{Cell, When};
use rustc_hash::FxHashMap;

/// What the tiles of a patch have in common: their condition, and the index in the scene of their object.
pub(crate) type PatchKey = (When, Option<usize>);

/// Puts tiles with the same key into one patch, unless that would change the order in which the tiles of
/// a cell are drawn.
#[derive(Default)]
pub(crate) struct PatchGatherer {
    patches: Vec<ScenePatch>,
    /// The indices of the patches of each key, in rising order.
    indices: FxHashMap<PatchKey, Vec<usize>>,
}

impl PatchGatherer {
    /// `tiles` are all those over the cell, from the lowest up.
    pub(crate) fn add_cell(&mut self, cell: Cell, tiles: impl Iterator<Item = (PatchKey, TileId)>) {
        // Each tile must go into a later patch than the tile under it.
        let mut first_allowed = 0;
        for ((when, object), tile) in tiles {
            let candidates = self.indices.entry((when.clone(), object)).or_default();
            let position = candidates.partition_point(|index| *index < first_allowed);
            if position == candidates.len() {
                candidates.push(self.patches.len());
                self.patches.push(ScenePatch {
                    when,
                    object,
                    cells: Vec::new(),
                });
            }
            let index = candidates[position];
            self.patches[index].cells.push((cell, tile));
            first_allowed = index + 1;
        }
    }

    pub(crate) fn finish(self) -> Vec<ScenePatch> {
        self.patches
    }
}
