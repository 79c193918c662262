//! Forward reachability: the states that plays come to in each district, and a way to trace any such
//! state back to the start of a play.
//!
//! A *rule* is a move that changes the story or takes the walker to another district. An *opening* is a
//! district and the states in which a play begins there. A *root* is the start or an entry.

use typed_index_collections::TiVec;

use super::change::Algebra;
use super::districts::DistrictId;
use super::fixpoint::{Direction, Schedule};
use super::graph::RootId;
use super::questions::Question;
use super::sets::{Result, StateSet};
use super::state::State;
use super::system::{RuleId, System};
use super::transitions::Opening;

/// Whether plays end at the goal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AtGoal {
    Stop,
    GoOn,
}

/// What added states to a district's set.
#[derive(Clone, Copy)]
enum Cause {
    Opening(RootId),
    Rule(RuleId),
}

/// One occasion on which a district's set of reached states grew.
#[derive(Clone)]
struct Growth {
    /// How many growths of any district came before it.
    time: usize,
    cause: Cause,
    /// The whole set afterwards.
    states: StateSet,
}

/// The states that some plays come to in each district, with the history of how they were found.
pub(super) struct Exploration {
    history: TiVec<DistrictId, Vec<Growth>>,
    time: usize,
}

/// A play, as its first state and the rules that it follows.
pub(super) struct RulePath {
    pub root: RootId,
    pub first: State,
    /// Each rule, with the state after it.
    pub steps: Vec<(RuleId, State)>,
}

impl Exploration {
    /// Finds every state that plays come to from some openings.
    pub(super) fn new<'a>(
        system: &System,
        algebra: &Algebra,
        openings: impl IntoIterator<Item = &'a Opening>,
        at_goal: AtGoal,
    ) -> Result<Self> {
        let mut exploration = Self {
            history: system.by_district(Vec::new()),
            time: 0,
        };
        let mut first = Vec::new();
        for opening in openings {
            let cause = Cause::Opening(opening.root);
            exploration.grow(opening.district, &opening.states, cause)?;
            first.push(opening.district);
        }
        first.sort();
        first.dedup();
        Schedule::new(system, Direction::Forwards).run(first, |id| {
            algebra.space.check_limit()?;
            let rule = &system.rules[id];
            let mut change = rule.change.clone();
            if at_goal == AtGoal::Stop {
                change.guard = change.guard.minus(&system.goal)?;
            }
            let found = algebra.after(&change, exploration.states(rule.from))?;
            exploration.grow(rule.to, &found, Cause::Rule(id))
        })?;
        Ok(exploration)
    }

    pub(super) fn states(&self, district: DistrictId) -> &StateSet {
        self.states_before(district, self.time)
    }

    fn states_before(&self, district: DistrictId, time: usize) -> &StateSet {
        let history = &self.history[district];
        let earlier = &history[..history.partition_point(|growth| growth.time < time)];
        earlier.last().map_or(&StateSet::Empty, |last| &last.states)
    }

    /// Those of the states that `question` asks about which plays come to in its district.
    pub(super) fn answer(&self, question: &Question) -> Result<StateSet> {
        self.states(question.district).and(&question.states)
    }

    fn grow(&mut self, district: DistrictId, found: &StateSet, cause: Cause) -> Result<bool> {
        let states = self.states(district).or(found)?;
        if states == *self.states(district) {
            return Ok(false);
        }
        self.history[district].push(Growth {
            time: self.time,
            cause,
            states,
        });
        self.time += 1;
        Ok(true)
    }

    /// A play that ends in `district` with one of the `wanted` states. Every wanted state must have
    /// been reached in that district.
    pub(super) fn path_to(
        &self,
        system: &System,
        algebra: &Algebra,
        mut district: DistrictId,
        wanted: &StateSet,
        at_goal: AtGoal,
    ) -> Result<RulePath> {
        let space = &algebra.space;
        let mut wanted = wanted.clone();
        let mut steps = Vec::new();
        loop {
            let growth = self.first_growth_with(district, &wanted)?;
            let state = space.pick(&wanted.and(&growth.states)?);
            let id = match growth.cause {
                Cause::Rule(id) => id,
                Cause::Opening(root) => {
                    steps.reverse();
                    return Ok(RulePath {
                        root,
                        first: state,
                        steps,
                    });
                }
            };
            let rule = &system.rules[id];
            district = rule.from;
            wanted = algebra.before(&rule.change, &system.set_of(space, &state)?)?;
            wanted = wanted.and(self.states_before(district, growth.time))?;
            if at_goal == AtGoal::Stop {
                wanted = wanted.minus(&system.goal)?;
            }
            steps.push((id, state));
        }
    }

    fn first_growth_with(&self, district: DistrictId, wanted: &StateSet) -> Result<&Growth> {
        let mut candidates = &self.history[district][..];
        while candidates.len() > 1 {
            let (earlier, later) = candidates.split_at(candidates.len() / 2);
            let is_later = earlier[earlier.len() - 1].states.and(wanted)?.is_empty();
            candidates = if is_later { later } else { earlier };
        }
        Ok(&candidates[0])
    }
}
