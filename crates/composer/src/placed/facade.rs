//! Where the windows of a building's front go.
//!
//! A *wing* is a block that stands out from the front. A *trim* is an ornament of the kit, such as a sign.

use std::ops::Range;

use kit::{Catalog, TrimPlace};

use crate::placed::bays::Bays;
use crate::placed::design::{Composition, Design, PlacedTrim};

// A step of one bay.
const WEST: i32 = -1;
const EAST: i32 = 1;

/// The windows of a building's front, and what they must make room for.
pub(crate) struct Facade {
    storeys: i32,
    /// Bays with a window, on the storeys that have room for it.
    windows: Bays,
    /// Bays with a door or a passage.
    door: Bays,
    /// Bays that a door, a passage, a shop window or a trim takes on the ground storey.
    taken: Bays,
    /// Bays that a trim takes on the top storey.
    taken_on_top: Bays,
    stretches: Vec<Stretch>,
}

/// A part of the wall that lies in one plane. Each of its ends is either an outer corner or meets a wing.
struct Stretch {
    bays: Range<i32>,
    has_west_corner: bool,
    has_east_corner: bool,
}

/// Where a window sits within its bay. At a corner, `has_room` says whether the window may spread into
/// the next bay.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WindowPosition {
    /// In the middle, but nudged east if `nudge` is 1 and west if it is -1.
    Middle {
        nudge: i32,
    },
    WestCorner {
        has_room: bool,
    },
    EastCorner {
        has_room: bool,
    },
}

impl Facade {
    pub(crate) fn new(catalog: &Catalog, design: &Design, composition: &Composition) -> Self {
        let mut door = design.passage;
        for placed in &design.doors {
            door |= Bays::in_range(placed.bays());
        }
        let stretches = stretches(design);
        let windows = match composition.windows {
            Some(windows) => windows,
            None => windows_by_rule(catalog, composition, &stretches, door),
        };
        let wall_trims = bays_with_trims(catalog, &composition.trims, TrimPlace::Wall);
        let mut facade = Self {
            storeys: composition.storeys,
            windows,
            door,
            taken: door | composition.shop_windows | wall_trims,
            taken_on_top: bays_with_trims(catalog, &composition.trims, TrimPlace::Top),
            stretches,
        };
        // The stones of an arch reach into the bays beside it, so a window there must be able to give way.
        for bays in design.passage.runs() {
            for (bay, nudge) in [(bays.start - 1, WEST), (bays.end, EAST)] {
                if facade.window_position(bay) != (WindowPosition::Middle { nudge }) {
                    facade.taken |= Bays::of(bay);
                }
            }
        }
        facade
    }

    /// The storeys, counted from the ground, on which a bay has a window.
    pub(crate) fn storeys_with_window(&self, bay: i32) -> Range<i32> {
        if !self.windows.has(bay) {
            return 0..0;
        }
        i32::from(self.taken.has(bay))..self.storeys - i32::from(self.taken_on_top.has(bay))
    }

    pub(crate) fn has_window(&self, bay: i32) -> bool {
        !self.storeys_with_window(bay).is_empty()
    }

    /// Whether a bay has no opening and no trim of the wall on a storey.
    pub(crate) fn is_blank(&self, bay: i32, storey: i32) -> bool {
        !(self.windows.has(bay) || storey == 0 && self.taken.has(bay))
    }

    pub(crate) fn window_position(&self, bay: i32) -> WindowPosition {
        let Some(stretch) = self.stretches.iter().find(|stretch| stretch.has(bay)) else {
            return WindowPosition::Middle { nudge: 0 };
        };
        if stretch.is_west_corner(bay) {
            let has_room = self.has_room(stretch, bay, EAST);
            return WindowPosition::WestCorner { has_room };
        }
        if stretch.is_east_corner(bay) {
            let has_room = self.has_room(stretch, bay, WEST);
            return WindowPosition::EastCorner { has_room };
        }
        for nudge in [WEST, EAST] {
            if self.is_crowded(stretch, bay, bay - nudge) && self.has_room(stretch, bay, nudge) {
                return WindowPosition::Middle { nudge };
            }
        }
        WindowPosition::Middle { nudge: 0 }
    }

    /// Whether the window in `bay` may spread into the bay one `step` away. A free bay gives room to
    /// only one of its neighbours, and a window at a corner has priority.
    fn has_room(&self, stretch: &Stretch, bay: i32, step: i32) -> bool {
        let next = bay + step;
        let beyond = next + step;
        let is_free = stretch.has(next) && !(self.windows | self.taken).has(next);
        let is_corner = stretch.is_west_corner(beyond) || stretch.is_east_corner(beyond);
        is_free && !(is_corner && self.windows.has(beyond))
    }

    /// Whether the window in `bay` should move away from the bay `neighbor`. A window right beside the
    /// door looks cramped. A window above the door moves away from the window next to it, which has
    /// itself moved away from the door.
    fn is_crowded(&self, stretch: &Stretch, bay: i32, neighbor: i32) -> bool {
        self.door.has(neighbor)
            || (self.door.has(bay) && stretch.has(neighbor) && self.windows.has(neighbor))
    }
}

impl Stretch {
    fn has(&self, bay: i32) -> bool {
        self.bays.contains(&bay)
    }

    fn is_west_corner(&self, bay: i32) -> bool {
        self.has_west_corner && bay == self.bays.start
    }

    fn is_east_corner(&self, bay: i32) -> bool {
        self.has_east_corner && bay == self.bays.end - 1
    }

    /// Every other bay from both ends inwards, so that the front is symmetrical about its middle.
    fn spaced_windows(&self, door: Bays, storeys: i32) -> Bays {
        let mut west = self.bays.start;
        if self.has_west_corner {
            west += 1;
        }
        let mut east = self.bays.end - 1;
        if self.has_east_corner {
            east -= 1;
        }
        // A hut with only its door between the corners would have no window at all.
        if west == east && door.has(west) && storeys == 1 && self.bays.len() == 3 {
            return door.neighbors();
        }
        let mut windows = Bays::NONE;
        while west <= east {
            windows |= Bays::of(west) | Bays::of(east);
            west += 2;
            east -= 2;
        }
        windows
    }
}

/// Each wing and each part of the main wall between them, from west to east.
fn stretches(design: &Design) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut next_bay = 0;
    for wing in &design.wings {
        stretches.push(Stretch {
            bays: next_bay..wing.first_bay,
            has_west_corner: next_bay == 0,
            has_east_corner: false,
        });
        stretches.push(Stretch {
            bays: wing.bays(),
            has_west_corner: true,
            has_east_corner: true,
        });
        next_bay = wing.bays().end;
    }
    stretches.push(Stretch {
        bays: next_bay..design.size.x,
        has_west_corner: next_bay == 0,
        has_east_corner: true,
    });
    stretches
}

/// The bays that get a window if the spec lists none: each bay with a window trim, and evenly spaced
/// bays that are not next to one of those.
fn windows_by_rule(
    catalog: &Catalog,
    composition: &Composition,
    stretches: &[Stretch],
    door: Bays,
) -> Bays {
    let mut spaced = Bays::NONE;
    for stretch in stretches {
        spaced |= stretch.spaced_windows(door, composition.storeys);
    }
    if composition.storeys == 1 {
        spaced = spaced.without(bays_with_trims(
            catalog,
            &composition.trims,
            TrimPlace::Climber,
        ));
    }
    let needed = bays_with_trims(catalog, &composition.trims, TrimPlace::Window);
    needed | spaced.without(needed.neighbors())
}

pub(crate) fn bays_with_trims(catalog: &Catalog, trims: &[PlacedTrim], place: TrimPlace) -> Bays {
    let mut bays = Bays::NONE;
    for placed in trims {
        let trim = &catalog.trims[placed.trim];
        if trim.place == place {
            for bay in placed.bay..placed.bay + trim.bays {
                bays |= Bays::of(bay);
            }
        }
    }
    bays
}
