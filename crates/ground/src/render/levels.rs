//! Keeping the ground of each level to itself. Two terrains that a cliff of crags parts do not meet, so
//! they draw no border, and each goes on under the rock as if the other were not there.

use kit::{CliffRock, Kit, TerrainId};
use runtime::{Cell, Grid};

/// The index of a cell itself among the nine round it.
const MIDDLE: usize = 4;

/// A cell and its eight neighbours, in reading order. A neighbour outside the map is replaced by
/// the nearest cell inside.
pub(super) fn values_round<T: Copy>(cell: Cell, grid: &Grid<T>) -> [T; 9] {
    std::array::from_fn(|index| grid.clamped(cell + offset_of(index)))
}

fn offset_of(index: usize) -> Cell {
    Cell::new(index as i32 % 3 - 1, index as i32 / 3 - 1)
}

/// The terrains that a cell's own ground is drawn from, given those of the nine cells round it.
pub(super) fn parted_by_cliffs(
    terrains: [TerrainId; 9],
    levels: [u8; 9],
    kit: &Kit,
) -> [TerrainId; 9] {
    let has_crags = || {
        let cliff = kit.art.cliff.as_ref();
        cliff.is_some_and(|cliff| matches!(cliff.rock, CliffRock::Crags(_)))
    };
    if levels != [levels[MIDDLE]; 9] && has_crags() {
        at_level(terrains, levels, levels[MIDDLE], kit)
    } else {
        terrains
    }
}

/// The nine terrains as they would be if the ground of one `level` went on over the others.
pub(super) fn at_level(
    terrains: [TerrainId; 9],
    levels: [u8; 9],
    level: u8,
    kit: &Kit,
) -> [TerrainId; 9] {
    let distance = |from: usize, to: usize| {
        let step = offset_of(from) - offset_of(to);
        step.x.abs() + step.y.abs()
    };
    let is_liquid = |index: usize| kit.catalog.terrain[terrains[index]].liquid;
    std::array::from_fn(|index| {
        let nearest = (0..terrains.len())
            .filter(|other| levels[*other] == level)
            .min_by_key(|other| (distance(index, *other), distance(MIDDLE, *other)))
            .unwrap_or(index);
        // Water at the top of a dry cliff keeps its bank, which is what holds it there.
        let is_held = levels[index] < level && is_liquid(nearest) && !is_liquid(index);
        terrains[if is_held { index } else { nearest }]
    })
}
