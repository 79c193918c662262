//! Entries with a `when` that take turns on the same cells.

use std::sync::Arc;

use indexmap::IndexSet;
use runtime::{Cell, Condition, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, Span, limit};

use super::satisfiable::can_both_hold;

/// Who has each cell, and under which condition. It holds only entries that have a `when`, so that
/// those without one can be kept in something quicker.
#[derive(Debug, Default)]
pub struct Claims<Owner> {
    by_cell: FxHashMap<Cell, Vec<(Owner, Presence)>>,
    conditions: IndexSet<When>,
    /// Whether two conditions can both hold. A footprint asks the same for each of its cells.
    answers: FxHashMap<(Presence, Presence), bool>,
}

/// A `when` that [`Claims`] knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Presence(usize);

impl<Owner: Copy> Claims<Owner> {
    pub fn new() -> Self {
        Self {
            by_cell: FxHashMap::default(),
            conditions: IndexSet::new(),
            answers: FxHashMap::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    pub fn presence(&mut self, when: &When) -> Presence {
        Presence(self.conditions.insert_full(when.clone()).0)
    }

    /// Whether an entry can be there at all.
    pub fn is_possible(&mut self, presence: Presence) -> bool {
        can_meet(&self.conditions, &mut self.answers, presence, presence)
    }

    /// The first owner of a cell that can be there together with a newcomer.
    pub fn rival(&mut self, cell: Cell, newcomer: Presence) -> Option<Owner> {
        for &(owner, presence) in self.by_cell.get(&cell)? {
            if can_meet(&self.conditions, &mut self.answers, presence, newcomer) {
                return Some(owner);
            }
        }
        None
    }

    /// Gives a cell to one more owner, whose entry is written at `span`.
    pub fn claim(
        &mut self,
        cell: Cell,
        owner: Owner,
        presence: Presence,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let owners = self.by_cell.entry(cell).or_default();
        if owners.len() == limit::STACKED_ENTRIES {
            let message = format!(
                "{} entries may take turns on one cell",
                limit::STACKED_ENTRIES
            );
            return Err(diagnostics
                .error(Code::Limit, span, message)
                .note(format!("this is one more on {cell}"))
                .reported());
        }
        owners.push((owner, presence));
        Ok(())
    }

    /// The condition under which nobody has a cell. `None` if nobody ever does.
    pub fn when_vacant(&self, cell: Cell) -> When {
        let mut vacant = None;
        for (_, presence) in self.by_cell.get(&cell)? {
            let when = self.conditions[presence.0].as_ref();
            let absent = when.map_or(Condition::NEVER, |when| when.negated());
            vacant = Condition::both(&vacant, &Some(Arc::new(absent)));
        }
        vacant
    }
}

fn can_meet(
    conditions: &IndexSet<When>,
    answers: &mut FxHashMap<(Presence, Presence), bool>,
    first: Presence,
    second: Presence,
) -> bool {
    *answers
        .entry((first, second))
        .or_insert_with(|| can_both_hold(&conditions[first.0], &conditions[second.0]))
}
