//! Transitions: the moves that change the story, or take the walker to another district.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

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
    /// Each of those moves, with the states in which it is this transition.
    pub moves: Vec<(MoveId, StateSet)>,
}

/// States in which a play begins.
#[derive(Clone)]
pub(super) struct Opening {
    pub root: RootId,
    pub district: DistrictId,
    pub states: StateSet,
}

/// A graph, boiled down to districts.
pub(super) struct Outline {
    pub districts: Districts,
    pub openings: Vec<Opening>,
    pub transitions: Vec<Transition>,
}

/// What the moves of one transition have in common.
#[derive(PartialEq, Eq, Hash)]
struct TransitionKey {
    from: DistrictId,
    to: DistrictId,
    after_game: Option<StateSet>,
    writes: Writes,
}

struct Builder<'a> {
    model: &'a Model<'a>,
    algebra: &'a Algebra,
    districts: Districts,
    transitions: IndexMap<TransitionKey, Transition, FxBuildHasher>,
}

impl Outline {
    /// Only the districts that some transition leads to are made. The yard behind a shut gate is none.
    pub(super) fn new(model: &Model, algebra: &Algebra) -> Result<Self> {
        let mut builder = Builder {
            model,
            algebra,
            districts: Districts::new(model),
            transitions: IndexMap::default(),
        };
        let mut openings = Vec::new();
        for (root, &node) in model.graph.roots.iter_enumerated() {
            let begin = Change {
                guard: model.new_games[root].clone(),
                after_game: None,
                writes: Writes::default(),
            };
            for (district, part) in builder.split_by_district(&begin, node)? {
                openings.push(Opening {
                    root,
                    district,
                    states: part.guard,
                });
            }
        }
        // Following a district's moves adds further districts at the end.
        let mut next = 0;
        while next < builder.districts.members.len() {
            builder.add_transitions_from(DistrictId::from(next))?;
            next += 1;
        }
        Ok(Self {
            districts: builder.districts,
            openings,
            transitions: builder.transitions.into_values().collect(),
        })
    }
}

impl Builder<'_> {
    fn add_transitions_from(&mut self, district: DistrictId) -> Result<()> {
        let model = self.model;
        for (node, states) in self.districts.members[district].clone() {
            self.algebra.space.check_limit()?;
            for &id in &model.graph.nodes[node].moves {
                let Some(next) = model.graph.moves[id].next_node() else {
                    continue;
                };
                for change in &model.moves[id].changes {
                    let from_here = Change {
                        guard: change.guard.and(&states)?,
                        ..change.clone()
                    };
                    for (to, part) in self.split_by_district(&from_here, next)? {
                        self.add(district, to, id, part)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The parts of a change, by the district that `node` belongs to afterwards.
    fn split_by_district(
        &mut self,
        change: &Change,
        node: NodeId,
    ) -> Result<Vec<(DistrictId, Change)>> {
        let algebra = self.algebra;
        let unclaimed = &self.districts.unclaimed[node];
        if algebra.ending_in(change, unclaimed)?.is_some() {
            self.districts.add(self.model, &algebra.space, node)?;
        }
        let mut parts = Vec::new();
        for (district, states) in &self.districts.of_node[node] {
            if let Some(part) = algebra.ending_in(change, states)? {
                parts.push((*district, part));
            }
        }
        Ok(parts)
    }

    fn add(&mut self, from: DistrictId, to: DistrictId, id: MoveId, change: Change) -> Result<()> {
        if from == to && change.writes.is_empty() && change.after_game.is_none() {
            return Ok(());
        }
        let key = TransitionKey {
            from,
            to,
            after_game: change.after_game.clone(),
            writes: change.writes.clone(),
        };
        let guard = change.guard.clone();
        let transition = self.transitions.entry(key).or_insert(Transition {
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
