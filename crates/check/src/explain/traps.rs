//! `trap`: finding the orders of play after which the walker cannot finish, and reporting each once.

use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Severity, Span};
use typed_index_collections::TiSlice;
use world::MapId;

use super::strictness::Strictness;
use super::trap_story::{Ending, describe_story_trap};
use super::trap_walk::describe_walking_trap;
use crate::plays::{PlanExpander, Route};
use crate::proof::{Proof, WorldGraph, homes};
use crate::search::{Aim, MoveId, Plan, Search, TooManyStates, TrapQuery, find_traps};
use crate::why::Actors;

/// How many traps are reported with the reasons for them. Finding those reasons costs a search for each
/// trap.
const MOST_EXPLAINED: usize = 50;

/// Reports traps, only one for each step that cannot be undone.
pub(crate) struct TrapReporter<'a> {
    world: &'a WorldGraph<'a>,
    search: &'a Search<'a>,
    proof: &'a Proof,
    expander: PlanExpander<'a>,
    /// The span and the description of each irreversible step that has been reported.
    reported: FxHashSet<(Span, String)>,
    /// The message and the plan of each trap that has been reported.
    plans: Vec<(String, Plan)>,
}

impl<'a> TrapReporter<'a> {
    pub(crate) fn new(world: &'a WorldGraph<'a>, search: &'a Search<'a>, proof: &'a Proof) -> Self {
        Self {
            world,
            search,
            proof,
            expander: PlanExpander::abridging(world, search),
            reported: FxHashSet::default(),
            plans: Vec::new(),
        }
    }

    /// Reports the plays that strand a walker on the maps of this `strictness`. `is_broken` marks the maps that
    /// have other errors. Those maps count as home, since mending their errors might open a way home.
    pub(crate) fn report(
        &mut self,
        strictness: Strictness,
        is_broken: &TiSlice<MapId, bool>,
        diagnostics: &mut Diagnostics,
    ) {
        let severity = match strictness {
            Strictness::Strict => Severity::Error,
            Strictness::Scripted => Severity::Warning,
        };
        if self.try_report(strictness, is_broken, severity, diagnostics) == Err(TooManyStates) {
            let world = self.world;
            let first = world.graph.roots.first().map(|node| world.map_of(*node));
            let map = world.survey.maps[first.unwrap_or(MapId::from(0))];
            let message = "it is not proved that this world has no trap: its story has too many \
                           states for forge to try them all";
            diagnostics
                .add(severity, Code::Trap, map.source.top(), message)
                .on(&map.name, []);
        }
    }

    /// The routes into the first [`MOST_EXPLAINED`] traps, so that they can be replayed.
    pub(crate) fn into_routes(self) -> Vec<Route> {
        let mut expander = PlanExpander::new(self.world, self.search);
        let mut routes = Vec::new();
        for (title, plan) in self.plans.into_iter().take(MOST_EXPLAINED) {
            let itinerary = expander.expand(&plan);
            routes.push(Route::new(self.world, title, &plan, &itinerary, None));
        }
        routes
    }

    fn try_report(
        &mut self,
        strictness: Strictness,
        is_broken: &TiSlice<MapId, bool>,
        severity: Severity,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), TooManyStates> {
        let world = self.world;
        let query = self.query(strictness, is_broken);
        let plans = find_traps(self.search, &query, |id: MoveId| world.exits[id].map)?;
        let mut actors = None;
        for plan in plans {
            let mut coverage = None;
            if self.plans.len() < MOST_EXPLAINED && world.graph.has_variables() {
                coverage = Some(self.search.coverage_from(plan.last())?);
            }
            let itinerary = self.expander.expand(&plan);
            let text = if world.survey.has_story {
                let actors = actors.get_or_insert_with(|| Actors::new(world));
                let ending = if self.search.is_stuck(plan.last()) {
                    Ending::Stuck
                } else if let Some(coverage) = &coverage {
                    Ending::LostWithReasons { actors, coverage }
                } else {
                    Ending::Lost
                };
                describe_story_trap(world, &plan, &itinerary, &query.homes, ending)
            } else {
                describe_walking_trap(world, &plan, &itinerary, &query.homes, coverage.as_ref())
            };
            if self.reported.insert((text.span, text.fatal_step.clone())) {
                self.plans.push((text.message.clone(), plan.clone()));
                text.report(world.survey, severity, diagnostics);
            }
        }
        Ok(())
    }

    fn query(&self, strictness: Strictness, is_broken: &TiSlice<MapId, bool>) -> TrapQuery {
        let world = self.world;
        let maps = world.survey.maps;
        let mut query = TrapQuery::default();
        if world.graph.goal.is_none() {
            query.homes = homes(world, self.proof);
        }
        let has_scripts = maps.iter().any(|map| map.policy.has_scripts);
        for node in world.graph.nodes.keys() {
            let map = world.map_of(node);
            if is_broken[map] {
                query.homes.push(Aim::Node(node));
            }
            if has_scripts && Strictness::of(maps[map]) == strictness {
                query.concerned.push(Aim::Node(node));
            } else if has_scripts {
                query.excused.push(Aim::Node(node));
            }
        }
        query
    }
}
