//! Conditions on flags, keys and things.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::name::Name;

/// A condition as a tree. In JSON each node is an object with one field, such as
/// `{"not": {"flag": "fire"}}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Flag(Name),
    /// The walker holds at least this number of the named key.
    AtLeast(Name, u32),
    /// The thing with this id has been used, on the map and in the instance for which the condition is
    /// evaluated.
    Used(Name),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// A condition that may be left out, and then always holds.
pub type When = Option<Arc<Condition>>;

impl Condition {
    /// The condition that every state meets.
    pub const ALWAYS: Self = Self::All(Vec::new());
    /// The condition that no state meets.
    pub const NEVER: Self = Self::Any(Vec::new());

    /// The condition that holds whenever this one does not.
    pub fn negated(&self) -> Self {
        match self {
            Self::Not(inner) => (**inner).clone(),
            _ => Self::Not(Box::new(self.clone())),
        }
    }

    /// The condition that holds when both do.
    pub fn both(first: &When, second: &When) -> When {
        match (first, second) {
            (Some(first), Some(second)) if first != second => {
                let parts = [first.conjuncts(), second.conjuncts()].concat();
                Some(Arc::new(Self::All(parts)))
            }
            _ => first.clone().or(second.clone()),
        }
    }

    /// The condition that holds when one or both do.
    pub fn either(first: &When, second: &When) -> When {
        let mut parts = Vec::new();
        for condition in [first.as_deref()?, second.as_deref()?] {
            match condition {
                Self::Any(own) => parts.extend_from_slice(own),
                _ => parts.push(condition.clone()),
            }
        }
        Some(Arc::new(Self::Any(parts)))
    }

    /// The leaves of the tree, from left to right: each `Flag`, `AtLeast` and `Used` in the condition.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Flag(_) | Self::AtLeast(..) | Self::Used(_) => vec![self],
            Self::Not(inner) => inner.leaves(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// The parts that must all hold.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }
}
