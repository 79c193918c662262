//! A town that is laid out.

use composer::MapBuilder;
use runtime::{Cell, Legend};
use rustc_hash::FxHashSet;
use world::{Map, Section};

use crate::placed::cave::Cave;
use crate::placed::ground::Ground;
use crate::placed::input::TownRenderInput;
use crate::placed::stages::Stages;

/// A laid-out town: the map that the gate checks, and the separate input that the renderer reads.
#[derive(Debug)]
pub struct Town {
    pub map: Map,
    pub render_input: TownRenderInput,
}

impl Town {
    pub(super) fn new(
        builder: MapBuilder,
        ground: Ground,
        stages: Option<Stages>,
        caves: Vec<Cave>,
    ) -> Self {
        let (map, pieces) = builder.finish();
        let mut letters = map.terrain.clone();
        for cell in caves.iter().flat_map(|cave| cave.mouth.cells()) {
            if letters[cell] == Legend::DOOR {
                letters[cell] = Legend::CLIFF;
            }
        }
        let render_input = TownRenderInput {
            ground,
            letters,
            has_heights: map.collision.heights.is_some(),
            pieces,
            caves,
            stages: stages.map(Box::new),
            unchanged_terrain: None,
        };
        Self { map, render_input }
    }

    /// Takes away the scattered props that block any of `cells`, so that a walker can be put there.
    ///
    /// Only those props are removed. Had `scatter` avoided the cells in the first place, the props near
    /// them would have changed too.
    pub fn clear_scatter(&mut self, cells: &[Cell]) {
        let map = &mut self.map;
        let blocked: FxHashSet<Cell> = cells
            .iter()
            .copied()
            .filter(|cell| !map.collision.walks(*cell))
            .collect();
        if blocked.is_empty() {
            return;
        }
        // Scatter comes last, so no other object's id changes.
        let first_scattered = map
            .objects
            .partition_point(|object| object.entry.section != Section::Scatter);
        let pieces = &mut self.render_input.pieces;
        let scattered_objects = map.objects.split_off(first_scattered);
        let scattered_pieces = pieces.split_off(first_scattered);
        for (object, piece) in scattered_objects.into_iter().zip(scattered_pieces) {
            if !object.blocked_cells().any(|cell| blocked.contains(&cell)) {
                map.objects.push(object);
                pieces.push(piece);
            }
        }
        map.derive_collision();
    }
}
