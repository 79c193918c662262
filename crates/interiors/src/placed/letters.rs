//! The letters of an interior's plan.

use std::sync::{Arc, LazyLock};

use runtime::{Cell, Grid, Legend, Side};

/// The upper row of a wall that faces the viewer.
pub(crate) const CORNICE: u8 = b'C';
/// The lower row of such a wall.
pub(crate) const FACE: u8 = b'A';
pub(crate) const WINDOW: u8 = b'N';
pub(crate) const STAIR_UP: u8 = b'U';
pub(crate) const STAIR_DOWN: u8 = b'u';
pub(crate) const LIFT: u8 = b'L';
/// A wall that is seen from above.
pub(crate) const WALL: u8 = b'#';
pub(crate) const VOID: u8 = b'-';
pub(crate) const FLOOR: u8 = b'.';
pub(crate) const RUG: u8 = b'r';
pub(crate) const CORRIDOR: u8 = b',';
pub(crate) const MAT: u8 = b'D';
pub(crate) const DOORWAY: u8 = b'd';
pub(crate) const SECRET_DOOR: u8 = b'S';
pub(crate) const PIT: u8 = b'O';
pub(crate) const BRIDGE: u8 = b'=';

/// Each letter and its name, in the order in which messages list them.
pub(crate) const NAMES: &[(u8, &str)] = &[
    (CORNICE, Legend::CORNICE),
    (FACE, Legend::FACE),
    (WINDOW, Legend::WINDOW),
    (STAIR_UP, "stair-up"),
    (STAIR_DOWN, "stair-down"),
    (LIFT, Legend::LIFT),
    (WALL, Legend::WALL),
    (VOID, "void"),
    (FLOOR, "floor"),
    (RUG, "rug"),
    (CORRIDOR, "corridor"),
    (MAT, "mat"),
    (DOORWAY, "doorway"),
    (SECRET_DOOR, "secret-door"),
    (PIT, "pit"),
    (BRIDGE, "bridge"),
];

/// The legend of every interior.
pub(crate) static LEGEND: LazyLock<Arc<Legend>> = LazyLock::new(|| {
    let mut legend = Legend::with_fixed_letters();
    for &(letter, name) in NAMES {
        legend.define(letter, name, is_walkable(letter));
    }
    Arc::new(legend)
});

pub(crate) fn is_walkable(letter: u8) -> bool {
    !is_wall(letter) && !matches!(letter, VOID | PIT)
}

pub(crate) fn is_wall(letter: u8) -> bool {
    matches!(letter, WALL | CORNICE | FACE | WINDOW)
}

/// Whether a letter belongs in the lower row of a wall, under a cornice.
pub(crate) fn is_face(letter: u8) -> bool {
    matches!(letter, FACE | WINDOW) || is_stair_or_lift(letter)
}

pub(crate) fn is_stair_or_lift(letter: u8) -> bool {
    matches!(letter, STAIR_UP | STAIR_DOWN | LIFT)
}

/// The letter on a cell. Outside the plan is void.
pub(crate) fn letter_at(letters: &Grid<u8>, cell: Cell) -> u8 {
    letters.get(cell).unwrap_or(VOID)
}

/// The plan as it is drawn: each secret door looks like the wall that it stands in.
pub(crate) fn visible_letters(letters: &Grid<u8>) -> Grid<u8> {
    let mut visible = letters.clone();
    for cell in letters.find(|letter| letter == SECRET_DOOR) {
        visible[cell] = match letter_at(&visible, cell.toward(Side::West)) {
            CORNICE => CORNICE,
            FACE | WINDOW => FACE,
            _ => WALL,
        };
    }
    visible
}
