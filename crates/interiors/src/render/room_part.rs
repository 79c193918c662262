//! The four parts into which a room's picture is divided.

use crate::placed::letters::{CORNICE, VOID, WALL, is_face};

/// Which part of a room a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RoomPart {
    Outside,
    /// The upper row of a wall that faces the viewer.
    Cornice,
    /// The lower row of such a wall.
    Face,
    Floor,
}

impl RoomPart {
    pub(super) fn of(letter: u8) -> Self {
        match letter {
            WALL | VOID => Self::Outside,
            CORNICE => Self::Cornice,
            letter if is_face(letter) => Self::Face,
            _ => Self::Floor,
        }
    }
}
