//! The transition system that the search explores, once the harmless transitions are taken out.
//!
//! A *transition* is a set of moves that change the story in the same way between the same two
//! districts, and the *outline* lists them all. A transition is *harmless* if making it early or late
//! changes no answer. A *question* asks whether a district is ever reached in one of some states.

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

/// A transition in the form that is explored. Its guard is rewritten when harmless transitions are
/// taken out.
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
    /// Sorted by the variables that they write, which is roughly the order in which a play comes to
    /// them.
    pub rules: TiVec<RuleId, Rule>,
    /// The transitions that have been taken out as harmless, as indices into the outline's transitions.
    pub harmless: Vec<usize>,
    /// The districts and states in which plays begin.
    pub openings: Vec<Opening>,
    pub questions: TiVec<QuestionId, Question>,
    /// The states that meet the goal. Empty if there is no goal.
    pub goal: StateSet,
    /// The variables that have not been taken out, from the bottom of a decision diagram up. No set in
    /// this system depends on any other variable.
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

    /// Simplifies every guard by assuming that each variable which by itself meets the goal is false. A
    /// guard such as `not won` then always holds. The system is afterwards right only for plays that
    /// stop at the goal.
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

    /// The set that holds just `state`, ignoring the variables that have been taken out.
    pub(super) fn set_of(&self, space: &Space, state: &State) -> Result<StateSet> {
        space.with_all(self.variables.iter().map(|id| (*id, state.get(*id))))
    }
}
