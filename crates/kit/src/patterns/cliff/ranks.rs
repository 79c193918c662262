//! Where crags stand along each stretch of a terrace's outline.
//!
//! The tables are for a cliff that faces west, and are mirrored for one that faces east. Their numbers
//! are pixels from the corner. No crag's middle is more than 5 to a side, so that a corner draws on
//! only the two columns of cells that meet there.

use runtime::Point;

use super::corner::{Corner, RUN_PERIOD, Stretch};
use super::sheet::CragKind::{self, Block, Boulder, Buttress, Crest, Rib, Slab, Stone};
use crate::patterns::tile::PATTERN_TILE;

/// One crag in its place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub(super) kind: CragKind,
    /// Which of its kind it is.
    pub(super) index: usize,
    /// Its middle column, and the first line below it.
    pub(super) foot: Point,
    /// How many lines are added to its height, by repeating its middle.
    pub(super) stretch: i32,
    pub(super) is_shaded: bool,
    /// Crags are drawn in rising order of this.
    pub(super) depth: i32,
}

/// A kind of crag, which of that kind, and its [`foot`](Stand::foot).
type Place = (CragKind, usize, i32, i32);

/// The places along a straight cliff, for each phase.
type Run = [&'static [Place]; RUN_PERIOD as usize];

/// The crags of a face, whose feet are counted from the bottom of the face.
struct Face {
    front: Run,
    point: &'static [Place],
    nook: &'static [Place],
}

const TALL_FACE: Face = Face {
    front: [
        &[(Slab, 1, -4, -1), (Slab, 2, 4, -3), (Boulder, 0, 1, 2)],
        &[(Slab, 0, 0, -2), (Buttress, 0, -5, 1), (Stone, 0, 5, 1)],
        &[(Slab, 2, -5, -4), (Slab, 1, 5, -1), (Boulder, 1, 0, 2)],
        &[(Slab, 0, 0, -3), (Buttress, 1, 5, 1), (Stone, 1, -4, 1)],
    ],
    point: &[(Slab, 1, 2, -10), (Slab, 0, 5, -3), (Boulder, 1, 2, -1)],
    nook: &[(Slab, 2, -4, -2), (Slab, 1, 2, 4), (Buttress, 0, -2, 6)],
};

/// A face of one row has next to nothing in front of it, which would make rubble of it.
const LOW_FACE: Face = Face {
    front: [
        &[(Block, 1, -4, 0), (Block, 2, 4, 1)],
        &[(Block, 0, 0, 2)],
        &[(Block, 2, -5, 0), (Block, 1, 5, 1)],
        &[(Block, 3, 0, 2), (Stone, 1, 5, 3)],
    ],
    point: &[(Block, 1, 2, -6), (Block, 2, 5, 0)],
    nook: &[(Block, 2, -4, 2), (Block, 1, 1, 7)],
};

/// A side beside ground that is walked on. It is narrowest where a walker's feet are, above the corner.
const NARROW_SIDE: Run = [
    &[(Rib, 0, 1, 6), (Rib, 1, -2, 8)],
    &[(Rib, 2, 0, 8), (Stone, 1, -3, 7)],
    &[(Rib, 0, 1, 5), (Rib, 3, -2, 8)],
    &[(Rib, 2, 1, 7), (Boulder, 0, -1, 8)],
];

/// A side beside water, or anything else that is blocked.
const WIDE_SIDE: Run = [
    &[(Rib, 0, -1, 6), (Rib, 2, -5, 11)],
    &[(Rib, 2, -2, 6), (Boulder, 1, -5, 10)],
    &[(Rib, 0, -1, 5), (Rib, 0, -5, 12)],
    &[(Rib, 2, -2, 7), (Rib, 3, -5, 10), (Stone, 0, -5, 12)],
];

const BACK: Run = [
    &[(Crest, 1, 5, 6), (Crest, 2, -2, 4)],
    &[(Crest, 1, -5, 5), (Crest, 0, 2, 4)],
    &[(Crest, 2, -4, 5), (Crest, 1, 4, 4)],
    &[(Crest, 1, 5, 5), (Crest, 0, -2, 4)],
];

const BACK_POINT: &[Place] = &[(Crest, 2, 5, 6), (Rib, 3, 1, 14)];
const BACK_NOOK: &[Place] = &[(Rib, 0, 1, 6), (Crest, 1, -3, 4)];

/// Adds the crags of a corner that lies at `origin`, on a cliff whose face is `rows` deep.
pub(super) fn add_stands(corner: Corner, origin: Point, rows: i32, stands: &mut Vec<Stand>) {
    let face = if rows > 1 { &TALL_FACE } else { &LOW_FACE };
    let phase = usize::from(corner.phase);
    for &(stretch, faces_east) in corner.stretches() {
        let (places, drop) = match stretch {
            Stretch::Front => (face.front[phase], rows),
            Stretch::FrontPoint => (face.point, rows),
            Stretch::FrontNook => (face.nook, rows),
            Stretch::Side if corner.has_room => (WIDE_SIDE[phase], 0),
            Stretch::Side => (NARROW_SIDE[phase], 0),
            Stretch::Back => (BACK[phase], 0),
            Stretch::BackPoint => (BACK_POINT, 0),
            Stretch::BackNook => (BACK_NOOK, 0),
        };
        for &(kind, index, x, y) in places {
            let foot = origin.by(if faces_east { -x } else { x }, y + drop * PATTERN_TILE);
            // What spans a face is as far back as its top, so that the crags of a side come before it.
            let spans_face = matches!(kind, Slab | Block);
            stands.push(Stand {
                kind,
                index,
                foot,
                stretch: if kind == Slab {
                    (rows - 2) * PATTERN_TILE
                } else {
                    0
                },
                is_shaded: faces_east,
                depth: if spans_face {
                    origin.y + y + REACH_OF_SIDES
                } else {
                    foot.y
                },
            });
        }
    }
}

const REACH_OF_SIDES: i32 = 12;
