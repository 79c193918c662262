//! Keeping the ground of each level to itself. Two terrains that a cliff of crags parts do not meet, so
//! they draw no border, and each goes on under the rock as if the other were not there.

use kit::{Kit, TerrainId};
use runtime::{Cell, Size};

use crate::placed::floor::terrain_or_floor;

/// The index of a cell itself among the nine round it.
pub(super) const MIDDLE: usize = 4;

/// A cell and its eight neighbours, in reading order. A neighbour outside the map is replaced by
/// the nearest cell inside.
pub(super) fn cells_round(cell: Cell, map: Size) -> [Cell; 9] {
    std::array::from_fn(|index| {
        let near = cell + offset_of(index);
        Cell::new(near.x.clamp(0, map.x - 1), near.y.clamp(0, map.y - 1))
    })
}

fn offset_of(index: usize) -> Cell {
    Cell::new(index as i32 % 3 - 1, index as i32 / 3 - 1)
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
    let is_liquid = |index: usize| terrain_or_floor(terrains[index], &kit.catalog).liquid;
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
