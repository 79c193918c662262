//! Which cells of an interior are wall.

use runtime::{Cell, Legend, MapKind};

use crate::map::Map;

/// How a cell of wall is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallPart {
    /// From above.
    Top,
    /// From the front: either row of a wall that faces the viewer.
    Front,
}

impl Map {
    /// The wall on a cell of an interior. `None` for any other cell, and in a town.
    pub fn wall_at(&self, cell: Cell) -> Option<WallPart> {
        if self.kind != MapKind::Interior {
            return None;
        }
        match self.letter_name(self.terrain.get(cell)?) {
            Legend::WALL => Some(WallPart::Top),
            Legend::CORNICE | Legend::FACE | Legend::WINDOW => Some(WallPart::Front),
            _ => None,
        }
    }
}
