//! Entries with a `when` that take turns on the same cells.

use runtime::{Cell, When};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Reported, Span, limit};

use super::meetings::{Meetings, Presence};
use super::satisfiable::none_of;

/// Who has each cell, and under which condition. It holds only entries that have a `when`, so that
/// those without one can be kept in something quicker.
#[derive(Debug, Default)]
pub struct Claims<Owner> {
    by_cell: FxHashMap<Cell, Vec<(Owner, Presence)>>,
    meetings: Meetings,
}

impl<Owner: Copy> Claims<Owner> {
    pub fn new() -> Self {
        Self {
            by_cell: FxHashMap::default(),
            meetings: Meetings::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_cell.is_empty()
    }

    pub fn presence(&mut self, when: &When) -> Presence {
        self.meetings.presence(when)
    }

    /// Whether an entry can be there at all.
    pub fn is_possible(&mut self, presence: Presence) -> bool {
        self.meetings.can_meet(presence, presence)
    }

    /// The first owner of a cell that can be there together with a newcomer.
    pub fn rival(&mut self, cell: Cell, newcomer: Presence) -> Option<Owner> {
        for &(owner, presence) in self.by_cell.get(&cell)? {
            if self.meetings.can_meet(presence, newcomer) {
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
        let owners = self.by_cell.get(&cell)?;
        none_of(
            owners
                .iter()
                .map(|(_, presence)| self.meetings.when(*presence)),
        )
    }
}
