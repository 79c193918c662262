//! The shortest walks from one node, in one state.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::graph::{Graph, MoveEnd, MoveId, NodeId};

/// Whether a walk may make a move.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Permission {
    Freely,
    /// Only if the destination cannot be reached with fewer such moves.
    IfNeeded,
    Never,
}

impl Permission {
    /// Lets a walk use a thing that carries the walker, such as a ferry, only if there is no other way.
    pub(crate) fn ferries_only_if_needed(graph: &Graph, id: MoveId) -> Self {
        if graph.moves[id].uses_thing {
            Self::IfNeeded
        } else {
            Self::Freely
        }
    }
}

/// A lazy breadth-first search, which goes only as far as is needed for the nodes that are asked about.
pub(crate) struct Walks<'a> {
    graph: &'a Graph,
    permission: Box<dyn Fn(MoveId) -> Permission + 'a>,
    /// The last move of the walk to each node that has been found. The first node has none.
    came_by: FxHashMap<NodeId, Option<MoveId>>,
    queue: VecDeque<NodeId>,
    /// The `IfNeeded` moves, with their end nodes. They are made only once the queue is empty.
    put_off: Vec<(MoveId, NodeId)>,
}

impl<'a> Walks<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        first: NodeId,
        permission: impl Fn(MoveId) -> Permission + 'a,
    ) -> Self {
        Self {
            graph,
            permission: Box::new(permission),
            came_by: [(first, None)].into_iter().collect(),
            queue: VecDeque::from([first]),
            put_off: Vec::new(),
        }
    }

    /// The moves of the walk to a node, from the last back to the first. `None` if there is no walk.
    pub(crate) fn back_from(&mut self, last: NodeId) -> Option<impl Iterator<Item = MoveId>> {
        while !self.came_by.contains_key(&last) {
            match self.queue.pop_front() {
                Some(node) => self.leave(node),
                None if self.put_off.is_empty() => return None,
                None => {
                    for (id, next) in std::mem::take(&mut self.put_off) {
                        self.arrive(id, next);
                    }
                }
            }
        }
        let previous = |id: &MoveId| self.came_by[&self.graph.moves[*id].from];
        Some(std::iter::successors(self.came_by[&last], previous))
    }

    fn leave(&mut self, node: NodeId) {
        for &id in &self.graph.nodes[node].moves {
            if let MoveEnd::Node(next) = self.graph.moves[id].end
                && !self.came_by.contains_key(&next)
            {
                match (self.permission)(id) {
                    Permission::Freely => self.arrive(id, next),
                    Permission::IfNeeded => self.put_off.push((id, next)),
                    Permission::Never => {}
                }
            }
        }
    }

    fn arrive(&mut self, id: MoveId, node: NodeId) {
        if let Entry::Vacant(new) = self.came_by.entry(node) {
            new.insert(Some(id));
            self.queue.push_back(node);
        }
    }
}
