//! Transitions: the moves that change the story, or take the walker to another district.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use typed_index_collections::TiVec;

use super::change::{Algebra, Change};
use super::districts::{DistrictId, Districts};
use super::graph::{MoveId, NodeId, RootId};
use super::model::Model;
use super::sets::{Result, StateSet};
use super::state::Writes;

/// All the moves that do the same to the story, between the same two districts.
#[derive(Clone)]
pub(super) struct Transition {
    pub from: DistrictId,
    pub to: DistrictId,
    pub change: Change,
    /// The moves that make up this transition, each with the states in which it counts as this
    /// transition.
    pub moves: Vec<(MoveId, StateSet)>,
}

/// The states in which a play from one root (the start or an entry) begins in one district.
#[derive(Clone)]
pub(super) struct Opening {
    pub root: RootId,
    pub district: DistrictId,
    pub states: StateSet,
}

/// The graph with one node for each district, and only the moves that are more than walking.
pub(super) struct Outline {
    pub districts: Districts,
    /// For each district, an upper bound on the states that a play can have there. No transition is
    /// made for states outside it, such as those with chapter 2 won and chapter 1 not.
    pub bounds: TiVec<DistrictId, StateSet>,
    pub openings: Vec<Opening>,
    /// In the order of the districts that they begin in.
    pub transitions: Vec<Transition>,
}

/// What the moves of one transition have in common.
#[derive(PartialEq, Eq, Hash)]
struct TransitionKey {
    to: DistrictId,
    after_game: Option<StateSet>,
    writes: Writes,
}

type Transitions = IndexMap<TransitionKey, Transition, FxBuildHasher>;

struct Builder<'a> {
    model: &'a Model<'a>,
    algebra: &'a Algebra,
    districts: Districts,
    /// The transitions, by the district that they begin in.
    transitions: TiVec<DistrictId, Transitions>,
    bounds: TiVec<DistrictId, StateSet>,
    /// The districts whose bound has grown since their transitions were made.
    pending: VecDeque<DistrictId>,
    is_pending: TiVec<DistrictId, bool>,
    /// What [`Model::later_states`] has found so far.
    known_later: FxHashMap<StateSet, StateSet>,
}

impl Outline {
    /// Only the districts that a play may come to are made. A yard behind a door that never opens gets
    /// no district.
    pub(super) fn new(model: &Model, algebra: &Algebra) -> Result<Self> {
        let outline = Builder::new(model, algebra).build()?;
        // If the story cuts the start off midway, the rest of the world is in two districts: one for
        // the states before the cut and one for those after. No move there could then be taken out as
        // harmless, since that needs its variables to be written and read in one district only. So the
        // outline is built again, beginning with the larger district, which then has those nodes in
        // every state.
        let Some(hub) = outline.districts.hub_to_put_first() else {
            return Ok(outline);
        };
        let mut builder = Builder::new(model, algebra);
        builder.add_district(hub, &StateSet::All)?;
        builder.build()
    }

    pub(super) fn transitions_from(&self, district: DistrictId) -> &[Transition] {
        let start = self.transitions.partition_point(|own| own.from < district);
        let end = self.transitions.partition_point(|own| own.from <= district);
        &self.transitions[start..end]
    }
}

impl<'a> Builder<'a> {
    fn new(model: &'a Model<'a>, algebra: &'a Algebra) -> Self {
        Self {
            model,
            algebra,
            districts: Districts::new(model),
            transitions: TiVec::new(),
            bounds: TiVec::new(),
            pending: VecDeque::new(),
            is_pending: TiVec::new(),
            known_later: FxHashMap::default(),
        }
    }

    fn build(mut self) -> Result<Outline> {
        let mut openings = Vec::new();
        for (root, &node) in self.model.graph.roots.iter_enumerated() {
            let begin = Change {
                guard: self.model.new_games[root].clone(),
                after_game: None,
                writes: Writes::default(),
            };
            for (district, part) in self.split_by_district(&begin, &StateSet::All, node)? {
                self.enter(district, &part.guard)?;
                openings.push(Opening {
                    root,
                    district,
                    states: part.guard,
                });
            }
        }
        while let Some(district) = self.pending.pop_front() {
            self.is_pending[district] = false;
            self.make_transitions_from(district)?;
        }
        let by_district = self.transitions.into_iter();
        Ok(Outline {
            districts: self.districts,
            bounds: self.bounds,
            openings,
            transitions: by_district.flat_map(IndexMap::into_values).collect(),
        })
    }

    fn add_district(&mut self, node: NodeId, states: &StateSet) -> Result<()> {
        let space = &self.algebra.space;
        self.districts.add(self.model, space, node, states)?;
        self.transitions.push(Transitions::default());
        self.bounds.push(StateSet::Empty);
        self.is_pending.push(false);
        Ok(())
    }

    /// Widens a district's bound for a walker who comes in with one of some states.
    fn enter(&mut self, district: DistrictId, states: &StateSet) -> Result<()> {
        let space = &self.algebra.space;
        let later = self
            .model
            .later_states(space, states, &mut self.known_later)?;
        let bound = self.bounds[district].or(&later)?;
        if bound != self.bounds[district] && !self.is_pending[district] {
            self.is_pending[district] = true;
            self.pending.push_back(district);
        }
        self.bounds[district] = bound;
        Ok(())
    }

    fn make_transitions_from(&mut self, district: DistrictId) -> Result<()> {
        let model = self.model;
        let bound = self.bounds[district].clone();
        self.transitions[district].clear();
        for (node, states) in self.districts.members[district].clone() {
            self.algebra.space.check_limit()?;
            for &id in &model.graph.nodes[node].moves {
                let Some(next) = model.graph.moves[id].next_node() else {
                    continue;
                };
                for change in &model.moves[id].changes {
                    let mut change = change.clone();
                    if change.writes.is_empty() && change.after_game.is_none() {
                        let leads_back = self.districts.leads_back(next, district);
                        change.guard = change.guard.minus(leads_back)?;
                    }
                    change.guard = change.guard.and(&states)?;
                    for (to, part) in self.split_by_district(&change, &bound, next)? {
                        if to != district {
                            self.enter(to, &self.algebra.after(&part, &bound)?)?;
                        }
                        self.add(district, to, id, part)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Splits a change that ends on `node` by the district that `node` belongs to afterwards, adding a
    /// district if needed. Parts that cannot begin in a state of `bound` are left out.
    fn split_by_district(
        &mut self,
        change: &Change,
        bound: &StateSet,
        node: NodeId,
    ) -> Result<Vec<(DistrictId, Change)>> {
        let algebra = self.algebra;
        let mut parts = Vec::new();
        if change.guard.is_empty() {
            return Ok(parts);
        }
        if let Some(part) = algebra.ending_in(change, &self.districts.unclaimed[node])? {
            let arriving = algebra.after(&part, bound)?;
            if !arriving.is_empty() {
                self.add_district(node, &arriving)?;
            }
        }
        for membership in &self.districts.of_node[node] {
            if let Some(part) = algebra.ending_in(change, &membership.states)?
                && !algebra
                    .before(&part, &StateSet::All)?
                    .and(bound)?
                    .is_empty()
            {
                parts.push((membership.district, part));
            }
        }
        Ok(parts)
    }

    fn add(&mut self, from: DistrictId, to: DistrictId, id: MoveId, change: Change) -> Result<()> {
        let key = TransitionKey {
            to,
            after_game: change.after_game.clone(),
            writes: change.writes.clone(),
        };
        let guard = change.guard.clone();
        let transition = self.transitions[from].entry(key).or_insert(Transition {
            from,
            to,
            change,
            moves: Vec::new(),
        });
        transition.change.guard = transition.change.guard.or(&guard)?;
        transition.moves.push((id, guard));
        Ok(())
    }
}
