//! Names.

use std::sync::Arc;

/// The name of a map, a key, a spot or the like. It is cheap to clone.
pub type Name = Arc<str>;
