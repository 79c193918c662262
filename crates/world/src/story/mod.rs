//! The story: what `forge.toml` declares of it, its conditions, and what it does on one map.

mod claims;
mod condition_text;
mod declared;
mod on_map;
mod parser;
mod satisfiable;

pub use claims::{Claims, Presence};
pub use condition_text::condition_text;
pub use declared::{Key, KeyOrigin, Story};
pub use on_map::{GroundChange, MapStory, Thing};
pub use satisfiable::can_both_hold;
