//! What a thing, a warp or a zone does to flags.

use serde::{Deserialize, Serialize};

use crate::name::Name;

/// The flags to set, to clear and to toggle. No flag is in two of the lists.
/// Only things toggle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default)]
pub struct FlagChanges {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sets: Vec<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clears: Vec<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub toggles: Vec<Name>,
}

impl FlagChanges {
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty() && self.clears.is_empty() && self.toggles.is_empty()
    }
}
