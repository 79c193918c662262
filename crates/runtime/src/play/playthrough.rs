//! A whole play, written down so that it can be replayed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::input::Input;
use crate::name::Name;

/// A new game and all that the player does in it. `forge route` prints one.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Playthrough {
    /// An index into the manifest's `entries`. Without it the play begins at `start`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<usize>,
    /// The first values of the `"game"` flags, which the game's own code sets. A flag that is not
    /// listed is false.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub game: BTreeMap<Name, bool>,
    pub steps: Vec<Input>,
}
