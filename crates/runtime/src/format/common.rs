//! Definitions that are shared by the manifest and the map files.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::Cell;
use crate::name::Name;

/// The `version` of every JSON file that forge ships.
pub const FORMAT_VERSION: u32 = 2;

/// A table of custom values from the user's spec. forge ships it unchanged.
pub type PropertyTable = serde_json::Map<String, serde_json::Value>;

/// The `properties` of a map or of something on it, if it has any.
pub type Properties = Option<Arc<PropertyTable>>;

/// A cell of some map.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Place {
    pub map: Name,
    /// Which of the houses that share an interior is meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance: Option<Name>,
    /// The cell on which the walker lands.
    pub land: Cell,
}
