//! The part of a building that is walked on: a flat roof with an outside stair, or the room of a cutaway.
//!
//! Cells count from the top left of the building's picture.

use kit::{FloorId, WallpaperId};
use runtime::{Rect, Size};

use crate::spec::building::StairSide;

/// How many rows of the roof the stair's landing lies beside.
pub(crate) const LANDING_ROWS: i32 = 2;
/// How many rows a room's back wall takes.
pub(crate) const BACK_WALL_ROWS: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FloorDesign {
    Roof(RoofDesign),
    Room(RoomDesign),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoofDesign {
    pub rows: i32,
    pub stair: StairSide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RoomDesign {
    /// The upper row of the back wall.
    pub top: i32,
    pub floor: FloorId,
    pub wallpaper: WallpaperId,
}

/// The pictures that a building with a floor is cut into. Such a building has no wings, so these take
/// their place as its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The front under a walked roof. A cutaway's has only the shadow.
    Main,
    /// The parapet along the back and the sides, which every walker on the roof is in front of.
    BackParapet,
    FrontParapet,
    /// It has no picture, since its treads are in the `Floor`.
    Stair,
    /// The roof and the front of a cutaway.
    Cover,
    /// What is drawn into the ground, for shadows to fall on.
    Floor,
    /// What is drawn into the ground over the shadows.
    RoomWalls,
}

impl FloorDesign {
    /// Whether the building's top row is no part of it, so that a walker may pass behind that.
    pub(crate) fn spares_top_row(self) -> bool {
        matches!(self, Self::Room(room) if room.top > 0)
    }
}

impl Part {
    pub(crate) const COUNT: usize = Self::RoomWalls as usize + 1;

    /// Whether the block `block` is drawn before all else of its base row.
    pub(crate) fn is_rearmost(block: u8) -> bool {
        block == Self::BackParapet as u8 || block == Self::Cover as u8
    }
}

impl RoofDesign {
    /// The roof of a building of `size`.
    pub(crate) fn cells(self, size: Size) -> Rect {
        Rect::new(0, 0, size.x, self.rows)
    }

    /// The column beside the building, from the landing down to the foot of the stair.
    pub(crate) fn stair_cells(self, size: Size) -> Rect {
        let x = match self.stair {
            StairSide::West => -1,
            StairSide::East => size.x,
        };
        let top = self.rows - LANDING_ROWS;
        Rect::new(x, top, 1, size.y - top)
    }
}

impl RoomDesign {
    /// The floor in a building of `size`. Walls of one cell stand at its sides and in front.
    pub(crate) fn cells(self, size: Size) -> Rect {
        let top = self.top + BACK_WALL_ROWS;
        Rect::new(1, top, size.x - 2, size.y - 1 - top)
    }
}
