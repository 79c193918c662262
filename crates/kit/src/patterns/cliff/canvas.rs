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

/// The narrowest that a path may be, from a cell's feet to those of the next to the east and the south.
const PATHS: [Rect; 2] = [Rect::new(8, 9, 16, 5), Rect::new(5, 12, 6, 16)];
/// A way or a stream takes the nearer half of each of its two cells.
const LANES: [Rect; 2] = [
    Rect::new(REACH, 0, PATTERN_TILE, PATTERN_TILE),
    Rect::new(0, REACH, PATTERN_TILE, PATTERN_TILE),
];

/// The pixels of the cell at an offset from the one being drawn.
pub(super) fn cell_rect(offset: Cell) -> Rect {
    OWN.moved(offset * PATTERN_TILE)
}

/// The corner at the top left of the cell at an offset.
pub(super) fn corner_point(offset: Cell) -> Point {
    cell_rect(offset).corner().by(0, DROP)
}

pub(super) fn mask_of(rects: impl IntoIterator<Item = Rect>) -> Mask {
    Mask::from_rects(CANVAS, rects)
}

/// The parts of the canvas where something other than rock has the right of way.
pub(super) struct Zones {
    /// Where walkers stand, and the paths between those places.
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
        let feet = cells(|cell| cell.room == Room::Trodden)
            .flat_map(|offset| FEET.map(|rect| rect.moved(cell_rect(offset).corner())));
        let ways = [Crossing::Way, Crossing::Apron]
            .into_iter()
            .flat_map(|crossing| crossings(key, crossing, LANES));
        Self {
            feet: mask_of(feet.chain(crossings(key, Crossing::Path, PATHS))),
            ways: mask_of(gaps.chain(ways)),
            streams: mask_of(falls.chain(crossings(key, Crossing::Water, LANES))),
            water: mask_of(cells(|cell| cell.is_liquid).map(cell_rect)),
        }
    }
}

/// A rectangle for each side of a cell that is crossed in one way. `shapes` are those for an east and
/// a south side, from the cell's top left.
fn crossings(key: &CragKey, crossing: Crossing, shapes: [Rect; 2]) -> Vec<Rect> {
    let mut rects = Vec::new();
    for (offset, cell) in key.near_cells() {
        for (side, shape) in [cell.east, cell.south].into_iter().zip(shapes) {
            if side == Some(crossing) {
                rects.push(shape.moved(cell_rect(offset).corner()));
            }
        }
    }
    rects
}
