//! What is explored: the transitions and questions that are left once the harmless are taken out.

use rustc_hash::FxHashSet;
use source::define_id;
use typed_index_collections::{TiVec, ti_vec};

use super::change::Change;
use super::districts::DistrictId;
use super::formula::VariableId;
use super::model::Model;
use super::questions::{Question, QuestionId, Questions};
use super::sets::{Result, Space, StateSet};
use super::state::State;
use super::transitions::{Opening, Outline};

define_id! {
    pub(super) struct RuleId;
}

/// A transition as it is explored.
#[derive(Clone)]
pub(super) struct Rule {
    pub from: DistrictId,
    pub to: DistrictId,
    pub change: Change,
    /// An index into the outline's transitions.
    pub transition: usize,
}

#[derive(Clone)]
pub(super) struct System {
    pub district_count: usize,
    /// In the order of their variables, which is roughly that of a play.
    pub rules: TiVec<RuleId, Rule>,
    /// Indices into the outline's transitions, of those that have been taken out.
    pub harmless: Vec<usize>,
    pub openings: Vec<Opening>,
    pub questions: TiVec<QuestionId, Question>,
    /// It is empty if there is no goal.
    pub goal: StateSet,
    /// The variables that are left, from the bottom of a diagram up. No set here reads another.
    pub variables: Vec<VariableId>,
    /// For each variable, whether it stays true once it is.
    pub is_lasting: TiVec<VariableId, bool>,
}

impl System {
    pub(super) fn new(
        model: &Model,
        space: &Space,
        outline: &Outline,
        questions: &Questions,
    ) -> Self {
        let mut rules = TiVec::new();
        for (index, transition) in outline.transitions.iter().enumerate() {
            rules.push(Rule {
                from: transition.from,
                to: transition.to,
                change: transition.change.clone(),
                transition: index,
            });
        }
        rules.sort_by_key(|rule: &Rule| {
            let levels = rule.change.writes.variables().map(|id| space.level(id));
            std::cmp::Reverse(levels.min())
        });
        Self {
            district_count: outline.districts.members.len(),
            rules,
            harmless: Vec::new(),
            openings: outline.openings.clone(),
            questions: questions.all.clone(),
            goal: match model.graph.goal {
                Some(goal) => model.sets[goal].clone(),
                None => StateSet::Empty,
            },
            variables: space.variables().collect(),
            is_lasting: model.is_lasting.clone(),
        }
    }

    /// Drops from every guard what cannot be so before the goal is met, such as `not won`. The system
    /// is then right only for plays that stop there.
    pub(super) fn stop_at_goal(&mut self, space: &Space) -> Result<()> {
        let mut winning = Vec::new();
        for branch in space.branches(&self.goal, &mut FxHashSet::default()) {
            if space
                .with(branch.variable, true)?
                .minus(&self.goal)?
                .is_empty()
            {
                winning.push((branch.variable, false));
            }
        }
        let not_yet = space.with_all(winning)?;
        for rule in &mut self.rules {
            rule.change.guard = rule.change.guard.assuming(&not_yet)?;
        }
        Ok(())
    }

    /// One copy of a value for each district.
    pub(super) fn by_district<T: Clone>(&self, value: T) -> TiVec<DistrictId, T> {
        ti_vec![value; self.district_count]
    }

    /// The set of one state.
    pub(super) fn only(&self, space: &Space, state: &State) -> Result<StateSet> {
        space.with_all(self.variables.iter().map(|id| (*id, state.get(*id))))
    }
}
