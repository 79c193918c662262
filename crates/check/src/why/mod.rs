//! Why something never happens: what is in the way on a map, and what the story bars.
//!
//! It reads only the proof's answers, and so cannot change a verdict.

mod actors;
mod barrier;
mod causes;
mod chain;
pub(crate) mod detours;
mod frontier;
pub(crate) mod obstacles;
mod prospects;
mod strangers;

pub(crate) use actors::{ActorId, Actors};
pub(crate) use barrier::blocker_title;
pub(crate) use chain::{Chain, Reasoner};
pub(crate) use frontier::Way;
pub(crate) use prospects::Prospects;
pub(crate) use strangers::{Stranger, cells_beside};
