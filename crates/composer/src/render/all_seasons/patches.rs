//! The patches of the joined scene.
//!
//! Only the order of the tiles on each cell matters. So each cell gets one list that has every season's
//! tiles in their own order, and those lists are gathered into patches again.

use std::collections::BTreeMap;
use std::sync::Arc;

use atlas::{Scene, ScenePatch, TileId};
use runtime::{Cell, Condition, When};
use world::can_both_hold;

use super::objects::JoinedObjects;
use super::tiles::TileJoiner;
use crate::render::distinct_cells::FxIndexSet;
use crate::render::story::gathering::{PatchGatherer, PatchKey};

/// One of the tiles that lie over a cell.
struct Overlay {
    /// The index of its [`PatchKey`].
    key: usize,
    by_season: Vec<Option<TileId>>,
}

/// The tiles over one cell, from the lowest up.
#[derive(Default)]
struct Pile {
    overlays: Vec<Overlay>,
    /// The season that was added last, and how many overlays lie up to its last tile.
    reached: (usize, usize),
}

impl Pile {
    /// Adds a tile over all that its season has so far. It shares an earlier season's overlay if it can.
    fn add(&mut self, key: usize, tile: TileId, season: usize, season_count: usize) {
        let lowest = match self.reached {
            (last, count) if last == season => count,
            _ => 0,
        };
        let mut above = self.overlays[lowest..].iter();
        let position = match above.position(|overlay| overlay.key == key) {
            Some(distance) => lowest + distance,
            None => {
                let by_season = vec![None; season_count];
                self.overlays.insert(lowest, Overlay { key, by_season });
                lowest
            }
        };
        self.overlays[position].by_season[season] = Some(tile);
        self.reached = (season, position + 1);
    }
}

pub(super) fn join_patches(
    scenes: &[Scene],
    objects: &JoinedObjects,
    tiles: &mut TileJoiner,
) -> Vec<ScenePatch> {
    let mut keys = FxIndexSet::default();
    let mut piles: BTreeMap<(i32, i32), Pile> = BTreeMap::new();
    for (season, scene) in scenes.iter().enumerate() {
        for patch in &scene.patches {
            for key in joined_keys(patch, scene, season, objects) {
                let key = keys.insert_full(key).0;
                for &(cell, tile) in &patch.cells {
                    let pile = piles.entry((cell.y, cell.x)).or_default();
                    pile.add(key, tile, season, scenes.len());
                }
            }
        }
    }

    let mut gatherer = PatchGatherer::default();
    for ((y, x), pile) in piles {
        let joined = pile.overlays.iter().filter_map(|overlay| {
            Some((keys[overlay.key].clone(), tiles.join(&overlay.by_season)?))
        });
        gatherer.add_cell(Cell::new(x, y), joined);
    }
    gatherer.finish()
}

/// What a season's patch becomes. The patch of an object is split as that object's guise was.
fn joined_keys(
    patch: &ScenePatch,
    scene: &Scene,
    season: usize,
    objects: &JoinedObjects,
) -> Vec<PatchKey> {
    let Some(object) = patch.object else {
        return vec![(patch.when.clone(), None)];
    };
    let own = &scene.objects[object].when;
    let mut keys = Vec::new();
    for &index in &objects.of_season[season][&object] {
        let guise = &objects.list[index].when;
        if guise == own {
            keys.push((patch.when.clone(), Some(index)));
            continue;
        }
        // `guise` implies `own`. Without that, the seasons spell the condition alike, and share a patch.
        let rest = without(&patch.when, own);
        if can_both_hold(guise, &rest) {
            keys.push((Condition::both(guise, &rest), Some(index)));
        }
    }
    keys
}

/// A condition less the parts that `known` has.
fn without(when: &When, known: &When) -> When {
    let mut parts = when.as_ref()?.conjuncts().to_vec();
    if let Some(known) = known {
        parts.retain(|part| !known.conjuncts().contains(part));
    }
    if parts.len() > 1 {
        return Some(Arc::new(Condition::All(parts)));
    }
    parts.pop().map(Arc::new)
}
