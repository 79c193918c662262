//! Finding a kit and the kits that it extends, and merging their tables.

pub(crate) mod entry;
pub(crate) mod folders;
mod layer;
pub(crate) mod merged;
pub(crate) mod read;
pub(crate) mod replaced;
pub(crate) mod season;
mod section;
