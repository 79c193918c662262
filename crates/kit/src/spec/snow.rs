//! The keys of a season's `[snow]`.

use reader::{Field, List};
use schemars::JsonSchema;
use serde::Deserialize;

/// The table `snow`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct SnowSpec {
    /// The ramp of the snow, or of ash or sand.
    pub(crate) ramp: Field<String>,
    /// How many pixels deep it lies on a piece that does not say; 0 for no snow at all.
    pub(crate) depth: Field<i32>,
    /// The ramp of icicles, or `false`.
    pub(crate) icicles: Field<Option<String>>,
    /// The ramps of leaves that hold snow.
    pub(crate) evergreen: List<String>,
    /// The ramps whose lightest stop turns to snow where it runs level.
    pub(crate) ledges: List<String>,
    /// The ramps that it never covers.
    pub(crate) clear: List<String>,
}
