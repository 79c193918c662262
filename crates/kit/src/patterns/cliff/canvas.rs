//! The canvas that one cell's crags are drawn on. It has a margin, since outlines, shadows and foam
//! depend on the pixels round them.

use runtime::{Cell, Point, Rect, Size};

use super::corner::REACH;
use super::key::{CragKey, Crossing, NearCell, Room};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;

/// The canvas is the pieces of outline of the cell's four corners.
pub(super) const CANVAS: Size = Size::new(2 * PATTERN_TILE, 2 * PATTERN_TILE);

/// How far south of the cells' sides the outline runs. A walker's feet are low in their cell, so this
/// puts the rock midway between those of two walkers.
const DROP: i32 = 2;

/// The pixels of the cell being drawn.
pub(super) const OWN: Rect = Rect::new(REACH, REACH - DROP, PATTERN_TILE, PATTERN_TILE);

/// Where a walker's feet are in their cell: two rectangles, which make one with cut corners.
const FEET: [Rect; 2] = [Rect::new(4, 9, 8, 5), Rect::new(5, 7, 6, 8)];

/// The pixels of the cell at an offset from the one being drawn.
pub(super) fn cell_rect(offset: Cell) -> Rect {
    OWN.moved(offset * PATTERN_TILE)
}

/// The corner at the top left of the cell at an offset.
pub(super) fn corner_point(offset: Cell) -> Point {
    cell_rect(offset).corner().by(0, DROP)
}

/// Where a walker's feet are on the cell at an offset.
pub(super) fn feet(offset: Cell) -> [Rect; 2] {
    FEET.map(|rect| rect.moved(cell_rect(offset).corner()))
}

pub(super) fn mask_of(rects: impl IntoIterator<Item = Rect>) -> Mask {
    Mask::from_rects(CANVAS, rects)
}

/// The parts of the canvas where something other than rock has the right of way.
pub(super) struct Zones {
    /// Where walkers stand.
    pub(super) feet: Mask,
    /// Where walkers pass from one level to another.
    pub(super) ways: Mask,
    /// Where water does.
    pub(super) streams: Mask,
    pub(super) water: Mask,
}

impl Zones {
    pub(super) fn new(key: &CragKey) -> Self {
        let cells = |is_wanted: fn(NearCell) -> bool| {
            let wanted = key.near_cells().filter(move |(_, cell)| is_wanted(*cell));
            wanted.map(|(offset, _)| offset)
        };
        let gaps = cells(|cell| cell.room == Room::Gap).map(cell_rect);
        let falls = cells(|cell| cell.room == Room::Fall).map(cell_rect);
        Self {
            feet: mask_of(cells(|cell| cell.room == Room::Trodden).flat_map(feet)),
            ways: mask_of(gaps.chain(lanes(key, Crossing::Walker))),
            streams: mask_of(falls.chain(lanes(key, Crossing::Water))),
            water: mask_of(cells(|cell| cell.is_liquid).map(cell_rect)),
        }
    }
}

/// For each side of a cell that is crossed in one way, the halves of the two cells along it.
fn lanes(key: &CragKey, crossing: Crossing) -> Vec<Rect> {
    let mut lanes = Vec::new();
    for (offset, cell) in key.near_cells() {
        if cell.east == Some(crossing) {
            lanes.push(cell_rect(offset).moved(Point::new(REACH, 0)));
        }
        if cell.south == Some(crossing) {
            lanes.push(cell_rect(offset).moved(Point::new(0, REACH)));
        }
    }
    lanes
}
