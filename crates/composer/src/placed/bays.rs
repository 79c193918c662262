//! A set of bays. A bay is one column of cells of a building's front.

use std::ops::{BitOr, BitOrAssign, Range};

/// One bit for each bay, from the west.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bays(u32);

impl Bays {
    pub(crate) const NONE: Self = Self(0);

    /// The set of just one bay.
    pub(crate) fn of(bay: i32) -> Self {
        Self(1 << bay)
    }

    pub(crate) fn in_range(bays: Range<i32>) -> Self {
        Self(bays.map(|bay| 1 << bay).sum())
    }

    /// Each run of neighbouring bays, from west to east.
    pub(crate) fn runs(self) -> Vec<Range<i32>> {
        let mut runs: Vec<Range<i32>> = Vec::new();
        for bay in (0..u32::BITS as i32).filter(|bay| self.has(*bay)) {
            match runs.last_mut() {
                Some(run) if run.end == bay => run.end += 1,
                _ => runs.push(bay..bay + 1),
            }
        }
        runs
    }

    /// Whether the set has `bay`, which may be any number, even one outside the building.
    pub(crate) fn has(self, bay: i32) -> bool {
        (0..u32::BITS as i32).contains(&bay) && self.0 & (1 << bay) != 0
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The bays that are next to any of these.
    pub(crate) fn neighbors(self) -> Self {
        Self(self.0 << 1 | self.0 >> 1)
    }
}

impl BitOr for Bays {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Bays {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
