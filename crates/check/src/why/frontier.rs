//! For each node that no walker stands on, the move at which the shortest way there is cut off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use typed_index_collections::{TiVec, ti_vec};

use crate::proof::WorldGraph;
use crate::search::{Coverage, FormulaId, MoveEnd, MoveId, NodeId};

/// A way from where walkers get to. Ways compare by what they cost, and the fields count in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Way {
    /// How many warps and edges it passes.
    maps_left: u32,
    /// How many of its moves the story has a say in.
    barriers: u32,
    /// Its first move, which begins where a walker does get to.
    pub first: MoveId,
    /// Its first move through a warp or over an edge.
    pub first_way_out: Option<MoveId>,
}

pub(crate) struct Frontier<'a> {
    world: &'a WorldGraph<'a>,
    coverage: &'a Coverage,
    ways: TiVec<NodeId, Option<Way>>,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(world: &'a WorldGraph<'a>, coverage: &'a Coverage) -> Self {
        let graph = &world.graph;
        let mut frontier = Self {
            world,
            coverage,
            ways: ti_vec![None; graph.nodes.len()],
        };
        let mut queue = BinaryHeap::new();
        for node in graph.nodes.keys().filter(|id| coverage.is_reached[*id]) {
            frontier.queue_moves(node, &mut queue);
        }
        while let Some(Reverse((way, node))) = queue.pop() {
            if frontier.ways[node].is_none() {
                frontier.ways[node] = Some(way);
                frontier.queue_moves(node, &mut queue);
            }
        }
        frontier
    }

    fn queue_moves(&self, node: NodeId, queue: &mut BinaryHeap<Reverse<(Way, NodeId)>>) {
        for &id in &self.world.graph.nodes[node].moves {
            if let MoveEnd::Node(next) = self.world.graph.moves[id].end
                && !self.coverage.is_reached[next]
                && let Some(way) = self.through(id)
            {
                queue.push(Reverse((way, next)));
            }
        }
    }

    /// `None` if walkers get there, or if no move leads there from where they get to.
    pub(crate) fn to(&self, node: NodeId) -> Option<Way> {
        self.ways[node]
    }

    /// The way that ends with a move. `None` if no way leads to its beginning.
    pub(crate) fn through(&self, id: MoveId) -> Option<Way> {
        let step = &self.world.graph.moves[id];
        let mut way = if self.coverage.is_reached[step.from] {
            Way {
                maps_left: 0,
                barriers: 0,
                first: id,
                first_way_out: None,
            }
        } else {
            self.ways[step.from]?
        };
        let exit = self.world.exits[id];
        if exit.warp().is_some() || exit.edge.is_some() {
            way.maps_left += 1;
            way.first_way_out = way.first_way_out.or(Some(id));
        }
        if step.guard != FormulaId::always() {
            way.barriers += 1;
        }
        Some(way)
    }
}
