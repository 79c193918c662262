//! A *person*: an entity that has a look.

use runtime::{Entity, LookSheet, MapData, Name, Side};

#[derive(Clone, Copy)]
pub(crate) struct Person<'a> {
    pub entity: &'a Entity,
    /// The name of the look, and its index, among the map's.
    pub look: &'a Name,
    pub look_index: usize,
    pub sheet: &'a LookSheet,
}

impl<'a> Person<'a> {
    /// `None` for an entity with no look.
    pub(super) fn of(entity: &'a Entity, map: &'a MapData) -> Option<Self> {
        let (look_index, look, sheet) = map.looks.get_full(entity.look.as_ref()?)?;
        Some(Self {
            entity,
            look,
            look_index,
            sheet,
        })
    }

    pub(crate) fn facing(&self) -> Side {
        self.entity.facing.unwrap_or(LookSheet::USUAL_FACING)
    }
}
