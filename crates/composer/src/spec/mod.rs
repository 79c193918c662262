//! The keys that towns and interiors share, as they are read.

pub(crate) mod building;
pub(crate) mod group;
pub(crate) mod misplaced_keys;
pub(crate) mod shape;
pub(crate) mod shared;
pub(crate) mod thing;
