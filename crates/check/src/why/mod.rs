//! Why the story never lets something happen, in the designer's own ids.
//!
//! It reads only the proof's answers, and so cannot change a verdict.

mod actors;
mod barrier;
mod chain;
mod frontier;
mod prospects;

pub(crate) use actors::{ActorId, Actors};
pub(crate) use barrier::blocker_title;
pub(crate) use chain::{Chain, Reasoner};
pub(crate) use frontier::Way;
pub(crate) use prospects::Prospects;
