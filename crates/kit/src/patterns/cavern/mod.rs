//! The natural walls of a *cavern*, which is an interior in the rock.
//!
//! Rock that has open ground to its south shows a *face* of upright *flutes*. The rest is its *top*, which is
//! paved with *plates* that darken away from the *brink*.
//!
//! Outlines are worked out for a pattern tile. The kit's pictures keep all their pixels at any tile size.

pub(crate) mod daylight;
pub(crate) mod gloom;
pub(crate) mod outline;
pub(crate) mod plates;
pub(crate) mod rock;
mod shape;
