//! Where crags stand along each stretch of a plateau's outline.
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
pub(super) struct PlacedCrag {
    pub(super) kind: CragKind,
    /// Which of its kind it is.
    pub(super) index: usize,
    /// Its middle column, and the first line below it.
    pub(super) foot: Point,
    /// How many lines are added to its height, by repeating its middle.
    pub(super) extra_height: i32,
    pub(super) is_shaded: bool,
    pub(super) stops_darker: i32,
    /// Crags are drawn in rising order of this.
    pub(super) depth: i32,
}

impl PlacedCrag {
    /// A crag as it was drawn, which is as far forward as its foot.
    pub(super) fn at(kind: CragKind, index: usize, foot: Point) -> Self {
        Self {
            kind,
            index,
            foot,
            extra_height: 0,
            is_shaded: false,
            stops_darker: 0,
            depth: foot.y,
        }
    }
}

/// A crag that spans a face is sorted as if the face were this deep. Sorted by its foot, it would hide
/// the side that runs south from it.
const SPAN_DEPTH: i32 = 12;

/// How much taller a buttress is for each further row of its face, so that a high face has two tiers.
const BUTTRESS_GROWTH: i32 = 11;

/// A kind of crag, which of that kind, and its [`foot`](PlacedCrag::foot).
type Place = (CragKind, usize, i32, i32);

/// The places along a straight cliff, for each phase.
type Run = [&'static [Place]; RUN_PERIOD as usize];

/// The crags of a face, whose feet are counted from the bottom of the face.
struct Face {
    front: Run,
    spur: &'static [Place],
    nook: &'static [Place],
}

const TALL_FACE: Face = Face {
    front: [
        &[(Slab, 1, -5, -2), (Slab, 0, 4, -1), (Stone, 0, -3, 2)],
        &[(Slab, 2, 0, -1), (Buttress, 0, -5, 2), (Stone, 1, 5, 2)],
        &[(Slab, 0, -5, -3), (Slab, 1, 5, -1), (Boulder, 1, 0, 2)],
        &[(Slab, 2, 0, -2), (Buttress, 1, 4, 1)],
    ],
    spur: &[(Slab, 0, 3, -7), (Boulder, 0, 4, -1)],
    nook: &[(Slab, 1, 2, 0), (Slab, 2, -4, 1), (Buttress, 0, -1, 6)],
};

/// A face of one row has next to nothing in front of it, which would make rubble of it.
const LOW_FACE: Face = Face {
    front: [
        &[(Block, 1, -5, 0), (Block, 0, 4, 2)],
        &[(Block, 2, 0, 1)],
        &[(Block, 0, -5, 0), (Block, 1, 5, 2)],
        &[(Block, 3, 0, 1), (Stone, 1, 5, 3)],
    ],
    spur: &[(Block, 0, 3, -3)],
    nook: &[(Block, 1, 2, 2), (Block, 2, -4, 4), (Rib, 3, 1, 9)],
};

/// A side has an inner rank of crags, which makes it whole, and an outer one in front of that. The
/// inner rank is those whose middle is inside the outline, and lies in the shade of the turf. This side is
/// beside ground that is walked on.
const NARROW_SIDE: Run = [
    &[
        (Rib, 7, 2, 4),
        (Rib, 7, 2, 13),
        (Rib, 6, -2, 5),
        (Rib, 8, -1, 13),
    ],
    &[(Rib, 7, 2, 12), (Rib, 7, -1, 6), (Rib, 9, -2, 13)],
    &[(Rib, 7, 2, 3), (Rib, 7, 2, 13), (Rib, 8, -3, 5)],
    &[
        (Rib, 7, 2, 13),
        (Rib, 6, -1, 3),
        (Rib, 9, -3, 5),
        (Rib, 8, 0, 13),
    ],
];

/// A side beside water, or anything else that is blocked.
const WIDE_SIDE: Run = [
    &[(Rib, 0, 1, 7), (Rib, 2, -2, 6), (Rib, 1, -5, 13)],
    &[(Rib, 2, 1, 8), (Rib, 0, -1, 13), (Rib, 4, -5, 12)],
    &[(Rib, 0, 1, 7), (Rib, 2, -4, 13)],
    &[(Rib, 2, 1, 8), (Rib, 0, -2, 7), (Rib, 5, -5, 13)],
];

const BACK: Run = [
    &[(Crest, 1, 5, 7), (Crest, 0, -2, 5)],
    &[(Crest, 1, -5, 5), (Crest, 2, 3, 5)],
    &[(Crest, 1, -5, 7), (Crest, 0, 2, 4)],
    &[(Crest, 2, -3, 6), (Crest, 1, 5, 5)],
];

const BACK_SPUR: &[Place] = &[(Crest, 1, 5, 5), (Rib, 4, 2, 11), (Rib, 8, -2, 14)];
const BACK_NOOK: &[Place] = &[
    (Rib, 7, 2, 3),
    (Rib, 7, -2, 4),
    (Rib, 4, 0, 7),
    (Boulder, 0, -4, 7),
];

/// Adds the crags of a corner that lies at `origin`, on a cliff whose face is `rows` deep.
pub(super) fn place_crags(corner: Corner, origin: Point, rows: i32, placed: &mut Vec<PlacedCrag>) {
    let face = if rows > 1 { &TALL_FACE } else { &LOW_FACE };
    let phase = usize::from(corner.phase);
    for &(stretch, faces_east) in corner.stretches() {
        let (places, drop) = match stretch {
            Stretch::Front => (face.front[phase], rows),
            Stretch::FrontSpur => (face.spur, rows),
            Stretch::FrontNook => (face.nook, rows),
            Stretch::Side if corner.has_room => (WIDE_SIDE[phase], 0),
            Stretch::Side => (NARROW_SIDE[phase], 0),
            Stretch::Back => (BACK[phase], 0),
            Stretch::BackSpur => (BACK_SPUR, 0),
            Stretch::BackNook => (BACK_NOOK, 0),
        };
        for &(kind, index, x, y) in places {
            let foot = origin.by(if faces_east { -x } else { x }, y + drop * PATTERN_TILE);
            let mut crag = PlacedCrag::at(kind, index, foot);
            crag.is_shaded = faces_east;
            if matches!(kind, Slab | Block) {
                crag.depth = origin.y + y + SPAN_DEPTH;
            }
            if stretch == Stretch::Side && x > 0 {
                crag.depth -= PATTERN_TILE;
                crag.stops_darker = 1;
            }
            crag.extra_height = match kind {
                Slab => (rows - 2) * PATTERN_TILE,
                Buttress => (rows - 2) * BUTTRESS_GROWTH,
                _ => 0,
            };
            placed.push(crag);
        }
    }
}
