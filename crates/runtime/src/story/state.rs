//! All that a play has changed.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::condition::{Condition, When};
use super::flag_changes::FlagChanges;
use crate::name::Name;

/// One instance of one map. Each has its own things and locks.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub struct Scope {
    pub map: Name,
    /// In lower case, since two floors of a house may spell one instance differently.
    pub instance: Option<Name>,
}

impl Scope {
    pub fn new(map: &Name, instance: Option<&Name>) -> Self {
        Self {
            map: map.clone(),
            instance: instance.map(|name| name.to_lowercase().into()),
        }
    }
}

/// The story so far. With the walker's place, it is all that a saved game needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct StoryState {
    /// The flags that are true.
    pub flags: BTreeSet<Name>,
    /// How many of each key the walker holds. A key that is not listed has the count 0.
    pub keys: BTreeMap<Name, u32>,
    /// The keys that lay on a cell of some map and have been picked up from there.
    pub picked_up: BTreeSet<Name>,
    /// The ids of the things that have been used.
    pub used: BTreeSet<(Scope, Name)>,
    /// The `lock_id`s of the warps that have been unlocked.
    pub unlocked: BTreeSet<(Scope, u32)>,
}

impl StoryState {
    /// The story as one instance of one map sees it.
    pub fn view(&self, scope: Scope) -> StoryView<'_> {
        StoryView { state: self, scope }
    }

    pub fn count(&self, key: &str) -> u32 {
        self.keys.get(key).copied().unwrap_or(0)
    }

    pub fn set_flag(&mut self, flag: &Name, value: bool) {
        if value {
            self.flags.insert(flag.clone());
        } else {
            self.flags.remove(flag);
        }
    }

    pub fn set_count(&mut self, key: &Name, count: u32) {
        if count == 0 {
            self.keys.remove(key);
        } else {
            self.keys.insert(key.clone(), count);
        }
    }

    pub(crate) fn give(&mut self, key: &Name) {
        self.set_count(key, self.count(key).saturating_add(1));
    }

    pub(crate) fn take(&mut self, key: &Name) {
        self.set_count(key, self.count(key).saturating_sub(1));
    }

    pub(crate) fn change_flags(&mut self, changes: &FlagChanges) {
        for flag in &changes.sets {
            self.set_flag(flag, true);
        }
        for flag in &changes.clears {
            self.set_flag(flag, false);
        }
        for flag in &changes.toggles {
            self.set_flag(flag, !self.flags.contains(flag));
        }
    }
}

/// Evaluates conditions in one state of the story. The id in a [`Condition::Used`] means the thing with
/// that id in `scope`.
#[derive(Clone, Debug)]
pub struct StoryView<'a> {
    pub state: &'a StoryState,
    pub scope: Scope,
}

impl StoryView<'_> {
    pub fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Flag(flag) => self.state.flags.contains(flag),
            Condition::AtLeast(key, count) => self.state.count(key) >= *count,
            Condition::Used(thing) => self.is_used(thing),
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }

    /// Whether a condition holds or is left out.
    pub fn allows(&self, when: &When) -> bool {
        when.as_ref().is_none_or(|condition| self.holds(condition))
    }

    pub fn is_used(&self, thing: &Name) -> bool {
        let entry = (self.scope.clone(), thing.clone());
        self.state.used.contains(&entry)
    }
}
