//! Loading a shipped world, and walking it.

mod error;
mod explorer;
mod input;
mod loaded_map;
mod playthrough;
mod stage;
mod trace;
mod walker;
mod world;

pub use error::LoadError;
pub use explorer::Explorer;
pub use input::{Action, Input, Outcome};
pub use loaded_map::LoadedMap;
pub use playthrough::Playthrough;
pub use stage::Stage;
pub use trace::{Snapshot, Trace, TraceOutcome, TraceStep};
pub use walker::Walker;
pub use world::{Location, World};
