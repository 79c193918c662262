//! Finding overlaps among entries that have a `when`.
//!
//! An entry *claims* each cell that it covers, and is then one of the cell's *owners*. Two owners
//! may share a cell if their conditions never hold together. Otherwise they are *rivals*.

use runtime::{Cell, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, Span, limit};

use super::condition_table::{ConditionTable, Presence};
use super::satisfiable::none_of;

/// The owners of each cell, each with its condition. Callers keep the entries that have no `when`
/// in something quicker.
#[derive(Debug, Default)]
pub struct Claims<Owner> {
    by_cell: FxHashMap<Cell, Vec<(Owner, Presence)>>,
    conditions: ConditionTable,
}

impl<Owner: Copy> Claims<Owner> {
    pub fn new() -> Self {
        Self {
            by_cell: FxHashMap::default(),
            conditions: ConditionTable::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    /// The id of a condition, which the other methods take in its place.
    pub fn presence(&mut self, when: &When) -> Presence {
        self.conditions.intern(when)
    }

    /// Whether some state of the story makes a condition hold.
    pub fn is_possible(&mut self, presence: Presence) -> bool {
        self.conditions.can_both_hold(presence, presence)
    }

    /// The first owner of a cell whose condition can hold together with that of a new entry.
    pub fn rival(&mut self, cell: Cell, newcomer: Presence) -> Option<Owner> {
        for &(owner, presence) in self.by_cell.get(&cell)? {
            if self.conditions.can_both_hold(presence, newcomer) {
                return Some(owner);
            }
        }
        None
    }

    /// Gives a cell to one more owner, whose entry is written at `span`. It fails past a limit.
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

    /// The condition under which none of a cell's owners is present. `None` if it has no owner.
    pub fn when_vacant(&self, cell: Cell) -> When {
        let owners = self.by_cell.get(&cell)?;
        none_of(
            owners
                .iter()
                .map(|(_, presence)| self.conditions.when(*presence)),
        )
    }
}
