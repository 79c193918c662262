//! The depths of a sea: `shallows` along its beaches, and its `deep` terrain beyond its `shelf`.

use kit::{Art, TerrainId};
use runtime::{Cell, Grid};
use typed_index_collections::{TiVec, ti_vec};
use world::noise;

/// Distances are in thirds of a cell, in which a diagonal step is nearly a whole number.
const STEP: u8 = 3;
const DIAGONAL_STEP: u8 = 4;
/// The seed of the noise that makes the edge of a shelf wander.
const SHELF_SEED: u64 = 2;
/// Over how many cells it wanders in and out.
const WANDER: i32 = 5;

/// Draws the depths of each terrain that has them into `visible`.
///
/// Distances are measured on `unchanged`, the map without its areas that have a `when`, since the story
/// changes the picture only within two cells of those.
pub(super) fn add_depths(
    visible: &mut Grid<TerrainId>,
    actual: &Grid<TerrainId>,
    unchanged: &Grid<TerrainId>,
    art: &Art,
) {
    let mut is_used: TiVec<TerrainId, bool> = ti_vec![false; art.terrain.len()];
    for &id in actual.values() {
        is_used[id] = true;
    }
    for id in is_used.keys().filter(|id| is_used[*id]) {
        let terrain = &art.terrain[id];
        let shelf = terrain.shelf * i32::from(STEP);
        if let Some(deep) = terrain.deep
            && terrain.shelf > 1
        {
            let to_land = distances(unchanged, |other| art.terrain[other].model != terrain.model);
            for cell in actual.find(|other| other == id) {
                if i32::from(to_land[cell]) > shelf + wander(cell) {
                    visible[cell] = deep;
                }
            }
        }
        if let Some(shallows) = terrain.shallows {
            let to_beach = distances(unchanged, |other| terrain.has_beach(&art.terrain[other]));
            let reach = (shelf / 2).max(i32::from(DIAGONAL_STEP));
            for cell in actual.find(|other| other == id) {
                if i32::from(to_beach[cell]) <= reach + 1 {
                    visible[cell] = shallows;
                }
            }
        }
    }
}

/// From -3 to 3 thirds of a cell. It changes smoothly, so that it leaves no specks.
fn wander(cell: Cell) -> i32 {
    let block = Cell::new(cell.x / WANDER, cell.y / WANDER);
    let (east, south) = (cell.x % WANDER, cell.y % WANDER);
    let at = |dx, dy| (noise(SHELF_SEED, block.by(dx, dy)) % 9) as i32 - 4;
    let row = |dy| at(0, dy) * (WANDER - east) + at(1, dy) * east;
    (row(0) * (WANDER - south) + row(1) * south) / (WANDER * WANDER)
}

/// How far each cell is from the nearest terrain that is `wanted`, up to 255.
fn distances(terrain: &Grid<TerrainId>, wanted: impl Fn(TerrainId) -> bool) -> Grid<u8> {
    let mut distances = terrain.map(|id| if wanted(*id) { 0 } else { u8::MAX });
    let last = terrain.size().by(-1, -1);
    // One pass from the top left and one from the bottom right, each over the neighbours behind it.
    for (first, direction) in [(Cell::default(), 1), (last, -1)] {
        for place in terrain.bounds().cells() {
            let cell = first + place * direction;
            for (dx, dy, step) in [
                (-1, 0, STEP),
                (-1, -1, DIAGONAL_STEP),
                (0, -1, STEP),
                (1, -1, DIAGONAL_STEP),
            ] {
                if let Some(behind) = distances.get(cell + Cell::new(dx, dy) * direction) {
                    distances[cell] = distances[cell].min(behind.saturating_add(step));
                }
            }
        }
    }
    distances
}
