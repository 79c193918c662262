//! Asking the same few conditions, again and again, whether they can hold together.

use indexmap::IndexSet;
use runtime::When;
use rustc_hash::FxHashMap;

use super::satisfiable::can_both_hold;

/// Remembers its answers, since a footprint asks the same for each of its cells.
#[derive(Debug, Default)]
pub struct Meetings {
    conditions: IndexSet<When>,
    answers: FxHashMap<(Presence, Presence), bool>,
}

/// A `when` that one [`Meetings`] knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Presence(usize);

impl Meetings {
    pub fn presence(&mut self, when: &When) -> Presence {
        Presence(self.conditions.insert_full(when.clone()).0)
    }

    pub fn when(&self, presence: Presence) -> &When {
        &self.conditions[presence.0]
    }

    /// Whether some values of the flags and keys make both hold.
    pub fn can_meet(&mut self, first: Presence, second: Presence) -> bool {
        let conditions = &self.conditions;
        let answer = self.answers.entry((first, second));
        *answer.or_insert_with(|| can_both_hold(&conditions[first.0], &conditions[second.0]))
    }
}
