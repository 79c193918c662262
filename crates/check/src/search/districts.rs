//! Districts: all that a walker can get to and back from, with no change to the story.
//!
//! Where in a district a walker stands makes no difference, so a world whose ways can all be walked
//! back is a single district, however many maps and gates it has. A district is named by one node, its
//! hub. Which other nodes belong to it depends on the state.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use source::define_id;
use typed_index_collections::{TiVec, ti_vec};

use super::components::ranks;
use super::graph::{MoveEnd, MoveId, NodeId};
use super::model::Model;
use super::sets::{Result, Space, StateSet};
use super::state::State;

define_id! {
    pub(super) struct DistrictId;
}

type NodeSets = IndexMap<NodeId, StateSet, FxBuildHasher>;

/// How one node belongs to one district.
#[derive(Clone)]
pub(super) struct Membership {
    pub district: DistrictId,
    /// The states in which the node belongs to the district.
    pub states: StateSet,
    /// The states in which a walk leads from the node to the hub. This is often a much simpler set than
    /// `states`.
    leads_back: StateSet,
}

/// The districts that have been found so far.
pub(super) struct Districts {
    /// The nodes of each district, with the states in which they belong to it. The hub is first.
    pub members: TiVec<DistrictId, Vec<(NodeId, StateSet)>>,
    /// The same memberships, listed by node. In any state a node belongs to at most one district.
    pub of_node: TiVec<NodeId, Vec<Membership>>,
    /// The states in which each node is in no district yet.
    pub unclaimed: TiVec<NodeId, StateSet>,
    /// The moves out of each node and into it that can leave the state unchanged, each with the node at
    /// its other end. A move that no state lets a walker undo is left out.
    walks_out: TiVec<NodeId, Vec<(MoveId, NodeId)>>,
    walks_in: TiVec<NodeId, Vec<(MoveId, NodeId)>>,
}

impl Districts {
    pub(super) fn new(model: &Model) -> Self {
        let graph = model.graph;
        let node_count = graph.nodes.len();
        let is_a_walk = |id: MoveId| !model.moves[id].idle.is_empty();
        let ranks = ranks(node_count, graph.arcs(is_a_walk));
        let mut districts = Self {
            members: TiVec::new(),
            of_node: ti_vec![Vec::new(); node_count],
            unclaimed: ti_vec![StateSet::All; node_count],
            walks_out: ti_vec![Vec::new(); node_count],
            walks_in: ti_vec![Vec::new(); node_count],
        };
        for (id, step) in graph.moves.iter_enumerated() {
            if let MoveEnd::Node(to) = step.end
                && to != step.from
                && is_a_walk(id)
                && ranks[to] == ranks[step.from]
            {
                districts.walks_out[step.from].push((id, to));
                districts.walks_in[to].push((id, step.from));
            }
        }
        districts
    }

    /// Adds a district to which `node` belongs in all of `states`. In those states, `node` must not
    /// belong to any district yet.
    ///
    /// The hub is the node nearest to the start that also belongs to the district in all of `states`. A
    /// hub in a back room would often be cut off from the other nodes.
    pub(super) fn add(
        &mut self,
        model: &Model,
        space: &Space,
        node: NodeId,
        states: &StateSet,
    ) -> Result<()> {
        let (mut members, mut leads_to_hub) = self.around(model, space, node)?;
        let mut hub = node;
        for (&member, belongs) in &members {
            if member < hub && states.minus(belongs)?.is_empty() {
                hub = member;
            }
        }
        if hub != node {
            (members, leads_to_hub) = self.around(model, space, hub)?;
        }
        let district = self.members.next_key();
        for (&member, states) in &members {
            self.unclaimed[member] = self.unclaimed[member].minus(states)?;
            self.of_node[member].push(Membership {
                district,
                states: states.clone(),
                leads_back: leads_to_hub[&member].clone(),
            });
        }
        self.members.push(members.into_iter().collect());
        Ok(())
    }

    /// The unclaimed nodes that a walker can get to from `hub` and back, and the unclaimed nodes that
    /// lead to `hub`. Each comes with the states in which that is so.
    fn around(&self, model: &Model, space: &Space, hub: NodeId) -> Result<(NodeSets, NodeSets)> {
        let unclaimed = |node: NodeId| self.unclaimed[node].clone();
        let leads_to_hub = flood(model, space, hub, &self.walks_in, unclaimed)?;
        let leads_back = |node| leads_to_hub.get(&node).cloned().unwrap_or(StateSet::Empty);
        let members = flood(model, space, hub, &self.walks_out, leads_back)?;
        Ok((members, leads_to_hub))
    }

    /// The states in which a walker who has walked from `district` to `node` can walk back, and so is
    /// still in the district.
    pub(super) fn leads_back(&self, node: NodeId, district: DistrictId) -> &StateSet {
        let own = self.of_node[node]
            .iter()
            .find(|own| own.district == district);
        own.map_or(&StateSet::Empty, |own| &own.leads_back)
    }

    /// The hub of the largest district, if more than a quarter of its nodes belong to earlier districts
    /// in other states. It then pays to find the districts again, beginning with this hub.
    pub(super) fn hub_to_put_first(&self) -> Option<NodeId> {
        let all = self.members.iter_enumerated().rev();
        let (largest, members) = all.max_by_key(|(_, members)| members.len())?;
        let is_shared = |(node, _): &&(NodeId, StateSet)| self.of_node[*node][0].district < largest;
        let shared = members.iter().filter(is_shared).count();
        (shared * 4 > members.len()).then_some(members[0].0)
    }

    /// The district that a node belongs to in one state. `None` only if no play has a walker on that
    /// node in that state.
    pub(super) fn find(&self, space: &Space, node: NodeId, state: &State) -> Option<DistrictId> {
        let mut candidates = self.of_node[node].iter();
        let own = candidates.find(|own| space.contains(&own.states, state))?;
        Some(own.district)
    }
}

/// For each node, the states in which `walks` lead there from `first`. A node may be passed only in the
/// states that `within` gives for it.
fn flood(
    model: &Model,
    space: &Space,
    first: NodeId,
    walks: &TiVec<NodeId, Vec<(MoveId, NodeId)>>,
    within: impl Fn(NodeId) -> StateSet,
) -> Result<NodeSets> {
    let mut found = NodeSets::default();
    found.insert(first, within(first));
    let mut queue = VecDeque::from([first]);
    let mut queued = FxHashSet::default();
    while let Some(node) = queue.pop_front() {
        queued.remove(&node);
        space.check_limit()?;
        let here = found[&node].clone();
        for &(step, next) in &walks[node] {
            let arriving = here.and(&model.moves[step].idle)?.and(&within(next))?;
            if arriving.is_empty() {
                continue;
            }
            let there = found.entry(next).or_insert(StateSet::Empty);
            let grown = there.or(&arriving)?;
            if grown != *there {
                *there = grown;
                if queued.insert(next) {
                    queue.push_back(next);
                }
            }
        }
    }
    Ok(found)
}
