//! A round tower's design: its base, and where its doors and windows go.

use std::ops::Range;

use kit::{Catalog, ROUND_WIDTH, TrimPlace};
use runtime::{Cell, Size};

use crate::placed::bays::Bays;
use crate::placed::design::RoundTower;
use crate::placed::facade::bays_with_trims;

/// The least width at which the base curves so far from its front corners that they are open ground.
const OPEN_CORNERS_WIDTH: i32 = 7;
/// The widest tower that has one column of windows.
const NARROW_WIDTH: i32 = 4;

/// A window, which is centred on one bay or between two.
pub(crate) struct TowerWindow {
    pub bays: Range<i32>,
    pub storey: i32,
}

/// The cells that a tower of some width stands on.
pub(crate) fn base_size(width: i32) -> Size {
    Size::new(width, (width.min(ROUND_WIDTH) + 1) / 2)
}

/// Whether a cell of the footprint is under the tower.
pub(crate) fn is_in_base(width: i32, cell: Cell) -> bool {
    width < OPEN_CORNERS_WIDTH
        || cell.y < base_size(width).y - 1
        || (1..width - 1).contains(&cell.x)
}

/// How many bays at each side turn too far from the viewer to have a door.
pub(crate) fn turned_bays(width: i32) -> i32 {
    if width < OPEN_CORNERS_WIDTH { 1 } else { 2 }
}

impl RoundTower {
    /// Every window that no door or trim takes the place of.
    pub(crate) fn windows(&self, doors: Bays, catalog: &Catalog) -> Vec<TowerWindow> {
        let with_trims = |place| bays_with_trims(catalog, &self.trims, place);
        let needed = with_trims(TrimPlace::Window);
        let mut windows = Vec::new();
        for storey in 0..self.size.storeys {
            let mut taken = Bays::NONE;
            if storey == 0 {
                taken |= doors | with_trims(TrimPlace::Wall);
            }
            if storey == self.size.storeys - 1 {
                taken |= with_trims(TrimPlace::Top);
            }
            let columns = match self.windows {
                Some(listed) => self.columns(listed),
                None if needed != Bays::NONE => self.columns(needed),
                None if catalog.towers[self.kind].has_windows => self.spaced_windows(doors, storey),
                None => Vec::new(),
            };
            for bays in columns {
                if !bays.clone().any(|bay| taken.has(bay)) {
                    windows.push(TowerWindow { bays, storey });
                }
            }
        }
        windows
    }

    fn columns(&self, bays: Bays) -> Vec<Range<i32>> {
        let listed = (0..self.size.width).filter(|bay| bays.has(*bay));
        listed.map(|bay| bay..bay + 1).collect()
    }

    fn spaced_windows(&self, doors: Bays, storey: i32) -> Vec<Range<i32>> {
        let width = self.size.width;
        if width > NARROW_WIDTH {
            let mut bays = Bays::NONE;
            let mut west = if width < ROUND_WIDTH { 1 } else { 2 };
            while 2 * west + 2 < width || 2 * west + 1 == width {
                bays |= Bays::of(west) | Bays::of(width - 1 - west);
                west += 2;
            }
            return self.columns(bays);
        }
        let middle = (width - 1) / 2..width / 2 + 1;
        let (west, east) = (middle.start, middle.end - 1);
        if doors.has(west) == doors.has(east) {
            return vec![middle];
        }
        // Over a door that is off the middle, they go from side to side, as if beside a winding stair.
        let is_west = doors.has(west) == (storey % 2 == 0);
        self.columns(Bays::of(if is_west { west } else { east }))
    }
}
