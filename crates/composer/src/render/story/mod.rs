//! Pictures that depend on the story.
//!
//! An object becomes one object for each picture that it can have. What lies in the ground becomes
//! patches: opaque pieces of finished ground, of which the last that is present on a pixel is right.

pub(crate) mod cell;
mod cell_patches;
pub(crate) mod patches;
mod quarters;
pub(crate) mod states;
