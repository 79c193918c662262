//! The shape of an arched bridge: where its floor and its near side lie, at each place along it.
//!
//! A game draws its walkers on their cells, whatever the bridge's rise. So the floor is deeper than its
//! cells by that rise: its near edge comes up to them only at the crest, and feet are on it all the way.
//!
//! A place `u` along the bridge is in the pixels of a pattern tile. Rows are in the kit's pixels. Both
//! count from the cell that is being drawn.

use super::key::{Arch, ArchedCell};
use super::supports::Vault;
use crate::patterns::tile::PATTERN_TILE;

/// The rise of a bridge of each length, up to the one from which it is level in the middle.
const CRESTS: [i32; ArchedCell::FULL_LENGTH as usize] = [3, 6, 8, 10];
/// How far each end lies on the bank beyond the bridge's cells.
const OVERHANG: i32 = 4;
/// How much of that is level.
const LANDING: i32 = 2;
/// How far below the floor's ends the water is.
const DROP: i32 = 10;
/// How many tenths of their height the parts of a bridge from north to south are drawn with.
const FORESHORTENING: i32 = 6;

pub(super) struct Profile<'a> {
    cell: &'a ArchedCell,
    tile: i32,
    /// How many tenths of its height a thing is drawn with.
    tenths: i32,
    crest: i32,
    /// How far from each end the floor has risen to its crest.
    run: i32,
    /// The floor's near edge at an end, from the near edge of its cells.
    near: i32,
}

impl<'a> Profile<'a> {
    pub(super) fn new(cell: &'a ArchedCell, tile: i32) -> Self {
        let crest = CRESTS[cell.length as usize - 1];
        let (tenths, near) = if cell.runs_across {
            // At the crest, the near rail stands in front of a walker's feet.
            (10, crest - 1)
        } else {
            (FORESHORTENING, crest * FORESHORTENING / 10)
        };
        Self {
            cell,
            tile,
            tenths,
            crest,
            run: OVERHANG + cell.length * PATTERN_TILE / 2,
            near,
        }
    }

    /// Negative past an end.
    pub(super) fn distance_to_end(&self, u: i32) -> i32 {
        let floor = self.cell.floor;
        OVERHANG + (u - floor.x * PATTERN_TILE).min(floor.right() * PATTERN_TILE - 1 - u)
    }

    /// Whether the floor rises here, in the direction of `u`; falls; or is nearly level.
    pub(super) fn gradient(&self, u: i32) -> i32 {
        let distance = self.distance_to_end(u);
        if distance >= self.run * 5 / 9 {
            return 0;
        }
        self.distance_to_end(u + 1) - distance
    }

    /// How far the floor is above its ends. Each slope is half a parabola.
    pub(super) fn true_rise(&self, distance_to_end: i32) -> i32 {
        let to_crest = self.run - distance_to_end.clamp(LANDING, self.run);
        let whole = (self.run - LANDING).pow(2);
        self.crest - (self.crest * to_crest * to_crest + whole / 2) / whole
    }

    /// The rise as it is drawn.
    pub(super) fn rise(&self, u: i32) -> i32 {
        (self.true_rise(self.distance_to_end(u)) * self.tenths + 5) / 10
    }

    pub(super) fn far_edge(&self, u: i32) -> i32 {
        self.cell.floor.y * self.tile + self.scale(1 - self.rise(u))
    }

    pub(super) fn near_edge(&self, u: i32) -> i32 {
        self.past_cells(self.near - self.rise(u))
    }

    /// The row that lies so far past the near edge of the bridge's cells.
    pub(super) fn past_cells(&self, pixels: i32) -> i32 {
        self.cell.floor.bottom() * self.tile + self.scale(pixels)
    }

    pub(super) fn waterline(&self) -> i32 {
        self.past_cells(self.near + DROP)
    }

    /// The row at which a beam's ends meet the ground.
    pub(super) fn bank(&self) -> i32 {
        self.past_cells(self.near + 3)
    }

    /// Where the near side meets the ground. It climbs from the waterline onto each bank.
    pub(super) fn foot(&self, u: i32) -> i32 {
        let [before, here, after] = self.cell.arches.map(|arch| arch.is_some());
        let mut inland = if here { 0 } else { PATTERN_TILE };
        if before {
            inland = inland.min(u);
        }
        if after {
            inland = inland.min(PATTERN_TILE - 1 - u);
        }
        self.past_cells(self.near + (DROP - inland).max(2))
    }

    /// How high a row is above the waterline, as if the side were seen from the front.
    pub(super) fn height(&self, y: i32) -> i32 {
        self.unscale(self.waterline() - 1 - y) * 10 / self.tenths
    }

    pub(super) fn vault(&self, arch: Arch) -> Vault {
        let rise = self.true_rise(OVERHANG + arch.from_end * PATTERN_TILE / 2);
        Vault::new(arch, DROP + rise)
    }

    /// The first of the kit's pixels that [`unscale`](Self::unscale)s to `pixels` or more.
    pub(super) fn scale(&self, pixels: i32) -> i32 {
        -(-pixels * self.tile).div_euclid(PATTERN_TILE)
    }

    pub(super) fn unscale(&self, pixels: i32) -> i32 {
        (pixels * PATTERN_TILE).div_euclid(self.tile)
    }
}
