//! Loading a shipped world, and walking it.

mod error;
mod input;
mod loaded_map;
mod playthrough;
mod stage;
mod walker;
mod world;

pub use error::LoadError;
pub use input::{Action, Input, Outcome};
pub use loaded_map::LoadedMap;
pub use playthrough::Playthrough;
pub use stage::Stage;
pub use walker::Walker;
pub use world::{Location, World};
