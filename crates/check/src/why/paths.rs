//! For each node that no walker stands on, the cheapest path that would lead there if the story
//! allowed it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use typed_index_collections::{TiVec, ti_vec};

use crate::proof::WorldGraph;
use crate::search::{Coverage, FormulaId, MoveEnd, MoveId, NodeId};

/// A path that begins on a node that walkers reach, but that the story lets no walker follow.
///
/// A cheaper path compares as less. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BarredPath {
    /// How many warps, edges and doorways it passes.
    ways_out: u32,
    /// How many of its moves depend on the story.
    guarded_moves: u32,
    /// The move at which walkers are stopped.
    pub first_move: MoveId,
    /// Its first move through a warp or a doorway, or over an edge.
    pub first_way_out: Option<MoveId>,
}

/// The cheapest barred path to each node, found by Dijkstra's search from all the reached nodes.
pub(crate) struct BarredPaths<'a> {
    world: &'a WorldGraph<'a>,
    coverage: &'a Coverage,
    by_node: TiVec<NodeId, Option<BarredPath>>,
}

impl<'a> BarredPaths<'a> {
    pub(super) fn new(world: &'a WorldGraph<'a>, coverage: &'a Coverage) -> Self {
        let graph = &world.graph;
        let mut paths = Self {
            world,
            coverage,
            by_node: ti_vec![None; graph.nodes.len()],
        };
        let mut queue = BinaryHeap::new();
        for node in graph.nodes.keys() {
            if coverage.is_reached[node] {
                paths.queue_moves(node, &mut queue);
            }
        }
        while let Some(Reverse((path, node))) = queue.pop() {
            if paths.by_node[node].is_none() {
                paths.by_node[node] = Some(path);
                paths.queue_moves(node, &mut queue);
            }
        }
        paths
    }

    fn queue_moves(&self, node: NodeId, queue: &mut BinaryHeap<Reverse<(BarredPath, NodeId)>>) {
        for &id in &self.world.graph.nodes[node].moves {
            if let MoveEnd::Node(next) = self.world.graph.moves[id].end
                && !self.coverage.is_reached[next]
                && let Some(path) = self.ending_with(id)
            {
                queue.push(Reverse((path, next)));
            }
        }
    }

    /// The path to a node. `None` if walkers reach the node, or if no path leads there.
    pub(crate) fn to(&self, node: NodeId) -> Option<BarredPath> {
        self.by_node[node]
    }

    /// The path whose last move is `id`. `None` if no path leads to where that move begins.
    pub(crate) fn ending_with(&self, id: MoveId) -> Option<BarredPath> {
        let step = &self.world.graph.moves[id];
        let mut path = if self.coverage.is_reached[step.from] {
            BarredPath {
                ways_out: 0,
                guarded_moves: 0,
                first_move: id,
                first_way_out: None,
            }
        } else {
            self.by_node[step.from]?
        };
        let exit = self.world.exits[id];
        if exit.warp().is_some() || exit.edge.is_some() || exit.doorway.is_some() {
            path.ways_out += 1;
            path.first_way_out = path.first_way_out.or(Some(id));
        }
        if step.guard != FormulaId::always() {
            path.guarded_moves += 1;
        }
        Some(path)
    }
}
