//! *Flanks*: the boulders that hide where a cliff is cut for stairs, a ledge or a waterfall.

use runtime::{Cell, Point, Side};

use super::canvas::cell_rect;
use super::corner::REACH;
use super::key::{CragKey, Crossing, Room};
use super::plateau::Plateau;
use super::ranks::PlacedCrag;
use super::sheet::{CragKind, Crags};

/// How far the boulders down the side of a gap stand into it.
const OVERLAP: i32 = 2;
/// Which boulders those are on each cell, and how far down it their feet are.
const DOWN_A_FACE: [(usize, i32); 2] = [(1, 12), (0, 19)];
/// The two ends of a way across a side. For each, how far down the way's cell are the feet of the
/// boulder that ends the side, and of the stones that lead from it to the stairs or the ledge, on the low
/// ground and on the high.
const WAY_ENDS: [(Side, i32, [i32; 2]); 2] =
    [(Side::North, 4, [6, 2]), (Side::South, 22, [21, 20])];

/// The foot of the boulder that ends a back, from the corner where a way cuts it.
const BACK_END: Point = Point::new(3, 7);

/// `has_falls` is whether waterfalls are drawn.
pub(super) fn flanks(key: &CragKey, crags: &Crags, has_falls: bool) -> Vec<PlacedCrag> {
    let mut placed = Vec::new();
    let is_cut = |room: Room| room == Room::Gap || (room == Room::Fall && has_falls);
    for (offset, west) in key.near_cells().filter(|(offset, _)| offset.x < 1) {
        let beside = offset.toward(Side::East);
        let east = key.near_cell(beside);
        let seam = cell_rect(beside).corner();
        if west.room == Room::Face && is_cut(east.room) {
            add_down_a_face(seam, -1, crags, &mut placed);
        } else if east.room == Room::Face && is_cut(west.room) {
            add_down_a_face(seam, 1, crags, &mut placed);
        } else if west.east == Some(Crossing::Way) {
            add_way_ends(key, offset, &mut placed);
        }
        if offset.y < 1 {
            add_back_end(key, offset, &mut placed);
        }
    }
    placed
}

/// `seam` is the top of the side between a face and a gap, and the face lies in the `direction` along x.
fn add_down_a_face(seam: Point, direction: i32, crags: &Crags, placed: &mut Vec<PlacedCrag>) {
    for (index, y) in DOWN_A_FACE {
        let width = crags.get(CragKind::Boulder, index).sunlit.width();
        let left = if direction < 0 {
            OVERLAP - width
        } else {
            -OVERLAP
        };
        placed.push(PlacedCrag::at(
            CragKind::Boulder,
            index,
            seam.by(left + width / 2, y),
        ));
    }
}

/// `west` is the offset of a cell whose east side a walker crosses.
fn add_way_ends(key: &CragKey, west: Cell, placed: &mut Vec<PlacedCrag>) {
    let east = west.toward(Side::East);
    let seam = cell_rect(east).corner();
    let rises_east = Plateau::rises_east(key, west);
    for (side, boulder_foot, stone_feet) in WAY_ENDS {
        let next = west.toward(side);
        if next.y.abs() > 1 || key.near_cell(next).east == Some(Crossing::Way) {
            continue;
        }
        placed.push(PlacedCrag::at(
            CragKind::Boulder,
            0,
            seam.by(0, boulder_foot),
        ));
        for (cell, x) in [(west, 1 - REACH), (east, REACH - 1)] {
            if matches!(key.near_cell(cell).room, Room::Gap | Room::Ledge) {
                let stone_foot = stone_feet[usize::from(rises_east == (cell == east))];
                placed.push(PlacedCrag::at(CragKind::Stone, 0, seam.by(x, stone_foot)));
            }
        }
    }
}

/// Ends the back at the south-east corner of the cell at `west`, if a way crosses it on one side only.
fn add_back_end(key: &CragKey, west: Cell, placed: &mut Vec<PlacedCrag>) {
    let east = west.toward(Side::East);
    let corner = east.toward(Side::South);
    let cells = [west, east, west.toward(Side::South), corner].map(|cell| key.near_cell(cell));
    if cells
        .iter()
        .any(|cell| matches!(cell.room, Room::Face | Room::Fall))
    {
        return;
    }
    let outward = match [cells[0].south, cells[1].south].map(|south| south == Some(Crossing::Way)) {
        [true, false] => 1,
        [false, true] => -1,
        _ => return,
    };
    let foot = cell_rect(corner)
        .corner()
        .by(outward * BACK_END.x, BACK_END.y);
    placed.push(PlacedCrag::at(CragKind::Boulder, 0, foot));
}
