//! One play, as the moves that matter. Between two of them the walker only walks.

use super::graph::{MoveId, NodeId, RootId};
use super::state::State;

/// A walker's node and state.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub node: NodeId,
    pub state: State,
}

#[derive(Clone, Debug)]
pub(crate) struct PlannedMove {
    pub id: MoveId,
    pub after: Moment,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The start or the entry at which the play begins.
    pub root: RootId,
    pub first: Moment,
    pub moves: Vec<PlannedMove>,
}

impl Plan {
    /// The moment after the plan's first `count` moves.
    pub(crate) fn moment(&self, count: usize) -> &Moment {
        let last = self.moves[..count].last();
        last.map_or(&self.first, |step| &step.after)
    }

    pub(crate) fn last(&self) -> &Moment {
        self.moment(self.moves.len())
    }
}
