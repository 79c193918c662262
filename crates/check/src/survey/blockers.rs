//! Which object stands on each cell.

use std::num::NonZeroU32;

use runtime::{Cell, Grid, Size};
use world::{Map, ObjectId};

/// At most one object for each cell of a map.
#[derive(Clone)]
pub(crate) struct Blockers(
    /// One more than the object's index, so that a cell takes four bytes.
    Grid<Option<NonZeroU32>>,
);

impl Blockers {
    pub(super) fn empty(size: Size) -> Self {
        Self(Grid::new(size, None))
    }

    /// For each cell, the first object that keeps a walker off it.
    pub(crate) fn of(map: &Map) -> Self {
        let mut blockers = Self::empty(map.size());
        for (id, object) in map.objects.iter_enumerated().rev() {
            object.fill_blocked(&mut blockers.0, number_of(id));
        }
        blockers
    }

    pub(super) fn set(&mut self, cell: Cell, object: ObjectId) {
        self.0.set(cell, number_of(object));
    }

    /// The object on a cell. `None` if there is no object, or if the cell is outside the map.
    pub(crate) fn at(&self, cell: Cell) -> Option<ObjectId> {
        let number = self.0.get(cell).flatten()?;
        Some(ObjectId::from(number.get() as usize - 1))
    }
}

fn number_of(object: ObjectId) -> Option<NonZeroU32> {
    NonZeroU32::new(usize::from(object) as u32 + 1)
}
