//! The shape of one terrace on the canvas of one cell, and its *turf*: the part of its top that shows
//! between the crags, whatever its terrain.

use runtime::{Cell, Point};

use super::canvas::{CANVAS, Zones, feet, mask_of};
use super::corner::{Corner, REACH, Stretch};
use super::key::{CragKey, Room};
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;

/// How far inside the outline the turf starts, at the sides and at the back.
const SIDE_INSET: i32 = 3;
const BACK_INSET: i32 = 3;

/// How far the turf hangs over the lip, for each column of a straight face's period.
const FRINGE: &[u8; 64] = b"1232101221012321001233210012211012332100122321011223210012333210";
/// How far its edge wanders inward at a side or at the back, likewise.
const WANDER: &[u8; 64] = b"1110000111222111111000001122221111222111000001111100001112222111";

/// One terrace of a [`CragKey`].
#[derive(Clone, Copy)]
pub(super) struct Terrace<'a> {
    pub(super) key: &'a CragKey,
    corners: &'a [Corner],
}

impl<'a> Terrace<'a> {
    /// From the lowest up.
    pub(super) fn all(key: &'a CragKey) -> impl Iterator<Item = Self> {
        let count = CragKey::corner_bounds(key.rows).area() as usize;
        key.corners
            .chunks(count)
            .map(move |corners| Self { key, corners })
    }

    /// Each corner, with the offset of the cell whose top left it is.
    pub(super) fn corners(self) -> impl Iterator<Item = (Cell, Corner)> {
        CragKey::corner_bounds(self.key.rows)
            .cells()
            .zip(self.corners.iter().copied())
    }

    /// One of the four corners of the cell being drawn.
    fn own_corner(self, offset: Cell) -> Corner {
        self.corners[(offset.x + 2 * (offset.y + self.key.rows)) as usize]
    }

    /// The corner that a pixel of the canvas belongs to, and the pixel's offset from it.
    fn corner_at(self, point: Point) -> (Corner, Point) {
        let cell = Cell::new(point.x / PATTERN_TILE, point.y / PATTERN_TILE);
        let offset = (point - cell * PATTERN_TILE).by(-REACH, -REACH);
        (self.own_corner(cell), offset)
    }

    /// Whether the terrace has one of the nine cells round the one being drawn.
    pub(super) fn has_cell(self, offset: Cell) -> bool {
        let corner = Cell::new(offset.x.max(0), offset.y.max(0));
        let index = usize::from(offset.x >= 0) + 2 * usize::from(offset.y >= 0);
        self.own_corner(corner).cells[index]
    }

    /// The pixels within its outline.
    pub(super) fn top(self) -> Mask {
        Mask::from_fn(CANVAS, |point| {
            let (corner, offset) = self.corner_at(point);
            corner.covers(offset)
        })
    }

    /// The part of its `top` that no crag covers, and what hangs over the lip. The result is right to
    /// a few pixels round the cell, and not at the very rim of the canvas.
    pub(super) fn turf(self, top: &Mask, zones: &Zones) -> Mask {
        let inner = &(&top.moved(SIDE_INSET - 1, 0) & &top.moved(1 - SIDE_INSET, 0)) & top;
        let inner = &inner & &top.moved(0, BACK_INSET - 1);
        let mut turf = inner.filtered(|point| {
            let (corner, offset) = self.corner_at(point);
            let across = amount(WANDER, corner, offset.y);
            let down = amount(WANDER, corner, offset.x);
            [
                point.by(across, 0),
                point.by(-across, 0),
                point.by(0, -down),
            ]
            .into_iter()
            .all(|near| inner.has(near))
        });
        for (offset, cell) in self.key.near_cells() {
            if cell.room == Room::Trodden && self.has_cell(offset) {
                turf.add(&mask_of(feet(offset)), Point::default());
            }
        }
        let hanging = (&(&turf.swept(0, 3) - &turf) - &zones.streams).filtered(|point| {
            let (corner, offset) = self.corner_at(point);
            let is_side = matches!(corner.stretches(), [(Stretch::Side, _)]);
            let length = amount(FRINGE, corner, offset.x);
            !is_side && (1..=length).any(|up| turf.has(point.by(0, -up)))
        });
        &turf | &hanging
    }
}

/// The digit of a pattern for the pixel that is `along` from a corner.
fn amount(pattern: &[u8; 64], corner: Corner, along: i32) -> i32 {
    let index = i32::from(corner.phase) * PATTERN_TILE + along + REACH;
    i32::from(pattern[index as usize] - b'0')
}
