//! What a plan means in a *cavern*, which is an interior with natural walls.

use runtime::{Cell, Grid, Rect, When};

use crate::placed::letters::{SECRET_DOOR, VOID, is_stair_or_lift, is_wall};

/// A dark way into the rock, where a warp lies in a face.
#[derive(Debug, Hash)]
pub(crate) struct Opening {
    /// One row of cells.
    pub mouth: Rect,
    /// It is shut rock unless this holds.
    pub when: When,
}

/// Whether a letter is drawn as rock. Which rock shows a face follows from the plan's shape, not from its letters.
pub(crate) fn is_rock(letter: u8) -> bool {
    is_wall(letter) || is_stair_or_lift(letter) || matches!(letter, VOID | SECRET_DOOR)
}

/// The cells that are drawn as rock.
pub(crate) fn rock_cells(letters: &Grid<u8>, openings: &[Opening]) -> Grid<bool> {
    let mut rock = letters.map(|letter| is_rock(*letter));
    for opening in openings {
        rock.fill(opening.mouth, true);
    }
    rock
}

/// Whether a cell of the map is open, and not rock.
pub(crate) fn is_open(letters: &Grid<u8>, cell: Cell) -> bool {
    letters.get(cell).is_some_and(|letter| !is_rock(letter))
}
