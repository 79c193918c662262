//! The shape of one plateau on the canvas of one cell, and its *turf*: the part of its top that shows
//! between the crags, whatever its terrain.

use runtime::{Cell, Point, Rect};

use super::canvas::{CANVAS, Zones, cell_rect, mask_of};
use super::corner::{Corner, REACH, Stretch};
use super::key::CragKey;
use crate::patterns::tile::PATTERN_TILE;
use crate::pixels::mask::Mask;

/// How far inside the outline the turf starts, at least.
const INSET: i32 = 2;
/// The same at the sides of a plateau that is one cell wide, whose edge does not wander.
const NARROW_INSET: i32 = 1;
/// The least turf that a cell of such a plateau has, so that its ends are round and not pointed.
const NARROW_TURF: [Rect; 3] = [
    Rect::new(2, 8, 12, 6),
    Rect::new(3, 6, 10, 9),
    Rect::new(5, 5, 6, 11),
];

/// How far the turf hangs over the lip, for each column of a straight face's period.
const FRINGE: &[u8; 64] = b"1122100012332100001232110012210001122332100121000122100123321000";
const LONGEST_FRINGE: i32 = 3;
/// How much further in its edge wanders at the back, likewise.
const WANDER: &[u8; 64] = b"1111122222222111100011223332221111122221110001111111222233332211";
/// And at a side, where it hangs over the crags in tufts.
const TUFTS: &[u8; 64] = b"3321133332213333321013333211333332213332101333332113333322113333";
/// And at a bend.
const BEND_WANDER: i32 = 1;
/// And at the inner corner of a back, where the rock would otherwise be pinched.
const NOOK_WANDER: i32 = 3;

/// One plateau of a [`CragKey`].
#[derive(Clone, Copy)]
pub(super) struct Plateau<'a> {
    pub(super) key: &'a CragKey,
    corners: &'a [Corner],
}

impl<'a> Plateau<'a> {
    /// From the lowest up.
    pub(super) fn all(key: &'a CragKey) -> impl Iterator<Item = Self> {
        let count = CragKey::corner_bounds(key.rows).area() as usize;
        key.corners
            .chunks(count)
            .map(move |corners| Self { key, corners })
    }

    /// Whether the cell to the east of the one at the offset `west` is the higher of the two.
    pub(super) fn rises_east(key: &'a CragKey, west: Cell) -> bool {
        Self::all(key).any(|plateau| plateau.has_cell(west.by(1, 0)) && !plateau.has_cell(west))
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

    /// Whether the plateau has one of the nine cells round the one being drawn.
    fn has_cell(self, offset: Cell) -> bool {
        let corner = Cell::new(offset.x.max(0), offset.y.max(0));
        let index = usize::from(offset.x >= 0) + 2 * usize::from(offset.y >= 0);
        self.own_corner(corner).cells[index]
    }

    /// The pixels of its cells.
    pub(super) fn squares(self) -> Mask {
        let cells = self.key.near_cells().map(|(offset, _)| offset);
        mask_of(cells.filter(|cell| self.has_cell(*cell)).map(cell_rect))
    }

    /// The pixels within its outline.
    pub(super) fn top(self) -> Mask {
        Mask::from_fn(CANVAS, |point| {
            let (corner, offset) = self.corner_at(point);
            corner.covers(offset)
        })
    }

    /// The part of its `top` that no crag covers, and what hangs over the lip.
    pub(super) fn turf(self, top: &Mask, zones: &Zones) -> Mask {
        let outside = top.inverse();
        let inner = |inset: i32| {
            let sides = &outside.swept(inset, 0) | &outside.swept(-inset, 0);
            (&sides | &outside.swept(0, INSET + 1)).inverse()
        };
        let broad = inner(INSET);
        let mut turf = broad.filtered(|point| {
            let (corner, offset) = self.corner_at(point);
            let (across, down) = match corner.stretches() {
                [(Stretch::Side, _)] => (amount(TUFTS, corner, offset.y), 0),
                [(Stretch::BackNook, _)] => (NOOK_WANDER, BEND_WANDER),
                [(Stretch::Back, _)] => (0, amount(WANDER, corner, offset.x) - BEND_WANDER),
                _ => (BEND_WANDER, 0),
            };
            let is_inside =
                |near: Point| broad.has(near) || !Rect::at(Point::default(), CANVAS).has(near);
            is_inside(point.by(across, 0))
                && is_inside(point.by(-across, 0))
                && is_inside(point.by(0, -down))
        });
        turf = &turf | &(&zones.feet & &self.squares());
        for offset in [-1, 0, 1].map(|y| Cell::new(0, y)) {
            if [-1, 0, 1].map(|x| self.has_cell(offset.by(x, 0))) == [false, true, false] {
                let cell = cell_rect(offset);
                turf = &turf | &(&inner(NARROW_INSET) & &mask_of([cell]));
                turf = &turf | &mask_of(NARROW_TURF.map(|rect| rect.moved(cell.corner())));
            }
        }
        let hanging = (&turf.swept(0, LONGEST_FRINGE) - &turf).filtered(|point| {
            let (corner, offset) = self.corner_at(point);
            let length = amount(FRINGE, corner, offset.x);
            corner.has_face() && (1..=length).any(|up| turf.has(point.by(0, -up)))
        });
        &turf | &hanging
    }
}

/// The digit of a pattern for the pixel that is `along` from a corner.
fn amount(pattern: &[u8; 64], corner: Corner, along: i32) -> i32 {
    i32::from(pattern[corner.place_in_run(along) as usize] - b'0')
}
