//! Regions, and the ways out of them.
//!
//! Within a region a walker can get from anywhere to anywhere and back, and nothing happens on the way.
//! So the search runs over a few regions for each map, and not over cells.

use indexmap::map::{Entry, IndexMap};
use runtime::{Cell, Position, Side, When};
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};
use source::define_id;
use typed_index_collections::TiSlice;
use world::{MapId, ThingId, WarpId};

define_id! {
    /// A region of one map.
    pub(crate) struct RegionId;
}

define_id! {
    /// One of the edges that a world's towns declare.
    pub(crate) struct EdgeId;
}

define_id! {
    /// One of the doors of a map's cutaways.
    pub(crate) struct DoorwayId;
}

/// A doorway of any map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MapDoorway {
    pub map: MapId,
    pub doorway: DoorwayId,
}

/// A region of any map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MapRegion {
    pub map: MapId,
    pub region: RegionId,
}

/// A warp of any map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MapWarp {
    pub map: MapId,
    pub warp: WarpId,
}

/// What a step ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StepEnd {
    Warp(WarpId),
    Region(RegionId),
}

/// One step that takes an exit. An exit has a foothold for each cell that it can be taken from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foothold {
    pub from: Position,
    /// `None` if the exit is taken without a step, as when a thing is used.
    pub direction: Option<Side>,
    pub to: Position,
}

/// A step out of a region: onto a warp or another region, into another town, or down a ledge. Or the use
/// of a thing, which ends on the thing's warp or else on the same region.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    /// The map on which the exit ends. `end`, `when` and each foothold's `to` are on that map.
    pub map: MapId,
    pub end: StepEnd,
    /// The edge that it crosses.
    pub edge: Option<EdgeId>,
    pub thing: Option<ThingId>,
    /// The doorway that it enters. Such an exit may end on its own region.
    pub doorway: Option<DoorwayId>,
    /// The condition under which the walker's own cell has the height that this exit begins at.
    pub from_when: When,
    /// The condition under which the ground ahead allows the step, and the warps there are present or
    /// absent as `end` requires.
    pub when: When,
    /// The steps that take this exit. There is at least one, and messages describe the first.
    pub footholds: SmallVec<[Foothold; 1]>,
    /// The ledge that the first foothold jumps.
    pub ledge: Option<Cell>,
}

impl Exit {
    /// An exit that is always open, and is taken by standing at `position`.
    pub(super) fn in_place(map: MapId, position: Position, end: StepEnd) -> Self {
        Self {
            map,
            end,
            edge: None,
            thing: None,
            doorway: None,
            from_when: None,
            when: None,
            footholds: smallvec![Foothold {
                from: position,
                direction: None,
                to: position,
            }],
            ledge: None,
        }
    }

    pub(crate) fn from(&self) -> Cell {
        self.footholds[0].from.cell
    }

    pub(crate) fn to(&self) -> Cell {
        self.footholds[0].to.cell
    }

    /// The doorway that it enters.
    pub(crate) fn doorway(&self) -> Option<MapDoorway> {
        Some(MapDoorway {
            map: self.map,
            doorway: self.doorway?,
        })
    }

    /// The warp that it ends on.
    pub(crate) fn warp(&self) -> Option<MapWarp> {
        match self.end {
            StepEnd::Warp(warp) => Some(MapWarp {
                map: self.map,
                warp,
            }),
            StepEnd::Region(_) => None,
        }
    }
}

/// What the footholds of one exit have in common.
#[derive(PartialEq, Eq, Hash)]
struct ExitKey {
    region: RegionId,
    end: StepEnd,
    thing: Option<ThingId>,
    doorway: Option<DoorwayId>,
    from_when: When,
    when: When,
}

/// Exits that are being gathered. They must all end on the same map, and either all cross the same edge
/// or cross no edge.
#[derive(Default)]
pub(super) struct ExitList(IndexMap<ExitKey, Exit, FxBuildHasher>);

impl ExitList {
    /// Adds an exit of a region. If the list has an exit that differs only in its footholds, the new
    /// footholds are added to that exit instead.
    pub(super) fn add(&mut self, region: RegionId, exit: Exit) {
        let key = ExitKey {
            region,
            end: exit.end,
            thing: exit.thing,
            doorway: exit.doorway,
            from_when: exit.from_when.clone(),
            when: exit.when.clone(),
        };
        match self.0.entry(key) {
            Entry::Occupied(same) => same.into_mut().footholds.extend(exit.footholds),
            Entry::Vacant(new) => {
                new.insert(exit);
            }
        }
    }

    pub(super) fn move_into(self, exits: &mut TiSlice<RegionId, Vec<Exit>>) {
        for (key, exit) in self.0 {
            exits[key.region].push(exit);
        }
    }
}
