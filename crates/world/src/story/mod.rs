//! The story: what `forge.toml` declares of it, its conditions, and what it does on one map.

mod cases;
mod changing_ground;
mod claims;
mod condition_table;
mod condition_text;
mod declared;
mod on_map;
mod parser;
mod satisfiable;

pub use cases::{Assumptions, Cases, TooManyCases};
pub use changing_ground::{ChangingGround, PossibleGround};
pub use claims::Claims;
pub use condition_table::ConditionId;
pub use condition_text::condition_text;
pub use declared::{Key, KeyOrigin, Story};
pub use on_map::{GroundChange, MapStory, Thing};
pub use satisfiable::{can_all_hold, can_both_hold, split_by};
