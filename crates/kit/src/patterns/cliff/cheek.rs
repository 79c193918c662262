//! The *cheek* of stairs that climb a side: their south wall, which grows from step to step. A fitting
//! cannot show that, since it does not know which way it climbs.

use runtime::{Cell, Rect, Side};

use super::canvas::{OWN, mask_of};
use super::key::{CragKey, Crossing, Room};
use super::plateau::Plateau;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;

/// How wide a step is.
const TREAD: i32 = PATTERN_TILE / 2;
/// How much higher each is than the last.
const RISE: i32 = 2;

/// The pixels of the cell being drawn that are cheek.
pub(super) fn cheek(key: &CragKey) -> Mask {
    let own = Cell::default();
    let is_gap = |offset: Cell| key.near_cell(offset).room == Room::Gap;
    let mut steps = Vec::new();
    if is_gap(own) && !is_gap(own.toward(Side::South)) {
        for west in [own.toward(Side::West), own] {
            if key.near_cell(west).east != Some(Crossing::Way) {
                continue;
            }
            let rises_east = Plateau::rises_east(key, west);
            let is_upper = rises_east != (west == own);
            for half in 0..2 {
                let step = 2 * i32::from(is_upper) + if rises_east { half } else { 1 - half };
                let height = (step + 1) * RISE;
                let left = OWN.x + half * TREAD;
                steps.push(Rect::new(left, OWN.bottom() - height, TREAD, height));
            }
        }
    }
    mask_of(steps)
}
