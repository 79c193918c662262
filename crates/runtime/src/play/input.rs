//! What the player does, and what comes of it.
//!
//! A `"game"` flag is a flag that the game's own code sets, rather than anything on a map.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::{Place, WarpData};
use crate::geometry::Side;
use crate::name::Name;
use crate::story::Condition;

/// The hour that is assumed when an input has no `hour`.
const NOON: i32 = 12;

/// One action of the player, with the facts that only the game can supply, such as the time of day.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Input {
    #[serde(flatten)]
    pub action: Action,
    /// The game's hour, from 0 to 23, for doors that have `hours`. `None` means noon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hour: Option<i32>,
    /// If the step is into a lift, the index of the floor that the player has picked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<usize>,
    /// If a warp is taken, the new values of `"game"` flags. They change just before the landing.
    /// No other flag can be changed this way.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub game: BTreeMap<Name, bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Step(Side),
    /// Uses the thing with this id.
    Use(Name),
}

impl Input {
    pub fn new(action: Action) -> Self {
        Self {
            action,
            hour: None,
            floor: None,
            game: BTreeMap::new(),
        }
    }

    pub(super) fn hour(&self) -> i32 {
        self.hour.unwrap_or(NOON)
    }
}

/// What came of an input. Only `Walked`, `Warped`, `Used` and `External` change anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome<'a> {
    Walked,
    Warped(&'a WarpData),
    /// A thing was used that takes the walker nowhere.
    Used,
    /// The warp leads to an external, or to a map that forge does not ship. The game takes over,
    /// and the walker is back where they stepped from.
    External(&'a WarpData),
    Blocked,
    /// The walker's own cell is blocked, so they can do nothing.
    Stuck,
    /// No thing with that id is there within reach.
    OutOfReach,
    /// The thing works once, and has been used.
    AlreadyUsed,
    /// The walker lacks a key that a lock or a thing asks for.
    Locked {
        key: &'a str,
    },
    /// The `needs` of a warp, an edge or a thing does not hold.
    Needs(&'a Condition),
    /// The warp is shut at this hour.
    Closed(&'a WarpData),
    /// The step leads into a lift that offers these floors. Repeat the input with [`Input::floor`] set
    /// to the index of one of them.
    NeedsFloor(&'a [Place]),
}
