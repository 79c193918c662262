//! The graph that is searched: nodes, and moves that read and change the story.

use rustc_hash::FxHashMap;
use source::define_id;
use typed_index_collections::{TiVec, ti_vec};

use super::formula::{FormulaId, Formulas, VariableId};
use super::state::{State, Writes};

define_id! {
    /// Somewhere that a walker can be.
    pub(crate) struct NodeId;
}

define_id! {
    /// One way out of a node.
    pub(crate) struct MoveId;
}

define_id! {
    /// A *root*: one of the nodes where a play may begin. The first root is the start, and the others
    /// are the entries.
    pub(crate) struct RootId;
}

define_id! {
    /// What the player does in a move: using one thing, taking one warp or entering one region. Moves
    /// that differ only in the side that they come from, the instance or the origin have the same
    /// action.
    pub(crate) struct ActionId;
}

/// Where a move leaves the walker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MoveEnd {
    Node(NodeId),
    /// At an external. The game takes over, and then returns the walker to the node that they came
    /// from.
    External,
    /// Nowhere: it is a `leave`, and the walker never came in.
    Nowhere,
    /// An error leaves the destination unknown.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MoveKind {
    /// The walker arrives at the move's end.
    Step,
    /// The game's own code may change the variables that belong to it, and then the walker arrives.
    Warp,
    /// The walker uses a thing, and stays where they are. The variable, if any, is set by this use and
    /// by nothing else, so it tells whether the thing has ever been used.
    Use(Option<VariableId>),
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub from: NodeId,
    pub end: MoveEnd,
    pub kind: MoveKind,
    /// The move can be made only while this formula holds, and while `from` bears the walker.
    pub guard: FormulaId,
    pub writes: Writes,
    /// Whether the player makes it by using a thing, and not by walking.
    pub uses_thing: bool,
    /// `None` in a world with no story.
    pub action: Option<ActionId>,
}

/// Writes that take place if a walker arrives at a node while `when` holds.
#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    pub when: FormulaId,
    pub writes: Writes,
}

#[derive(Debug)]
pub(crate) struct Node {
    /// Unless this holds, a walker here is stuck, and nothing happens on arriving.
    pub bears: FormulaId,
    /// The writes that take place first on arriving: picking up the keys that lie here.
    pub pickups: Writes,
    /// What happens after the pickups. Every trigger's `when` is read before any trigger writes.
    pub triggers: Vec<Trigger>,
    pub moves: Vec<MoveId>,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    pub nodes: TiVec<NodeId, Node>,
    pub moves: TiVec<MoveId, Move>,
    pub roots: TiVec<RootId, NodeId>,
    pub moves_by_action: FxHashMap<ActionId, Vec<MoveId>>,
    pub formulas: Formulas,
    pub goal: Option<FormulaId>,
    /// For each of these formulas, the search reports whether it ever holds.
    pub watched: Vec<FormulaId>,
}

impl Move {
    /// The node that the walker is on after the move. `None` if the play cannot go on.
    pub(crate) fn next_node(&self) -> Option<NodeId> {
        match self.end {
            MoveEnd::Node(node) => Some(node),
            MoveEnd::External => Some(self.from),
            MoveEnd::Nowhere | MoveEnd::Unknown => None,
        }
    }
}

impl Node {
    /// A node that always bears a walker, and does nothing to them.
    pub(crate) fn plain() -> Self {
        Self {
            bears: FormulaId::always(),
            pickups: Writes::default(),
            triggers: Vec::new(),
            moves: Vec::new(),
        }
    }
}

impl Graph {
    pub(crate) fn add_move(&mut self, step: Move) -> MoveId {
        self.nodes[step.from].moves.push(self.moves.next_key());
        if let Some(action) = step.action {
            let alike = self.moves_by_action.entry(action).or_default();
            alike.push(self.moves.next_key());
        }
        self.moves.push_and_get_key(step)
    }

    /// The state before anything has happened.
    pub(crate) fn new_game(&self) -> State {
        State::all_false(self.formulas.belongs_to_game.len())
    }

    pub(crate) fn has_variables(&self) -> bool {
        !self.formulas.belongs_to_game.is_empty()
    }

    /// The start node and the end node of each move that `is_usable` and that ends on a node.
    pub(super) fn arcs(&self, is_usable: impl Fn(MoveId) -> bool) -> Vec<(NodeId, NodeId)> {
        let mut arcs = Vec::new();
        for (id, step) in self.moves.iter_enumerated() {
            if let MoveEnd::Node(to) = step.end
                && is_usable(id)
            {
                arcs.push((step.from, to));
            }
        }
        arcs
    }

    /// For each node, whether a chain of usable moves leads from it to a target node, ignoring all
    /// guards. The answer for a target node is true.
    pub(crate) fn leads_to(
        &self,
        is_target: impl Fn(NodeId) -> bool,
        is_usable: impl Fn(MoveId) -> bool,
    ) -> TiVec<NodeId, bool> {
        let mut comes_from: TiVec<NodeId, Vec<NodeId>> = ti_vec![Vec::new(); self.nodes.len()];
        for (from, to) in self.arcs(is_usable) {
            comes_from[to].push(from);
        }
        let mut leads_there: TiVec<NodeId, bool> = self.nodes.keys().map(is_target).collect();
        let mut pending: Vec<NodeId> = self.nodes.keys().filter(|id| leads_there[*id]).collect();
        while let Some(node) = pending.pop() {
            for &from in &comes_from[node] {
                if !leads_there[from] {
                    leads_there[from] = true;
                    pending.push(from);
                }
            }
        }
        leads_there
    }
}
