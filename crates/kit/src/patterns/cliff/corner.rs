//! The outline of a plateau, a corner at a time. A *corner* is a point where four cells meet, and its
//! piece of the outline depends on which of the four are on the plateau.

use runtime::{Cell, Point};

use crate::patterns::tile::PATTERN_TILE;

/// How far a corner's piece of the outline reaches on each side of it.
pub(super) const REACH: i32 = PATTERN_TILE / 2;

/// After how many cells a straight cliff repeats.
pub(super) const RUN_PERIOD: i32 = 4;

/// Which way a piece of the outline runs. Each that faces west has a mirror image that faces east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stretch {
    Front,
    Back,
    Side,
    /// The outer corner between the front and a side.
    FrontSpur,
    /// The inner corner between them.
    FrontNook,
    BackSpur,
    BackNook,
}

/// One corner of one plateau.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    /// Whether each of its cells is on the plateau, in reading order.
    pub(super) cells: [bool; 4],
    /// Its place in the pattern of a straight cliff. It is 0 on and next to bends, so that curves
    /// share their tiles.
    pub(super) phase: u8,
    /// Whether rock may stand far out: nobody can walk on its lower cells, and no water runs over it.
    pub(super) has_room: bool,
}

impl Corner {
    /// The offsets of a corner's cells from the cell whose top left it is.
    pub(super) const CELLS: [Cell; 4] = [
        Cell::new(-1, -1),
        Cell::new(0, -1),
        Cell::new(-1, 0),
        Cell::new(0, 0),
    ];

    /// Its pieces of the outline, each with whether it faces east.
    pub(super) fn stretches(self) -> &'static [(Stretch, bool)] {
        use Stretch::{Back, BackNook, BackSpur, Front, FrontNook, FrontSpur, Side};
        match self.cells.map(u8::from) {
            [1, 1, 0, 0] => &[(Front, false)],
            [0, 0, 1, 1] => &[(Back, false)],
            [0, 1, 0, 1] => &[(Side, false)],
            [1, 0, 1, 0] => &[(Side, true)],
            [0, 1, 0, 0] => &[(FrontSpur, false)],
            [1, 0, 0, 0] => &[(FrontSpur, true)],
            [1, 1, 0, 1] => &[(FrontNook, false)],
            [1, 1, 1, 0] => &[(FrontNook, true)],
            [0, 0, 0, 1] => &[(BackSpur, false)],
            [0, 0, 1, 0] => &[(BackSpur, true)],
            [0, 1, 1, 1] => &[(BackNook, false)],
            [1, 0, 1, 1] => &[(BackNook, true)],
            [0, 1, 1, 0] => &[(FrontSpur, false), (BackSpur, true)],
            [1, 0, 0, 1] => &[(FrontSpur, true), (BackSpur, false)],
            _ => &[],
        }
    }

    /// Where in the pattern of a straight cliff the pixel is that lies `along` from the corner.
    pub(super) fn place_in_run(self, along: i32) -> i32 {
        i32::from(self.phase) * PATTERN_TILE + REACH + along
    }

    /// Whether a face hangs from it.
    pub(super) fn has_face(self) -> bool {
        let [north_west, north_east, south_west, south_east] = self.cells;
        (north_west && !south_west) || (north_east && !south_east)
    }

    /// Whether the plateau has a pixel that is within [`REACH`] of the corner. The four cells are
    /// blended and cut at a half, which rounds a lone corner and makes a diagonal of a staircase.
    pub(super) fn covers(self, offset: Point) -> bool {
        // These two have the room for a straight cut, which makes a smoother diagonal.
        if let [(stretch @ (Stretch::FrontNook | Stretch::BackSpur), faces_east)] =
            *self.stretches()
        {
            let inward = if faces_east { -1 - offset.x } else { offset.x };
            return match stretch {
                Stretch::FrontNook => offset.y - inward < REACH,
                _ => offset.y + inward >= REACH - 1,
            };
        }
        // In half pixels, so that weights are taken at the pixel's centre.
        let whole = 2 * PATTERN_TILE;
        let east = 2 * (offset.x + REACH) + 1;
        let south = 2 * (offset.y + REACH) + 1;
        let weights = [
            (whole - east) * (whole - south),
            east * (whole - south),
            (whole - east) * south,
            east * south,
        ];
        let mut cells = self.cells;
        // Two cells that only touch corners are not joined, so each is rounded by itself.
        if self.stretches().len() > 1 {
            let nearest = usize::from(offset.x >= 0) + 2 * usize::from(offset.y >= 0);
            cells = std::array::from_fn(|index| index == nearest && cells[index]);
        }
        let mut sum = 0;
        for (weight, is_on) in weights.into_iter().zip(cells) {
            sum += weight * i32::from(is_on);
        }
        2 * sum >= whole * whole
    }

    /// The offset from the corner of the first pixel under the lip, in the column that is `x` from it.
    pub(super) fn lip(self, x: i32) -> Option<i32> {
        let covers = |y: i32| self.covers(Point::new(x, y));
        (1 - REACH..REACH).find(|y| covers(y - 1) && !covers(*y))
    }
}
