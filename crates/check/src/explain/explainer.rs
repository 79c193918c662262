//! Reports blocked ways out one at a time, causes before their effects. After each report, the search
//! for further errors *goes past* that way out: it continues as if the way out were open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use source::Diagnostics;
use world::MapId;

use super::blocked::{Blocked, WayOut, find_obstacles};
use super::flood::{Assumption, Flood};
use super::key_set::KeySet;
use super::order::BlameOrder;
use super::strictness::Strictness;
use crate::resolve::Links;
use crate::survey::{DoorwayKind, MapRegion, Survey, first_tread_below};
use crate::why::detours::Cost;

/// One explanation in progress.
pub(super) struct Explainer<'a> {
    pub survey: &'a Survey<'a>,
    pub links: &'a Links,
    pub strictness: Strictness,
    /// A flood fill of the world. It holds every key, so it misses only what is physically blocked.
    pub flood: Flood<'a>,
    /// Everything that has so far been assumed to be reached, in order to go past errors.
    pub assumptions: Vec<Assumption>,
    pub diagnostics: &'a mut Diagnostics,
}

/// The sort key of a blocked way out. The least is reported first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    /// Lower for a way out that would open the way to others, so that causes come first.
    blame_rank: u32,
    /// The cost of the cheapest way past the obstacles in front of the way out.
    cost: Cost,
    /// The index of the way out in the list of blocked ones found so far.
    index: usize,
}

impl<'a> Explainer<'a> {
    /// `doorsteps` are the outdoor regions to which `leave` leads from the starts that are indoors.
    pub(super) fn new(
        survey: &'a Survey<'a>,
        links: &'a Links,
        strictness: Strictness,
        doorsteps: &[MapRegion],
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let flood = Flood::new(
            survey,
            links,
            KeySet::new(survey.keys.len(), |_| true),
            doorsteps,
        );
        Self {
            survey,
            links,
            strictness,
            flood,
            assumptions: Vec::new(),
            diagnostics,
        }
    }

    /// Whether this explanation reports the missed ways out of `map`, and goes past them.
    pub(super) fn reports_on(&self, map: MapId) -> bool {
        self.strictness == Strictness::Scripted
            || Strictness::of(self.survey.maps[map]) == Strictness::Strict
    }

    pub(super) fn assume(&mut self, assumption: Assumption) {
        self.assumptions.push(assumption);
        self.flood.assume(assumption);
    }

    /// Reports the blocked ways out of the maps that the flood has entered since the last call, and of
    /// the maps that it enters by going past those ways out.
    pub(super) fn report_blocked_ways_out(&mut self) {
        let mut order = None;
        let mut found = Vec::new();
        let mut queue = BinaryHeap::new();
        loop {
            while let Some(map) = self.flood.newly_entered.pop() {
                if !self.reports_on(map) {
                    continue;
                }
                let missed = self.missed_ways_out(map);
                for blocked in find_obstacles(self.survey, &self.flood.reach, map, missed) {
                    let order = order.get_or_insert_with(|| {
                        BlameOrder::new(self.survey, self.links, &self.flood.reach)
                    });
                    queue.push(Reverse(Priority {
                        blame_rank: order.rank(blocked.way_out),
                        cost: blocked.cost(),
                        index: found.len(),
                    }));
                    found.push(blocked);
                }
            }
            let Some(Reverse(priority)) = queue.pop() else {
                return;
            };
            self.report_and_go_past(&found[priority.index]);
        }
    }

    /// The ways out of a map that have been neither taken nor reported.
    fn missed_ways_out(&mut self, map: MapId) -> Vec<WayOut> {
        let survey = self.survey;
        let mut missed = Vec::new();
        for warp in self.flood.reach.missed_warps(survey, map) {
            // A warp that is on no cell, or that an object covers, has already had its own error.
            if survey.warp(warp).first_cell().is_none() || survey.is_misplaced(warp) {
                self.assume(Assumption::Warp(warp));
            } else {
                missed.push(WayOut::Warp(warp));
            }
        }
        for warp in survey.warps_of(map) {
            // A ferry is a thing that takes the walker elsewhere.
            if self.flood.reach.is_missed_ferry(survey, self.links, warp) {
                missed.push(WayOut::Warp(warp));
            }
        }
        for edge in self.flood.reach.missed_edges(survey, map) {
            missed.push(WayOut::Edge(edge));
        }
        for doorway in self.flood.reach.missed_doorways(survey, map) {
            let door = survey.doorway(doorway);
            // What keeps walkers off a stair is told at its foot.
            let reach = &self.flood.reach;
            if door.kind == DoorwayKind::StairHead
                && !reach.doorways.contains(&first_tread_below(doorway))
            {
                continue;
            }
            let building = &survey.maps[map].objects[door.building];
            if survey.misplaced[map].entries.contains(&building.entry) {
                self.assume(Assumption::Doorway(doorway));
            } else {
                missed.push(WayOut::Doorway(doorway));
            }
        }
        missed
    }

    fn report_and_go_past(&mut self, blocked: &Blocked) {
        // Going past an earlier error may have let the flood take this way out after all.
        if blocked.way_out.is_taken(&self.flood.reach) {
            return;
        }
        blocked.report(self.survey, self.diagnostics);
        self.assume(match blocked.way_out {
            WayOut::Warp(warp) => Assumption::Warp(warp),
            WayOut::Edge(edge) => Assumption::Edge(edge),
            WayOut::Doorway(doorway) => Assumption::Doorway(doorway),
        });
    }
}
