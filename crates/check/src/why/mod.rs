//! Why something never happens: what is in the way on a map, and what the story bars.
//!
//! It reads only the proof's answers, and so cannot change a verdict.
//!
//! On a map, `detours` finds the obstacles on the way to a cell, and `obstacles` describes them for
//! messages.
//!
//! In the story, `reasoner` puts a `chain` of reasons together from these parts:
//!
//! - `actors` lists all that can change the story, and `possibilities` says what those can still do.
//! - `paths` finds the move at which the way to a place is barred, and `barrier` says what bars it.
//! - `causes` says why that barrier stays, and `cut_off` finds the actors that no walker can get near.

mod actors;
mod barrier;
mod causes;
mod chain;
mod cut_off;
pub(crate) mod detours;
pub(crate) mod obstacles;
mod paths;
mod possibilities;
mod reasoner;

pub(crate) use actors::{ActorId, Actors};
pub(crate) use chain::Chain;
pub(crate) use cut_off::CutOffActor;
pub(crate) use paths::BarredPath;
pub(crate) use possibilities::Possibilities;
pub(crate) use reasoner::Reasoner;
