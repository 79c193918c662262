//! What is proved of a world: the search's graph built from its regions, and the search's answer read
//! back in terms of maps and warps. This module never assumes that an error has been mended, and it
//! makes no diagnostics.

mod builder;
mod homes;
mod origins;
mod outcome;
mod reach;
mod requirements;
mod variables;
mod world_graph;

pub(crate) use builder::build_graph;
pub(crate) use homes::homes;
pub(crate) use outcome::Proof;
pub(crate) use reach::Reach;
pub(crate) use requirements::{Need, Requirement};
pub(crate) use variables::{Event, MapInstance};
pub(crate) use world_graph::WorldGraph;
