//! The story: conditions, what using a thing does, and the state that both work on.

mod condition;
mod flag_changes;
mod state;

pub use condition::{Condition, When};
pub use flag_changes::FlagChanges;
pub use state::{Scope, StoryState, StoryView};
