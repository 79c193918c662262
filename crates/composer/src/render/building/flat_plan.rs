//! Where the parapet, the piers and the stair of a flat roof are.
//!
//! The *coping* is the top of the parapet. A *pier* is a post in the parapet, which stands a little higher.

use kit::{Art, Mask, PATTERN_TILE};
use runtime::{Point, Rect, Size};

use super::blueprint::Blueprint;
use crate::placed::floor::{FloorDesign, LANDING_ROWS};
use crate::spec::building::StairSide;

pub(super) const CELL: i32 = PATTERN_TILE;
/// How thick the coping is.
pub(super) const COPING: i32 = 5;
/// How far a pier stands above the coping.
const PIER_RISE: i32 = 2;
const PIER: Size = Size::new(8, 6);
/// About how many bays lie between two piers.
const PIER_BAYS: i32 = 4;
/// How far the front parapet rises above the eave, and so hides the feet of those behind it.
const FRONT_RISE: i32 = 6;
/// How far the back parapet of a walked roof is moved up, to leave the top row to the walkers.
const BACK_LIFT: i32 = 6;
/// How far the treads reach under the roof, to meet a wall that stands in.
const UNDER_EAVE: i32 = 8;
/// How far the piers hang down over the wall, at most.
const OVERHANG: i32 = 4;

/// Where things are. Rectangles are given for a 16-pixel tile and a stair to the east.
pub(super) struct Plan<'a> {
    art: &'a Art,
    /// Of the building, without the stair.
    pub width: i32,
    eave: i32,
    pub ground: i32,
    pub stair: Option<StairSide>,
    /// The top of the back piers, and of the layers.
    top: i32,
    /// Of the layers, in the kit's pixels.
    pub size: Size,
}

impl<'a> Plan<'a> {
    pub(super) fn new(blueprint: &Blueprint<'a>) -> Self {
        let design = blueprint.design;
        let art = blueprint.art;
        let (stair, top, size) = match design.floor {
            Some(FloorDesign::Roof(roof)) => {
                let size = design.size.by(1, 0) * art.tile;
                (
                    Some(roof.stair),
                    -BACK_LIFT,
                    size.by(0, art.scale(BACK_LIFT)),
                )
            }
            _ => {
                let size = Size::new(design.size.x, blueprint.roof_rows()) * art.tile;
                (None, 0, size.by(0, art.scale(OVERHANG)))
            }
        };
        Self {
            art,
            width: design.size.x * CELL,
            eave: blueprint.roof_rows() * CELL,
            ground: design.size.y * CELL,
            stair,
            top,
            size,
        }
    }

    /// The top left of the layers, in the kit's pixels from that of the building.
    pub(super) fn corner(&self) -> Point {
        let x = if self.stair == Some(StairSide::West) {
            -CELL
        } else {
            0
        };
        self.art.scale_point(x, self.top)
    }

    pub(super) fn mask(&self, rects: &[Rect]) -> Mask {
        let placed = rects.iter().map(|rect| {
            let x = match self.stair {
                Some(StairSide::West) => self.width + CELL - rect.right(),
                _ => rect.x,
            };
            // Rounding down keeps a length the same on every cell.
            let scaled = |length: i32| (length * self.art.tile).div_euclid(CELL);
            let placed = between(
                scaled(x),
                scaled(rect.y),
                scaled(x + rect.w),
                scaled(rect.bottom()),
            );
            placed.moved(Point::new(0, -self.corner().y))
        });
        Mask::from_rects(self.size, placed)
    }

    /// The top of the front parapet's coping.
    pub(super) fn front(&self) -> i32 {
        self.eave - FRONT_RISE
    }

    /// Where that coping ends. The cornice under it takes the place of an outline.
    pub(super) fn front_edge(&self) -> i32 {
        self.front() + COPING - 1
    }

    /// The top of the pier at the corner of the stair's landing.
    fn landing(&self) -> i32 {
        match self.eave - LANDING_ROWS * CELL {
            0 => self.top,
            top => top - PIER_RISE,
        }
    }

    /// Where the stair's own parapet ends. The last cell is open at the side, as it is for a walker.
    fn newel(&self) -> i32 {
        self.ground - CELL - PIER_RISE
    }

    /// The coping, and all that it goes round.
    pub(super) fn outside(&self) -> Vec<Rect> {
        let mut rects = vec![between(
            0,
            self.top + PIER_RISE,
            self.width,
            self.front_edge(),
        )];
        if self.stair.is_some() {
            let top = self.landing() + PIER_RISE;
            rects.push(between(self.width, top, self.width + CELL, self.newel()));
        }
        rects
    }

    pub(super) fn inside(&self) -> Vec<Rect> {
        let top = PIER_RISE + COPING - 1;
        let mut rects = vec![between(
            COPING,
            self.top + top,
            self.width - COPING,
            self.eave,
        )];
        if self.stair.is_some() {
            let (top, east) = (self.landing() + top, self.width + CELL - COPING);
            rects.push(between(self.width - COPING, top, east, self.front()));
            rects.push(between(self.width, top, east, self.ground));
        }
        rects
    }

    /// The tops of the piers: those behind a walker on the roof, and those in front.
    pub(super) fn piers(&self) -> (Vec<Rect>, Vec<Rect>) {
        let bays = self.width / CELL;
        let spans = (bays / PIER_BAYS).max(1);
        let (mut back, mut front) = (Vec::new(), Vec::new());
        for pier in 0..=spans {
            // Counted from the nearer end, so that the two halves match.
            let bay = if 2 * pier <= spans {
                pier * bays / spans
            } else {
                bays - (spans - pier) * bays / spans
            };
            let middle = if 2 * pier == spans {
                self.width / 2
            } else {
                bay * CELL
            };
            let x = (middle - PIER.x / 2).clamp(0, self.width - PIER.x);
            let is_open_to_landing =
                pier == spans && self.stair.is_some() && self.landing() == self.top;
            if !is_open_to_landing {
                back.push(Rect::at(Point::new(x, self.top), PIER));
            }
            front.push(Rect::at(Point::new(x, self.front() - PIER_RISE), PIER));
        }
        if self.stair.is_some() {
            let x = self.width + CELL - PIER.x;
            back.push(Rect::at(Point::new(x, self.landing()), PIER));
            back.push(Rect::new(x + 1, self.newel() - PIER.y, PIER.x - 1, PIER.y));
        }
        (back, front)
    }

    /// The treads, from the landing down to the ground.
    pub(super) fn flight(&self) -> Mask {
        self.mask(&[
            between(self.width, self.front() + 1, self.width + CELL, self.ground),
            between(self.width - UNDER_EAVE, self.eave, self.width, self.ground),
        ])
    }
}

pub(super) fn between(left: i32, top: i32, right: i32, bottom: i32) -> Rect {
    Rect::new(left, top, right - left, bottom - top)
}
