//! Writing the letters and heights of floors into a map's ground.

use indexmap::IndexMap;
use runtime::{Cell, Condition, Grid, Height, Rect};
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{GroundChange, Map, ObjectId};

/// Cells of a floor that have one letter and height.
pub(super) struct FloorArea {
    pub cells: Rect,
    pub letter: u8,
    pub height: Height,
    pub building: ObjectId,
}

/// The floor of a building with a `when` becomes a change of the ground.
pub(super) fn lay_areas(map: &mut Map, areas: &[FloorArea]) {
    hide_changes_under(map, areas);
    let size = map.size();
    for area in areas {
        let building = &map.objects[area.building];
        if building.when.is_some() {
            map.story.ground.push(GroundChange {
                when: building.when.clone(),
                letter: area.letter,
                height: area.height,
                cells: area.cells.cells().collect(),
                entry: building.entry,
            });
            continue;
        }
        map.terrain.fill(area.cells, area.letter);
        let heights = &mut map.collision.heights;
        if heights.is_some() || area.height != Height(0) {
            let heights = heights.get_or_insert_with(|| Grid::new(size, Height(0)));
            heights.fill(area.cells, area.height);
        }
    }
}

/// Only one change may hold on a cell, so those under a floor hold only while its building is not there.
fn hide_changes_under(map: &mut Map, areas: &[FloorArea]) {
    if map.story.ground.is_empty() {
        return;
    }
    let mut buildings_on: FxHashMap<Cell, Vec<ObjectId>> = FxHashMap::default();
    for area in areas {
        for cell in area.cells.cells() {
            buildings_on.entry(cell).or_default().push(area.building);
        }
    }
    for mut change in std::mem::take(&mut map.story.ground) {
        let mut cells_under: IndexMap<&[ObjectId], Vec<Cell>, FxBuildHasher> = IndexMap::default();
        for cell in std::mem::take(&mut change.cells) {
            let buildings = buildings_on.get(&cell).map_or(&[][..], Vec::as_slice);
            cells_under.entry(buildings).or_default().push(cell);
        }
        for (buildings, cells) in cells_under {
            let mut whens = buildings.iter().map(|id| map.objects[*id].when.as_ref());
            let uncovered = whens.try_fold(change.when.clone(), |so_far, when| {
                Some(Condition::both(&so_far, &Some(when?.negated().into())))
            });
            if let Some(when) = uncovered {
                map.story.ground.push(GroundChange {
                    when,
                    cells,
                    ..change
                });
            }
        }
    }
}
