//! The order in which to report the ways out that were not taken, so that a blocked way out comes
//! before everything that it cuts off.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use typed_index_collections::TiVec;
use world::MapId;

use super::blocked::WayOut;
use crate::proof::Reach;
use crate::resolve::{Links, maps_led_to};
use crate::search::ranks;
use crate::survey::{MapDoorway, MapRegion, MapWarp, StepEnd, Survey};

/// Something that has not been reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Unreached {
    Region(MapRegion),
    WayOut(WayOut),
    /// A map that has not been entered. Its own errors are found only once it has been entered.
    Map(MapId),
}

/// Gives each way out that was not taken a *rank*: its place in a topological order of the
/// [`OpeningGraph`], in which all the nodes of a cycle share one place.
pub(super) struct BlameOrder {
    graph: OpeningGraph,
    ranks: TiVec<usize, u32>,
}

impl BlameOrder {
    pub(super) fn new(survey: &Survey, links: &Links, reach: &Reach) -> Self {
        let mut graph = OpeningGraph::default();
        for map in survey.maps.keys() {
            for region in survey.regions_of(map) {
                if !reach.has_region(region) {
                    graph.add_region(survey, reach, region);
                }
            }
            for warp in reach.missed_warps(survey, map) {
                graph.add_warp(survey, links, reach, warp);
            }
            for doorway in reach.missed_doorways(survey, map) {
                graph.add_doorway(survey, reach, doorway);
            }
        }
        let ranks = ranks(graph.nodes.len(), graph.arcs.iter().copied());
        Self { graph, ranks }
    }

    /// A lower rank is reported first. A way out that no open cell touches has rank 0, since it stays
    /// blocked whatever else is mended.
    pub(super) fn rank(&self, way_out: WayOut) -> u32 {
        match self.graph.nodes.get_index_of(&Unreached::WayOut(way_out)) {
            Some(node) if self.graph.approachable.contains(&way_out) => 1 + self.ranks[node],
            _ => 0,
        }
    }
}

/// A directed graph of all that was not reached. An arc from A to B means that reaching A would open
/// the way to B.
#[derive(Default)]
struct OpeningGraph {
    nodes: IndexSet<Unreached, FxBuildHasher>,
    arcs: Vec<(usize, usize)>,
    /// The ways out that could be taken from some open cell.
    approachable: FxHashSet<WayOut>,
}

impl OpeningGraph {
    fn add_region(&mut self, survey: &Survey, reach: &Reach, region: MapRegion) {
        for exit in survey.exits(region) {
            let mut from = Unreached::Region(region);
            if let Some(edge) = exit.edge
                && !reach.is_crossed[edge]
            {
                self.add_approach(reach, from, WayOut::Edge(edge));
                from = Unreached::WayOut(WayOut::Edge(edge));
            }
            if let Some(doorway) = exit.doorway() {
                self.add_approach(reach, from, WayOut::Doorway(doorway));
            }
            let map = exit.map;
            self.add_arc(reach, from, Unreached::Map(map));
            match exit.end {
                StepEnd::Region(region) => {
                    self.add_arc(reach, from, Unreached::Region(MapRegion { map, region }))
                }
                StepEnd::Warp(warp) => {
                    self.add_approach(reach, from, WayOut::Warp(MapWarp { map, warp }))
                }
            }
        }
    }

    fn add_warp(&mut self, survey: &Survey, links: &Links, reach: &Reach, warp: MapWarp) {
        let node = Unreached::WayOut(WayOut::Warp(warp));
        self.add_arc(reach, Unreached::Map(warp.map), node);
        if let Ok(target) = links.target(warp) {
            for landing in target.landings() {
                if let Some(region) = survey.landing_region(landing) {
                    self.add_arc(reach, node, Unreached::Region(region));
                }
            }
        }
        for map in maps_led_to(links.target(warp)) {
            self.add_arc(reach, node, Unreached::Map(map));
        }
    }

    fn add_doorway(&mut self, survey: &Survey, reach: &Reach, doorway: MapDoorway) {
        let node = Unreached::WayOut(WayOut::Doorway(doorway));
        self.add_arc(reach, Unreached::Map(doorway.map), node);
        let inside = survey.doorway(doorway).beyond().corner();
        for region in survey.regions_on(doorway.map, inside) {
            self.add_arc(reach, node, Unreached::Region(region));
        }
    }

    fn add_approach(&mut self, reach: &Reach, from: Unreached, way_out: WayOut) {
        self.approachable.insert(way_out);
        self.add_arc(reach, from, Unreached::WayOut(way_out));
    }

    /// Adds an arc, unless one of its ends has been reached: the graph holds only what is unreached.
    fn add_arc(&mut self, reach: &Reach, from: Unreached, to: Unreached) {
        let is_reached = |node: Unreached| match node {
            Unreached::Region(region) => reach.has_region(region),
            Unreached::WayOut(way_out) => way_out.is_taken(reach),
            Unreached::Map(map) => reach.is_entered[map],
        };
        if is_reached(from) || is_reached(to) {
            return;
        }
        let (from, _) = self.nodes.insert_full(from);
        let (to, _) = self.nodes.insert_full(to);
        self.arcs.push((from, to));
    }
}
