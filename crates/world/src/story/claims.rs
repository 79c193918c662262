//! Finding overlaps among entries that have a `when`.
//!
//! An entry *claims* each cell that it covers, and is then one of the cell's *owners*. Two owners
//! may share a cell if their conditions never hold together. Otherwise they are *rivals*.

use runtime::{Cell, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, Span, limit};

use super::condition_table::{ConditionId, ConditionTable};
use super::satisfiable::none_of;

/// The owners of each cell, each with its condition. Callers keep the entries that have no `when` in a
/// faster structure of their own.
#[derive(Debug, Default)]
pub struct Claims<Owner> {
    by_cell: FxHashMap<Cell, Vec<(Owner, ConditionId)>>,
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
    pub fn intern(&mut self, when: &When) -> ConditionId {
        self.conditions.intern(when)
    }

    /// Whether some state of the story makes a condition hold.
    pub fn is_possible(&mut self, condition: ConditionId) -> bool {
        self.conditions.can_both_hold(condition, condition)
    }

    /// The first owner of a cell whose condition can hold together with that of a new entry.
    pub fn rival(&mut self, cell: Cell, newcomer: ConditionId) -> Option<Owner> {
        for &(owner, condition) in self.by_cell.get(&cell)? {
            if self.conditions.can_both_hold(condition, newcomer) {
                return Some(owner);
            }
        }
        None
    }

    /// Gives a cell to one more owner, whose entry is written at `span`. It fails if the cell already
    /// has [`limit::STACKED_ENTRIES`] owners.
    pub fn claim(
        &mut self,
        cell: Cell,
        owner: Owner,
        condition: ConditionId,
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
        owners.push((owner, condition));
        Ok(())
    }

    /// The condition under which none of a cell's owners is present. `None` if it has no owner.
    pub fn when_vacant(&self, cell: Cell) -> When {
        let owners = self.by_cell.get(&cell)?;
        none_of(
            owners
                .iter()
                .map(|(_, condition)| self.conditions.when(*condition)),
        )
    }
}
