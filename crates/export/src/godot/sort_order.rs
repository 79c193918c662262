//! The order in which Godot draws objects, which it sorts by a y in pixels.
//!
//! Of two objects with the same y, Godot draws the earlier node first. The nodes of objects that take
//! part in the story come after all other nodes. Where this would draw two objects in the wrong order,
//! the object that belongs in front is *nudged*: it is sorted a pixel further south.

use std::collections::HashMap;
use std::ops::Range;

use runtime::{Cell, MapData};
use world::can_both_hold;

use crate::engine::EngineStory;

/// The y by which each object is sorted.
pub(super) struct SortOrder<'a> {
    pub map: &'a MapData,
    /// How many pixels each object is nudged, by its index.
    nudges: HashMap<usize, i32>,
}

impl<'a> SortOrder<'a> {
    pub(super) fn new(map: &'a MapData, story: &EngineStory) -> Self {
        let mut order = Self {
            map,
            nudges: HashMap::new(),
        };
        let mut first = 0;
        for row in map.objects.chunk_by(|a, b| a.base == b.base) {
            let indices = first..first + row.len();
            first = indices.end;
            if indices
                .clone()
                .any(|index| story.owner_of_picture(index).is_some())
            {
                order.nudge_row(indices, story);
            }
        }
        order
    }

    /// Works out the nudges of the objects at `indices`, which all have the same base row.
    fn nudge_row(&mut self, indices: Range<usize>, story: &EngineStory) {
        let objects = &self.map.objects;
        // An object that is nudged any further would hide a walker in the middle of its row.
        let greatest_nudge = self.map.tile / 2 - 2;
        let mut objects_by_cell: HashMap<Cell, Vec<usize>> = HashMap::new();
        for index in indices {
            let object = &objects[index];
            let mut nudge = 0;
            for cell in &object.cells {
                let behind = objects_by_cell.entry(cell.at).or_default();
                for &other in behind.iter() {
                    let mut needed = self.nudges[&other];
                    let has_later_node =
                        story.owner_of_picture(other) > story.owner_of_picture(index);
                    if has_later_node {
                        needed += 1;
                    }
                    if needed > nudge && can_both_hold(&objects[other].when, &object.when) {
                        nudge = needed;
                    }
                }
                behind.push(index);
            }
            self.nudges.insert(index, nudge.min(greatest_nudge));
        }
    }

    /// The `y_sort_origin` of an object's tile on `cell`. It is just inside the top of the base row:
    /// behind a walker in that row, and in front of one in the row above.
    pub(super) fn origin(&self, object: usize, cell: Cell) -> i32 {
        let rise = self.map.objects[object].base - cell.y;
        let nudge = self.nudges.get(&object).copied().unwrap_or(0);
        rise * self.map.tile - self.map.tile / 2 + 1 + nudge
    }
}
