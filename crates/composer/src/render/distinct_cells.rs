//! Finding the distinct cells of a map's ground, so that each can be drawn once and on any thread.

use std::hash::Hash;

use indexmap::IndexSet;
use rayon::prelude::*;
use runtime::{Cell, Size};
use rustc_hash::FxBuildHasher;

use crate::render::decal::Layer;

/// About how many cells one thread takes at a time. Most maps have fewer.
const BAND_CELLS: usize = 1 << 16;

pub(super) type FxIndexSet<T> = IndexSet<T, FxBuildHasher>;

/// A tile that lies on the ground of one cell.
#[derive(Clone, Copy)]
pub(super) struct Decal {
    /// The cell's index in reading order.
    pub cell_index: u32,
    pub tile: StackedTile,
}

/// One of the tiles that a cell is drawn from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct StackedTile {
    pub layer: Layer,
    /// An index into the decals' art or, for the lowest tile of a stack, into the ground's keys.
    pub art_index: u32,
}

/// The distinct cells of a map or of some of its rows, in the order of their first use.
pub(super) struct DistinctCells<K> {
    pub ground_keys: FxIndexSet<K>,
    /// Each is a cell's own ground, and then its decals from the lowest up.
    pub stacks: FxIndexSet<Vec<StackedTile>>,
}

impl<K: Eq + Hash + Send> DistinctCells<K> {
    /// Also gives each cell's index into `stacks`, in reading order. `ground_key` gets a cell and
    /// whether any decal lies on it.
    pub(super) fn find(
        size: Size,
        mut decals: Vec<Decal>,
        ground_key: impl Fn(Cell, bool) -> K + Sync,
    ) -> (Self, Vec<u32>) {
        decals.par_sort_by_key(|decal| (decal.cell_index, decal.tile.layer));
        let width = size.x as usize;
        let band_rows = BAND_CELLS.div_ceil(width);
        let mut stack_indices = vec![0; width * size.y as usize];
        let bands: Vec<Self> = stack_indices
            .par_chunks_mut(band_rows * width)
            .enumerate()
            .map(|(band, slots)| {
                Self::in_band(band * band_rows, width, slots, &decals, &ground_key)
            })
            .collect();

        let mut all = Self::empty();
        let slots_by_band = stack_indices.chunks_mut(band_rows * width);
        for (band, slots) in bands.into_iter().zip(slots_by_band) {
            let new_indices = all.append(band);
            for slot in slots {
                *slot = new_indices[*slot as usize];
            }
        }
        (all, stack_indices)
    }

    fn empty() -> Self {
        Self {
            ground_keys: FxIndexSet::default(),
            stacks: FxIndexSet::default(),
        }
    }

    /// The distinct cells of the rows from `top` on that `slots` has room for. Each slot gets its
    /// cell's index into `stacks`. `decals` are those of the whole map, in order.
    fn in_band(
        top: usize,
        width: usize,
        slots: &mut [u32],
        decals: &[Decal],
        ground_key: impl Fn(Cell, bool) -> K,
    ) -> Self {
        let mut cell_index = (top * width) as u32;
        let first_decal = decals.partition_point(|decal| decal.cell_index < cell_index);
        let mut decals_by_cell = decals[first_decal..]
            .chunk_by(|a, b| a.cell_index == b.cell_index)
            .peekable();
        let mut band = Self::empty();
        let mut stack = Vec::new();
        for (y, row) in (top as i32..).zip(slots.chunks_mut(width)) {
            for (x, slot) in (0..).zip(row) {
                let decals = decals_by_cell
                    .next_if(|decals| decals[0].cell_index == cell_index)
                    .unwrap_or_default();
                cell_index += 1;
                let key = ground_key(Cell::new(x, y), !decals.is_empty());
                stack.clear();
                stack.push(StackedTile {
                    layer: Layer::UnderShadows,
                    art_index: band.ground_keys.insert_full(key).0 as u32,
                });
                stack.extend(decals.iter().map(|decal| decal.tile));
                *slot = index_in(&mut band.stacks, &stack);
            }
        }
        band
    }

    /// Takes in the cells of later rows. Gives the index that each of their stacks has now.
    fn append(&mut self, band: Self) -> Vec<u32> {
        let mut key_indices = Vec::new();
        for key in band.ground_keys {
            key_indices.push(self.ground_keys.insert_full(key).0 as u32);
        }
        let mut stack_indices = Vec::new();
        for mut stack in band.stacks {
            stack[0].art_index = key_indices[stack[0].art_index as usize];
            stack_indices.push(self.stacks.insert_full(stack).0 as u32);
        }
        stack_indices
    }
}

/// The index of a value in a set. It is cloned only if it has to be added.
#[inline]
pub(super) fn index_in<T: Clone + Eq + Hash>(set: &mut FxIndexSet<T>, value: &T) -> u32 {
    match set.get_index_of(value) {
        Some(index) => index as u32,
        None => set.insert_full(value.clone()).0 as u32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_of_several_bands_keeps_each_cell_and_the_order_of_first_use() {
        let size = Size::new(301, 700);
        let key_of = |cell: Cell, has_decals: bool| (cell.x % 3 + cell.y / 100, has_decals);
        let tile_on = |cell_index: u32| StackedTile {
            layer: Layer::UnderShadows,
            art_index: cell_index % 5,
        };
        let decals = (0..301 * 700).rev().filter(|index| index % 11 == 0);
        let decals = decals.map(|cell_index| Decal {
            cell_index,
            tile: tile_on(cell_index),
        });

        let (cells, stack_indices) = DistinctCells::find(size, decals.collect(), key_of);

        let mut stacks_seen = 0;
        for (index, stack_index) in (0..).zip(stack_indices) {
            let cell = Cell::new(index as i32 % 301, index as i32 / 301);
            let expected = Vec::from_iter((index % 11 == 0).then(|| tile_on(index)));
            let stack = &cells.stacks[stack_index as usize];
            let key = cells.ground_keys[stack[0].art_index as usize];
            assert_eq!(key, key_of(cell, !expected.is_empty()), "at {cell}");
            assert!(stack[1..] == expected, "at {cell}");
            assert!(stack_index <= stacks_seen, "at {cell}");
            stacks_seen = stacks_seen.max(stack_index + 1);
        }
        assert_eq!(stacks_seen, 9 * 6);
    }
}
