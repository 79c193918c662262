//! One state of the story, and the writes that change it.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::formula::VariableId;

/// A value for every variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State(FixedBitSet);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Write {
    To(bool),
    Flip,
}

/// What happens to some variables, all at once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Writes(BTreeMap<VariableId, Write>);

impl State {
    pub(super) fn all_false(variable_count: usize) -> Self {
        Self(FixedBitSet::with_capacity(variable_count))
    }

    pub(crate) fn get(&self, variable: VariableId) -> bool {
        self.0.contains(variable.into())
    }

    pub(super) fn set(&mut self, variable: VariableId, value: bool) {
        self.0.set(variable.into(), value);
    }

    pub(super) fn apply(&mut self, writes: &Writes) {
        for (variable, write) in writes.iter() {
            match write {
                Write::To(value) => self.set(variable, value),
                Write::Flip => self.set(variable, !self.get(variable)),
            }
        }
    }
}

impl Writes {
    /// Adds a write that happens after all the writes so far.
    pub(crate) fn push(&mut self, variable: VariableId, write: Write) {
        match (self.0.get(&variable), write) {
            (Some(Write::Flip), Write::Flip) => self.0.remove(&variable),
            (Some(&Write::To(value)), Write::Flip) => self.0.insert(variable, Write::To(!value)),
            _ => self.0.insert(variable, write),
        };
    }

    pub(super) fn followed_by(&self, later: &Self) -> Self {
        let mut both = self.clone();
        for (variable, write) in later.iter() {
            both.push(variable, write);
        }
        both
    }

    pub(super) fn only(&self, is_kept: impl Fn(VariableId) -> bool) -> Self {
        Self(self.iter().filter(|(id, _)| is_kept(*id)).collect())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (VariableId, Write)> {
        self.0.iter().map(|(variable, write)| (*variable, *write))
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.0.keys().copied()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
