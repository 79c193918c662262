//! Traces: recorded plays with the result of every input, for testing a port of this crate's rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::input::{Input, Outcome};
use super::playthrough::Playthrough;
use super::walker::Walker;
use super::world::World;
use crate::format::{Place, StartPlace};
use crate::geometry::Cell;
use crate::name::Name;
use crate::story::{Condition, StoryState};

/// A new game, with each input, its outcome and the state after it.
///
/// A runtime in another language follows the rules if, on the same shipped world, it comes to the
/// same outcomes and states from the same inputs.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Trace {
    pub start: StartPlace,
    /// The first values of the `"game"` flags, which the game's own code sets. A flag that is not
    /// listed is false.
    pub game: BTreeMap<Name, bool>,
    /// The state before the first input. The first cell's keys have been picked up, and its zones
    /// have changed their flags.
    pub state: Snapshot,
    pub steps: Vec<TraceStep>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct TraceStep {
    pub input: Input,
    pub outcome: TraceOutcome,
    pub state: Snapshot,
}

/// An [`Outcome`] that owns its data. A warp is named by its `to`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TraceOutcome {
    Walked,
    Warped { to: Name },
    Used,
    External { to: Name },
    Blocked,
    Stuck,
    OutOfReach,
    AlreadyUsed,
    Locked { key: Name },
    Needs { condition: Condition },
    Closed { to: Name },
    NeedsFloor { floors: Vec<Place> },
}

/// The whole observable state of a [`Walker`] at one moment.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Snapshot {
    pub map: Name,
    pub cell: Cell,
    /// A digit for a level, or `^` on stairs.
    pub height: char,
    pub instance: Option<Name>,
    /// Where `leave` leads.
    pub origin: Option<Place>,
    pub is_stuck: bool,
    pub has_met_goal: bool,
    pub story: StoryState,
}

impl Trace {
    /// Replays `play` and records its trace. `None` if its `entry` does not exist, or if it begins on a
    /// map that forge does not ship.
    pub fn of(world: &World, play: &Playthrough) -> Option<Self> {
        let start = match play.entry {
            Some(index) => world.manifest.entries.get(index)?,
            None => &world.manifest.start,
        };
        let mut inputs = play.steps.iter().cloned();
        Self::record(world, start, &play.game, |_| inputs.next())
    }

    /// Plays and records a new game until `next_input` returns `None`. The result is `None` if `start`
    /// is on a map that forge does not ship.
    pub fn record(
        world: &World,
        start: &StartPlace,
        game: &BTreeMap<Name, bool>,
        mut next_input: impl FnMut(&Walker) -> Option<Input>,
    ) -> Option<Self> {
        let mut walker = Walker::new(world, start, game)?;
        let mut trace = Self {
            start: start.clone(),
            game: game.clone(),
            state: Snapshot::of(&walker),
            steps: Vec::new(),
        };
        while let Some(input) = next_input(&walker) {
            let outcome = walker.act(&input).into();
            trace.steps.push(TraceStep {
                input,
                outcome,
                state: Snapshot::of(&walker),
            });
        }
        Some(trace)
    }
}

impl Snapshot {
    pub fn of(walker: &Walker) -> Self {
        let position = walker.position();
        let visit = walker.visit();
        Self {
            map: walker.map().data.name.clone(),
            cell: position.cell,
            height: position.height.letter(),
            instance: visit.instance.clone(),
            origin: visit.origin.map(|origin| Place {
                map: origin.map.data.name.clone(),
                instance: None,
                land: origin.position.cell,
            }),
            is_stuck: walker.is_stuck(),
            has_met_goal: walker.has_met_goal(),
            story: walker.story.clone(),
        }
    }
}

impl From<Outcome<'_>> for TraceOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Walked => Self::Walked,
            Outcome::Warped(warp) => Self::Warped {
                to: warp.to.clone(),
            },
            Outcome::Used => Self::Used,
            Outcome::External(warp) => Self::External {
                to: warp.to.clone(),
            },
            Outcome::Blocked => Self::Blocked,
            Outcome::Stuck => Self::Stuck,
            Outcome::OutOfReach => Self::OutOfReach,
            Outcome::AlreadyUsed => Self::AlreadyUsed,
            Outcome::Locked { key } => Self::Locked { key: key.into() },
            Outcome::Needs(condition) => Self::Needs {
                condition: condition.clone(),
            },
            Outcome::Closed(warp) => Self::Closed {
                to: warp.to.clone(),
            },
            Outcome::NeedsFloor(floors) => Self::NeedsFloor {
                floors: floors.to_vec(),
            },
        }
    }
}
