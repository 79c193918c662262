//! The shortest walks from one node, in one state.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::graph::{Graph, MoveEnd, MoveId, NodeId};

/// A search by breadth, which goes only as far as it has been asked to.
pub(crate) struct Walks<'a> {
    graph: &'a Graph,
    is_open: Box<dyn Fn(MoveId) -> bool + 'a>,
    /// The last move of the walk to each node that has been found. The first node has none.
    came_by: FxHashMap<NodeId, Option<MoveId>>,
    queue: VecDeque<NodeId>,
}

impl<'a> Walks<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        first: NodeId,
        is_open: impl Fn(MoveId) -> bool + 'a,
    ) -> Self {
        Self {
            graph,
            is_open: Box::new(is_open),
            came_by: [(first, None)].into_iter().collect(),
            queue: VecDeque::from([first]),
        }
    }

    /// The moves of the walk to a node, from the last back to the first. `None` if there is no walk.
    pub(crate) fn back_from(&mut self, last: NodeId) -> Option<impl Iterator<Item = MoveId>> {
        while !self.came_by.contains_key(&last) {
            let node = self.queue.pop_front()?;
            for &id in &self.graph.nodes[node].moves {
                if let MoveEnd::Node(next) = self.graph.moves[id].end
                    && !self.came_by.contains_key(&next)
                    && (self.is_open)(id)
                {
                    self.came_by.insert(next, Some(id));
                    self.queue.push_back(next);
                }
            }
        }
        let previous = |id: &MoveId| self.came_by[&self.graph.moves[*id].from];
        Some(std::iter::successors(self.came_by[&last], previous))
    }
}
