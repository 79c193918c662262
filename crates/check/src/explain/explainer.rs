//! Reporting blocked ways out one at a time, causes first, and going on past each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use source::Diagnostics;
use world::MapId;

use super::blocked::{Blocked, WayOut, find_obstacles};
use super::flood::{Assumption, Flood};
use super::key_set::KeySet;
use super::order::BlameOrder;
use super::scope::Scope;
use crate::resolve::Links;
use crate::survey::{MapRegion, Survey};
use crate::why::detours::Cost;

/// One explanation in progress.
pub(super) struct Explainer<'a> {
    pub survey: &'a Survey<'a>,
    pub links: &'a Links,
    pub scope: Scope,
    /// It has every key, so it misses only what is blocked.
    pub flood: Flood<'a>,
    /// All that has been taken to be mended so far.
    pub assumptions: Vec<Assumption>,
    pub diagnostics: &'a mut Diagnostics,
}

/// The order in which blocked ways out are reported, least first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    blame_rank: u32,
    cost: Cost,
    /// Its index among those that have been found.
    index: usize,
}

impl<'a> Explainer<'a> {
    /// `doorsteps` are the regions that the starts indoors can leave into.
    pub(super) fn new(
        survey: &'a Survey<'a>,
        links: &'a Links,
        scope: Scope,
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
            scope,
            flood,
            assumptions: Vec::new(),
            diagnostics,
        }
    }

    /// Whether what is missed on a map is reported and gone past.
    pub(super) fn reports_on(&self, map: MapId) -> bool {
        self.scope == Scope::Scripted || Scope::of(self.survey.maps[map]) == Scope::Strict
    }

    pub(super) fn assume(&mut self, assumption: Assumption) {
        self.assumptions.push(assumption);
        self.flood.assume(assumption);
    }

    /// Reports the blocked ways out of the maps that have been entered since the last call, and of
    /// the maps that those lead to.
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
                    queue.push(Reverse(Turn {
                        blame_rank: order.rank(blocked.way_out),
                        cost: blocked.cost(),
                        index: found.len(),
                    }));
                    found.push(blocked);
                }
            }
            let Some(Reverse(turn)) = queue.pop() else {
                return;
            };
            self.report_and_go_past(&found[turn.index]);
        }
    }

    /// The ways out of a map that have been neither taken nor reported.
    fn missed_ways_out(&mut self, map: MapId) -> Vec<WayOut> {
        let survey = self.survey;
        let mut missed = Vec::new();
        for warp in self.flood.reach.missed_warps(survey, map) {
            // One that is on no cell, or is covered, has had its message.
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
        missed
    }

    fn report_and_go_past(&mut self, blocked: &Blocked) {
        // Going past another may have led through this one.
        if blocked.way_out.is_taken(&self.flood.reach) {
            return;
        }
        blocked.report(self.survey, self.diagnostics);
        self.assume(match blocked.way_out {
            WayOut::Warp(warp) => Assumption::Warp(warp),
            WayOut::Edge(edge) => Assumption::Edge(edge),
        });
    }
}
