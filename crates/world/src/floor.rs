//! The parts of buildings that are walked on.

use runtime::{Cell, Rect};

use crate::entry::EntryId;
use crate::ids::ObjectId;

/// A flat roof with an outside stair, or the room of a cutaway.
///
/// Its cells are ground like any other: they have their letters and heights in the map's terrain, and
/// the building does not block them. So the rules of walking need not know of floors.
#[derive(Clone, Debug)]
pub struct Floor {
    pub building: ObjectId,
    pub kind: FloorKind,
}

#[derive(Clone, Debug)]
pub enum FloorKind {
    Roof(WalkedRoof),
    Room(Room),
}

#[derive(Clone, Debug)]
pub struct WalkedRoof {
    pub cells: Rect,
    /// Its footprint is one column, from the landing down to the foot.
    pub stair: ObjectId,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub cells: Rect,
    /// The roof and the front, which hide the room until a walker is in it.
    pub cover: ObjectId,
    pub doorways: Vec<Doorway>,
}

/// A door that is no warp, but a gap in the front wall of a room.
#[derive(Clone, Copy, Debug)]
pub struct Doorway {
    pub cells: Rect,
    pub letter: u8,
    pub entry: EntryId,
}

impl Floor {
    pub fn room(&self) -> Option<&Room> {
        match &self.kind {
            FloorKind::Room(room) => Some(room),
            FloorKind::Roof(_) => None,
        }
    }
}

impl Room {
    /// The cells on which a walker is under the cover, in reading order.
    pub fn inside(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.cells.cells().collect();
        cells.extend(self.doorways.iter().flat_map(|door| door.cells.cells()));
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells
    }
}
