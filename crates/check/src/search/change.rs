//! What a move does to a set of states, or to a single state.
//!
//! The *game's variables* are flags that the game's own code may change, so the search lets them take
//! any value on a warp.

use super::formula::VariableId;
use super::sets::{Result, Space, StateSet};
use super::state::{State, Write, Writes};

/// One way in which a move can turn out.
#[derive(Clone)]
pub(super) struct Change {
    /// The states in which the change can begin.
    pub guard: StateSet,
    /// `Some` if the game's variables may take new values first. It holds the states that are allowed
    /// after that, and before `writes` are applied.
    pub after_game: Option<StateSet>,
    pub writes: Writes,
}

/// Applies changes to sets of states.
pub(super) struct Algebra {
    pub space: Space,
    pub game_variables: Vec<VariableId>,
    /// The set of states in which all of `game_variables` are true.
    game: StateSet,
}

impl Algebra {
    pub(super) fn new(space: Space, game_variables: Vec<VariableId>) -> Result<Self> {
        let game = space.with_all(game_variables.iter().map(|variable| (*variable, true)))?;
        Ok(Self {
            space,
            game_variables,
            game,
        })
    }

    /// The image of `set`: the states that a change leads to from a state in `set`.
    pub(super) fn after(&self, change: &Change, set: &StateSet) -> Result<StateSet> {
        let mut set = set.and(&change.guard)?;
        if let Some(allowed) = &change.after_game {
            set = set.forget(&self.game)?.and(allowed)?;
        }
        if set.is_empty() {
            return Ok(set);
        }
        for (variable, write) in change.writes.iter() {
            set = match write {
                Write::To(value) => set
                    .forget(&self.space.with(variable, true)?)?
                    .and(&self.space.with(variable, value)?)?,
                Write::Flip => self.flipped(&set, variable)?,
            };
        }
        Ok(set)
    }

    /// The preimage of `set`: the states from which a change can lead into `set`.
    pub(super) fn before(&self, change: &Change, set: &StateSet) -> Result<StateSet> {
        let mut set = self.before_writes(&change.writes, set)?;
        if let Some(allowed) = &change.after_game {
            set = set.and(allowed)?.forget(&self.game)?;
        }
        set.and(&change.guard)
    }

    /// The states that are in `set` once `writes` have been applied to them.
    pub(super) fn before_writes(&self, writes: &Writes, set: &StateSet) -> Result<StateSet> {
        let mut set = set.clone();
        for (variable, write) in writes.iter() {
            set = match write {
                Write::To(value) => set.assuming(&self.space.with(variable, value)?)?,
                Write::Flip => self.flipped(&set, variable)?,
            };
        }
        Ok(set)
    }

    fn flipped(&self, set: &StateSet, variable: VariableId) -> Result<StateSet> {
        let is_true = self.space.with(variable, true)?;
        is_true.choose(&set.assuming(&is_true.not()?)?, &set.assuming(&is_true)?)
    }

    /// The change, restricted to the cases in which it ends in `set`. `None` if it never does.
    pub(super) fn ending_in(&self, change: &Change, set: &StateSet) -> Result<Option<Change>> {
        let wanted = self.before_writes(&change.writes, set)?;
        let mut part = change.clone();
        let narrowed = part.after_game.as_mut().unwrap_or(&mut part.guard);
        *narrowed = narrowed.and(&wanted)?;
        if self.before(&part, &StateSet::All)?.is_empty() {
            return Ok(None);
        }
        Ok(Some(part))
    }

    /// The states in which a change can happen and leave the state as it is.
    pub(super) fn idle_in(&self, change: &Change) -> Result<StateSet> {
        let mut set = change.guard.clone();
        if let Some(allowed) = &change.after_game {
            set = set.and(allowed)?;
        }
        for (variable, write) in change.writes.iter() {
            match write {
                Write::To(value) => set = set.and(&self.space.with(variable, value)?)?,
                Write::Flip => return Ok(StateSet::Empty),
            }
        }
        Ok(set)
    }

    /// The state after a change, with the game's variables taking their new values from `choice`.
    /// `None` if the change cannot happen in that way.
    pub(super) fn apply(&self, change: &Change, state: &State, choice: &State) -> Option<State> {
        if !self.space.contains(&change.guard, state) {
            return None;
        }
        let mut next = state.clone();
        if let Some(allowed) = &change.after_game {
            for &variable in &self.game_variables {
                next.set(variable, choice.get(variable));
            }
            if !self.space.contains(allowed, &next) {
                return None;
            }
        }
        next.apply(&change.writes);
        Some(next)
    }
}
