//! The search's graph for a world, and what each of its parts stands for.

use indexmap::IndexSet;
use runtime::{Condition, MapKind, Visit, WarpTarget};
use rustc_hash::FxBuildHasher;
use source::{Name, Span};
use typed_index_collections::TiVec;
use world::{KeyId, MapId};

use super::origins::Origins;
use super::requirements::Terms;
use super::variables::{Event, MapInstance, Variables};
use crate::resolve::{Links, ResolvedStart, StartId};
use crate::search::{Graph, MoveId, NodeId, RootId, State};
use crate::survey::{Exit, MapRegion, Survey};

/// A walker's visit indoors. The instance's name is normalized by `source::fold`. The origin is a
/// region and not a cell, so that a thousand doors on one street share their nodes.
pub(super) type RegionVisit = Visit<Name, MapRegion>;

/// What a node stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Whereabouts {
    pub region: MapRegion,
    pub visit: RegionVisit,
}

/// A `when` from a spec. The search reports whether it ever holds.
pub(crate) struct WatchedWhen<'a> {
    pub map: MapId,
    pub condition: &'a Condition,
    pub span: Span,
}

/// The graph of every place where a walker could be if the story barred no way, with what each node and
/// move stands for.
pub(crate) struct WorldGraph<'a> {
    pub survey: &'a Survey<'a>,
    pub links: &'a Links,
    pub graph: Graph,
    pub variables: Variables<'a>,
    pub origins: Origins,
    /// The exit that each move takes.
    pub exits: TiVec<MoveId, &'a Exit>,
    /// For each move, the index of its landing among those of its warp. Only a lift has several.
    pub landing_indices: TiVec<MoveId, usize>,
    /// The keys that lie on each node.
    pub lying_keys: TiVec<NodeId, Vec<KeyId>>,
    /// For each root of the graph (a node where plays begin), the start or entry that it stands for.
    pub starts: TiVec<RootId, StartId>,
    /// The `when` behind each formula in `graph.watched`, in the same order.
    pub watched: Vec<WatchedWhen<'a>>,
    /// What each node stands for, in the order of the nodes.
    pub(super) whereabouts: IndexSet<Whereabouts, FxBuildHasher>,
}

impl Whereabouts {
    /// The map and instance in which a condition here looks up the things that it names.
    pub(crate) fn scope(&self) -> MapInstance {
        MapInstance {
            map: self.region.map,
            instance: self.visit.instance.clone(),
        }
    }
}

impl<'a> WorldGraph<'a> {
    pub(crate) fn whereabouts(&self, node: NodeId) -> &Whereabouts {
        &self.whereabouts[usize::from(node)]
    }

    pub(crate) fn map_of(&self, node: NodeId) -> MapId {
        self.whereabouts(node).region.map
    }

    pub(crate) fn is_indoors(&self, node: NodeId) -> bool {
        self.survey.maps[self.map_of(node)].kind == MapKind::Interior
    }

    pub(crate) fn is_leave(&self, id: MoveId) -> bool {
        let warp = self.exits[id].warp();
        warp.is_some_and(|warp| matches!(self.links.target(warp), Ok(WarpTarget::Leave)))
    }

    pub(crate) fn start_of(&self, root: RootId) -> &'a ResolvedStart {
        let start = self.links.starts[self.starts[root]].as_ref();
        start.expect("only a start that is resolved has a root")
    }

    /// The instance of the map on which a move's exit ends.
    pub(crate) fn scope_of_exit(&self, id: MoveId) -> MapInstance {
        MapInstance {
            map: self.exits[id].map,
            ..self.whereabouts(self.graph.moves[id].from).scope()
        }
    }

    /// What the story requires for a move, and what the move changes.
    pub(crate) fn terms(&self, id: MoveId) -> Terms<'a> {
        let from = self.whereabouts(self.graph.moves[id].from).scope();
        Terms::of(self.survey, self.links, &from, self.exits[id])
    }

    /// For each node, whether a walker there could come to a `leave` without going outdoors first.
    pub(crate) fn can_leave(&self) -> TiVec<NodeId, bool> {
        let is_at_a_leave = |node: NodeId| {
            let moves = &self.graph.nodes[node].moves;
            moves.iter().any(|id| self.is_leave(*id))
        };
        let is_made_indoors = |id: MoveId| self.is_indoors(self.graph.moves[id].from);
        self.graph.leads_to(is_at_a_leave, is_made_indoors)
    }

    /// How many of a key the walker holds. The answer is right only for a key that some condition asks
    /// about, since the search tracks no other.
    pub(crate) fn count(&self, key: KeyId, state: &State) -> i64 {
        Variables::count(key, &self.graph.formulas, state)
    }

    /// Whether a condition of the graph holds in one state.
    pub(crate) fn holds(&self, condition: &Condition, scope: &MapInstance, state: &State) -> bool {
        let variables = &self.variables;
        match condition {
            Condition::Flag(flag) => variables.value(variables.flag(flag), state),
            Condition::AtLeast(key, count) => {
                self.count(variables.key(key), state) >= i64::from(*count)
            }
            Condition::Used(thing) => {
                variables.has_happened(&Event::Used(scope.clone(), thing.clone()), state)
            }
            Condition::Not(inner) => !self.holds(inner, scope, state),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, scope, state)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, scope, state)),
        }
    }
}
