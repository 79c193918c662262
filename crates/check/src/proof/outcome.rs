//! The search's answer, in terms of maps and warps.

use std::collections::{BTreeMap, BTreeSet};

use runtime::Cell;
use rustc_hash::{FxHashMap, FxHashSet};
use world::{KeyId, MapId};

use super::reach::Reach;
use super::world_graph::WorldGraph;
use crate::resolve::StartId;
use crate::search::{Coverage, Move, MoveEnd, NodeId, Search, TooManyStates, can_win};
use crate::survey::{Exit, MapRegion, MapWarp};

/// A `leave` that was taken by a walker who never came in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LeaveToNowhere {
    pub start: StartId,
    pub warp: MapWarp,
}

/// Where a `one_way` warp has put a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OneWayLanding {
    pub node: NodeId,
    pub warp: MapWarp,
}

/// Everything in a world that at least one play reaches or does.
#[derive(Debug)]
pub(crate) struct Proof {
    /// The maps, regions, warps and edges that are reached.
    pub reach: Reach,
    /// What is reached, as nodes and moves of the search's graph.
    pub coverage: Coverage,
    /// Whether there is a goal that no play from the start meets.
    pub is_unwinnable: bool,
    /// The warps that walkers get next to, but that the story never lets them take from there.
    pub refused: BTreeSet<MapWarp>,
    pub found_keys: FxHashSet<KeyId>,
    pub one_way_landings: BTreeSet<OneWayLanding>,
    /// At most one such `leave` is kept for each start.
    pub leaves_to_nowhere: Vec<LeaveToNowhere>,
    /// For each warp that was taken outdoors, the regions that it was taken from, each with a cell that
    /// it was taken from.
    pub taken_from: FxHashMap<MapWarp, BTreeMap<MapRegion, Cell>>,
    /// Each interior, with each region of a town from which a walker came to it.
    pub origins: FxHashSet<(MapId, MapRegion)>,
}

impl Proof {
    pub(crate) fn new(world: &WorldGraph, search: &Search) -> Result<Self, TooManyStates> {
        let coverage = search.coverage()?;
        let mut proof = Self {
            reach: Reach::empty(world.survey),
            is_unwinnable: world.graph.goal.is_some() && !can_win(search)?,
            refused: BTreeSet::new(),
            found_keys: FxHashSet::default(),
            one_way_landings: BTreeSet::new(),
            leaves_to_nowhere: leaves_to_nowhere(world, search, &coverage)?,
            taken_from: FxHashMap::default(),
            origins: FxHashSet::default(),
            coverage,
        };
        for &root in &world.graph.roots {
            proof.reach.is_entered[world.map_of(root)] = true;
        }
        for node in world.graph.nodes.keys() {
            if proof.coverage.is_reached[node] {
                proof.add_node(world, node);
            }
        }
        for (id, step) in world.graph.moves.iter_enumerated() {
            let exit = world.exits[id];
            if proof.coverage.is_taken[id] {
                proof.add_move(world, step, exit);
            } else if proof.coverage.is_reached[step.from]
                && let Some(warp) = exit.warp()
            {
                proof.refused.insert(warp);
            }
        }
        Ok(proof)
    }

    fn add_node(&mut self, world: &WorldGraph, node: NodeId) {
        let whereabouts = world.whereabouts(node);
        let map = whereabouts.region.map;
        self.reach.is_entered[map] = true;
        self.reach.add_region(whereabouts.region);
        self.found_keys.extend(&world.lying_keys[node]);
        if let Some(origin) = whereabouts.visit.origin {
            self.origins.insert((map, origin));
        }
    }

    fn add_move(&mut self, world: &WorldGraph, step: &Move, exit: &Exit) {
        self.reach.is_entered[exit.map] = true;
        if let Some(edge) = exit.edge {
            self.reach.is_crossed[edge] = true;
        }
        self.reach.doorways.extend(exit.doorway());
        let Some(warp) = exit.warp() else {
            return;
        };
        self.reach.add_warp(warp);
        if !world.is_indoors(step.from) {
            let region = world.whereabouts(step.from).region;
            self.taken_from
                .entry(warp)
                .or_default()
                .insert(region, exit.from());
        }
        if let MoveEnd::Node(node) = step.end {
            // The map counts as entered even if the walker is always stuck on landing, which is
            // reported as a trap.
            self.reach.is_entered[world.map_of(node)] = true;
            if world.survey.warp(warp).one_way {
                self.one_way_landings.insert(OneWayLanding { node, warp });
            }
        }
    }
}

fn leaves_to_nowhere(
    world: &WorldGraph,
    search: &Search,
    of_all_roots: &Coverage,
) -> Result<Vec<LeaveToNowhere>, TooManyStates> {
    let graph = &world.graph;
    let first_taken = |coverage: &Coverage| {
        let mut moves = graph.moves.iter_enumerated();
        let (id, _) =
            moves.find(|(id, step)| step.end == MoveEnd::Nowhere && coverage.is_taken[*id])?;
        world.exits[id].warp()
    };
    let mut leaves = Vec::new();
    if first_taken(of_all_roots).is_none() {
        return Ok(leaves);
    }
    for (root, &node) in graph.roots.iter_enumerated() {
        if world.is_indoors(node)
            && world.whereabouts(node).visit.origin.is_none()
            && let Some(warp) = first_taken(&search.coverage_from_root(root)?)
        {
            let start = world.starts[root];
            leaves.push(LeaveToNowhere { start, warp });
        }
    }
    Ok(leaves)
}
