//! The conditions of a map's areas, and which of them can be true or false together.

use std::sync::Arc;

use indexmap::IndexSet;
use runtime::Condition;
use rustc_hash::FxHashMap;
use world::can_all_hold;

/// Says that one of the areas' conditions is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Answer {
    /// An index into the distinct conditions of the map's areas.
    pub condition: usize,
    pub holds: bool,
}

/// The distinct conditions of a map's areas, by index.
pub(super) struct AreaConditions {
    conditions: Vec<Arc<Condition>>,
    /// The opposite of each of `conditions`.
    negations: Vec<Condition>,
    /// The cached results of [`is_possible`](Self::is_possible), which is often called with the same answers.
    possible: FxHashMap<Vec<Answer>, bool>,
}

impl AreaConditions {
    pub(super) fn new(conditions: &IndexSet<Arc<Condition>>) -> Self {
        Self {
            conditions: conditions.iter().cloned().collect(),
            negations: conditions.iter().map(|when| when.negated()).collect(),
            possible: FxHashMap::default(),
        }
    }

    pub(super) fn get(&self, index: usize) -> &Arc<Condition> {
        &self.conditions[index]
    }

    /// Whether some state of the story gives all of these answers.
    pub(super) fn is_possible(&mut self, answers: &[Answer]) -> bool {
        if let Some(known) = self.possible.get(answers) {
            return *known;
        }
        let conditions: Vec<&Condition> = answers
            .iter()
            .map(|answer| self.condition_of(*answer))
            .collect();
        let is_possible = can_all_hold(&conditions);
        self.possible.insert(answers.to_vec(), is_possible);
        is_possible
    }

    /// The condition that all of the answers are right. It leaves out those that follow from another.
    pub(super) fn all_of(&mut self, mut answers: Vec<Answer>) -> Condition {
        answers.sort_unstable();
        for index in (0..answers.len()).rev() {
            if self.follows_from_another(answers[index], &answers) {
                answers.remove(index);
            }
        }
        let mut parts = Vec::new();
        for answer in answers {
            parts.extend_from_slice(self.condition_of(answer).conjuncts());
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        Condition::All(parts)
    }

    fn follows_from_another(&mut self, answer: Answer, others: &[Answer]) -> bool {
        let opposite = Answer {
            holds: !answer.holds,
            ..answer
        };
        others.iter().any(|&other| {
            other.condition != answer.condition && !self.is_possible(&[other, opposite])
        })
    }

    fn condition_of(&self, answer: Answer) -> &Condition {
        if answer.holds {
            &self.conditions[answer.condition]
        } else {
            &self.negations[answer.condition]
        }
    }
}
