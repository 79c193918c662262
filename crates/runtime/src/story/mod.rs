//! The story: conditions, changes to flags, and the state that conditions test and that a play changes.

mod condition;
mod flag_changes;
mod state;

pub use condition::{Condition, When};
pub use flag_changes::FlagChanges;
pub use state::{Scope, StoryState, StoryView};
