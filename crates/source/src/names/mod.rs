//! The user's names for things: comparing them, looking them up, and suggesting corrections for typos.

pub(crate) mod folding;
pub(crate) mod named;
pub(crate) mod spelling;
pub(crate) mod validity;
