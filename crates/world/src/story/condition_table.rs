//! Numbering conditions, and remembering which pairs of them can hold together.

use indexmap::IndexSet;
use runtime::When;
use rustc_hash::FxHashMap;

use super::satisfiable::can_both_hold;

/// A cache in front of the satisfiability solver, since the same pair of conditions is tested for each
/// cell of an object's footprint.
#[derive(Debug, Default)]
pub(super) struct ConditionTable {
    conditions: IndexSet<When>,
    answers: FxHashMap<(ConditionId, ConditionId), bool>,
}

/// The id of a condition. It is cheap to copy and to compare,
/// and has a meaning only to the table that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConditionId(usize);

impl ConditionTable {
    /// The id of a condition. Equal conditions get the same id.
    pub(super) fn intern(&mut self, when: &When) -> ConditionId {
        let (index, _) = self.conditions.insert_full(when.clone());
        ConditionId(index)
    }

    pub(super) fn when(&self, condition: ConditionId) -> &When {
        &self.conditions[condition.0]
    }

    /// Whether some state of the story makes both conditions hold.
    pub(super) fn can_both_hold(&mut self, first: ConditionId, second: ConditionId) -> bool {
        *self
            .answers
            .entry((first, second))
            .or_insert_with(|| can_both_hold(&self.conditions[first.0], &self.conditions[second.0]))
    }
}
