//! The rule for one step, given what is underfoot.

use super::height::Height;
use crate::geometry::{Cell, Side};

/// Where a walker is on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub cell: Cell,
    /// On a deck this tells whether the walker is on it or under it.
    pub height: Height,
}

/// The ground of one cell: all that the rule for a step needs to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footing {
    /// Whether it may be stepped on.
    pub walk: bool,
    /// For a ledge, the one direction in which it is jumped.
    pub jump: Option<Side>,
    pub height: Height,
}

impl Footing {
    /// Whether a walker can stand on it, at some height: it is neither blocked nor a ledge.
    #[inline]
    pub fn bears(self) -> bool {
        self.walk && self.jump.is_none()
    }

    /// Whether a warp, a start or a jump may put a walker on this cell. A cell with a deck is ruled
    /// out, since it has two heights and nothing would say which is meant.
    #[inline]
    pub fn takes_a_landing(self) -> bool {
        self.bears() && self.height != Height::DECK
    }

    /// The height that a walker has on this cell, after arriving at `height`.
    #[inline]
    pub fn height_for(self, height: Height) -> Height {
        if self.height == Height::DECK {
            height
        } else {
            self.height
        }
    }
}

/// Where a walker at `height` ends up by stepping onto `cell`, heading in `direction`. `None` if the
/// step is barred. `footing` is `None` outside the map.
///
/// A step onto a ledge is a jump to the cell beyond the ledge. The jump is barred if `is_warp` says
/// that the cell beyond has a warp.
#[inline]
pub fn enter(
    cell: Cell,
    direction: Side,
    height: Height,
    footing: impl Fn(Cell) -> Option<Footing>,
    is_warp: impl Fn(Cell) -> bool,
) -> Option<Position> {
    let ground = footing(cell)?;
    if !ground.walk {
        return None;
    }
    if let Some(jump) = ground.jump {
        let beyond = cell.toward(direction);
        let landing = footing(beyond)?;
        if jump != direction || !landing.takes_a_landing() || is_warp(beyond) {
            return None;
        }
        return Some(Position {
            cell: beyond,
            height: landing.height,
        });
    }
    let new_height = ground.height_for(height);
    if new_height == height || new_height == Height::STAIRS || height == Height::STAIRS {
        Some(Position {
            cell,
            height: new_height,
        })
    } else {
        None
    }
}
