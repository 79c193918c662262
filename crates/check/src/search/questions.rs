//! All that the search must find out, as questions of one form: is a walker ever in this district in
//! one of these states?

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use source::define_id;
use typed_index_collections::{TiVec, ti_vec};

use super::change::Algebra;
use super::districts::DistrictId;
use super::formula::VariableId;
use super::graph::{MoveId, MoveKind, NodeId};
use super::model::Model;
use super::sets::{Result, Space, StateSet};
use super::transitions::Outline;

define_id! {
    pub(super) struct QuestionId;
}

/// Whether a walker is ever in a district with one of some states.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub district: DistrictId,
    pub states: StateSet,
}

/// Every distinct question, and the questions behind each fact that is wanted. A fact is true if the
/// answer to any question in its list is yes.
pub(super) struct Questions {
    pub all: TiVec<QuestionId, Question>,
    /// For each node, the questions that tell whether a walker ever stands on it.
    pub nodes: TiVec<NodeId, Vec<QuestionId>>,
    /// For each move, the questions that tell whether it is ever made.
    pub moves: TiVec<MoveId, Vec<QuestionId>>,
    /// For each formula in the graph's `watched` list, the questions that tell whether it ever holds.
    /// `None` if the formula already holds in a new game.
    pub watched: Vec<Option<Vec<QuestionId>>>,
}

struct Asker<'a> {
    space: &'a Space,
    outline: &'a Outline,
    /// For each variable, the districts that a walker may be in when it has just changed.
    changed_in: TiVec<VariableId, Vec<DistrictId>>,
    asked: IndexSet<Question, FxBuildHasher>,
}

impl Questions {
    pub(super) fn new(model: &Model, algebra: &Algebra, outline: &Outline) -> Result<Self> {
        let graph = model.graph;
        let space = &algebra.space;
        let mut asker = Asker {
            space,
            outline,
            changed_in: districts_of_changes(algebra, outline),
            asked: IndexSet::default(),
        };
        let mut nodes = TiVec::new();
        for node in graph.nodes.keys() {
            nodes.push(asker.ask_at(node, model.bears(node))?);
        }
        let mut moves = TiVec::new();
        for (id, step) in graph.moves.iter_enumerated() {
            moves.push(match step.kind {
                // Ask whether `made` ever becomes true. The guard may require `made` to be false, and a
                // question about that would keep the move from being taken out of the search as
                // harmless.
                MoveKind::Use(Some(made)) => asker.ask_anywhere(&space.with(made, true)?),
                _ => asker.ask_at(step.from, &model.moves[id].guard)?,
            });
        }
        let mut new_games = StateSet::Empty;
        for states in &model.new_games {
            new_games = new_games.or(states)?;
        }
        let mut watched = Vec::new();
        for &formula in &graph.watched {
            let states = &model.sets[formula];
            if states.and(&new_games)?.is_empty() {
                watched.push(Some(asker.ask_anywhere(states)));
            } else {
                watched.push(None);
            }
        }
        Ok(Self {
            all: asker.asked.into_iter().collect(),
            nodes,
            moves,
            watched,
        })
    }
}

/// For each variable, the districts that a walker may be in when the variable has just changed.
fn districts_of_changes(
    algebra: &Algebra,
    outline: &Outline,
) -> TiVec<VariableId, Vec<DistrictId>> {
    let mut districts: TiVec<VariableId, Vec<DistrictId>> =
        ti_vec![Vec::new(); algebra.space.variable_count()];
    for transition in &outline.transitions {
        for variable in transition.change.writes.variables() {
            districts[variable].push(transition.to);
        }
        if transition.change.after_game.is_some() {
            for &variable in &algebra.game_variables {
                districts[variable].push(transition.to);
            }
        }
    }
    for list in &mut districts {
        list.sort();
        list.dedup();
    }
    districts
}

impl Asker<'_> {
    fn ask(&mut self, district: DistrictId, states: StateSet) -> QuestionId {
        QuestionId::from(self.asked.insert_full(Question { district, states }).0)
    }

    /// Asks whether a walker is ever on a node with one of some states.
    fn ask_at(&mut self, node: NodeId, states: &StateSet) -> Result<Vec<QuestionId>> {
        let mut questions = Vec::new();
        let outline = self.outline;
        for own in &outline.districts.of_node[node] {
            let states = own.states.and(states)?;
            if !states.and(&outline.bounds[own.district])?.is_empty() {
                questions.push(self.ask(own.district, states));
            }
        }
        Ok(questions)
    }

    /// Asks whether a play ever comes to one of `states`, which must not include the state of a new
    /// game. It is enough to ask in the districts where a variable that `states` depends on has just
    /// changed.
    fn ask_anywhere(&mut self, states: &StateSet) -> Vec<QuestionId> {
        let mut districts = Vec::<DistrictId>::new();
        for branch in self.space.branches(states, &mut FxHashSet::default()) {
            districts.extend(&self.changed_in[branch.variable]);
        }
        districts.sort();
        districts.dedup();
        let ask = |district| self.ask(district, states.clone());
        districts.into_iter().map(ask).collect()
    }
}
