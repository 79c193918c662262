//! Pictures that depend on the story.
//!
//! A map's object becomes one object of the scene for each picture that it can have.
//!
//! Terrain, shadows and flat props are drawn into the ground, so their changes become *patches*:
//! tiles that a game draws over the ground while a condition holds. A patch holds finished pixels,
//! so nothing is blended, and each pixel shows the last patch that is present on it.

pub(crate) mod cell;
mod cell_patches;
pub(crate) mod gathering;
pub(crate) mod patches;
mod quarters;
pub(crate) mod states;
