//! What the story does on a map, as it ships.

use atlas::{Indices, Scene};
use runtime::{CellChange, Counter, Height, ObjectCell, Patch, ThingData};
use world::{Map, MapId};

use super::links::warp_data;
use super::world::ShippedWorld;

pub(super) fn cell_changes(map: &Map) -> Vec<CellChange> {
    let mut shipped = Vec::new();
    for change in world::changes(map) {
        shipped.push(CellChange {
            when: change.when,
            letter: char::from(change.letter),
            height: change.height.map(Height::letter),
            cells: change.cells,
        });
    }
    shipped
}

pub(super) fn patches(scene: &Scene, indices: &Indices) -> Vec<Patch> {
    let mut patches = Vec::new();
    for patch in &scene.patches {
        let cells = patch.cells.iter().map(|&(at, tile)| ObjectCell {
            at,
            tile: indices.of(tile),
        });
        patches.push(Patch {
            when: patch.when.clone(),
            object: patch.object,
            cells: cells.collect(),
        });
    }
    patches
}

pub(super) fn things(world: &ShippedWorld, map: MapId) -> Vec<ThingData> {
    let mut things = Vec::new();
    for thing in &world.maps[map].story.things {
        things.push(ThingData {
            id: thing.id.clone(),
            cells: thing.cells.clone(),
            rules: thing.rules.clone(),
            warp: thing
                .warp
                .map(|warp| warp_data(world, map, warp, thing.cells[0])),
        });
    }
    things
}

/// The props, such as shop counters, across which a walker can use a thing. A map with no things has no
/// use for them, and so lists none.
pub(super) fn counters(map: &Map) -> Vec<Counter> {
    let mut counters = Vec::new();
    if map.story.things.is_empty() {
        return counters;
    }
    for object in &map.objects {
        if object.is_counter {
            counters.push(Counter {
                at: object.footprint.corner(),
                size: object.footprint.size(),
                when: object.when.clone(),
            });
        }
    }
    counters
}
