//! What a player who tries everything finds out about a game. Maps are indices into the game's.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::oracle::game::Position;
use crate::oracle::story::{Condition, NO_INSTANCE};
use crate::oracle::walker::{Action, Move, Walker};

#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// Every state that can be reached.
    pub states: IndexSet<Walker, FxBuildHasher>,
    /// For each of those, whether it leads to the goal, or without one, home.
    pub is_safe: Vec<bool>,
    /// The maps that were set foot on.
    pub entered: BTreeSet<usize>,
    /// The map and index of each warp that was taken.
    pub taken: BTreeSet<(usize, usize)>,
    /// The map and index of each thing that was used.
    pub used: BTreeSet<(usize, usize)>,
    /// The two towns of each edge that was crossed either way, the lesser first.
    pub crossed: BTreeSet<(usize, usize)>,
    /// Whether a `leave` was taken on a visit that began in no town.
    pub left_for_nowhere: bool,
    /// For each interior, the positions in towns from which a visit that came there began.
    pub doorsteps: BTreeMap<usize, BTreeSet<Position>>,
    /// Whether there is a goal, and no play from the start meets it.
    pub is_unwinnable: bool,
    /// The maps on which a walker can be with no way to the goal, or without one, no way home.
    pub stranded_on: BTreeSet<usize>,
}

impl Findings {
    pub(crate) fn note_state(&mut self, walker: &Walker) {
        self.entered.insert(walker.position.map);

        if let Some(doorstep) = walker.came_from {
            let doorsteps = self.doorsteps.entry(walker.position.map).or_default();
            doorsteps.insert(doorstep);
        }
    }

    pub(crate) fn note_move(&mut self, from: &Walker, made: &Move) {
        let here = from.position.map;
        if made.map != here {
            self.entered.insert(made.map);
            self.crossed
                .insert((here.min(made.map), here.max(made.map)));
        }
        if let Some(warp) = made.warp_index {
            self.taken.insert((made.map, warp));
        }
        if let Action::Use(thing) = made.action {
            self.used.insert((here, thing));
        }
        self.left_for_nowhere |= made.after.is_none();
    }

    /// Whether a condition on flags and keys holds in any state.
    pub(crate) fn ever_holds(&self, condition: &Condition) -> bool {
        let mut states = self.states.iter();
        states.any(|walker| condition.holds(&walker.story, NO_INSTANCE))
    }

    /// Whether a state that can be reached leads to the goal, or without one, home.
    pub(crate) fn is_safe_in(&self, walker: &Walker) -> bool {
        self.is_safe[self.states.get_index_of(walker).unwrap()]
    }
}
