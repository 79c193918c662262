//! What a season does to the crown of a tree: leaves that turn, blossom, and what falls to the ground.

pub(crate) mod leaves;
mod marks;
pub(crate) mod rule;
