//! The keys of a season's rules for the crowns of trees.

use reader::{Field, List};
use schemars::JsonSchema;
use serde::Deserialize;

/// An entry of `foliage`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct FoliageSpec {
    /// The props that it is for. By default, every tree that no other rule names.
    pub(crate) props: List<String>,
    /// The ramps that their leaves are drawn in. By default, whatever is green.
    pub(crate) leaves: List<String>,
    /// The ramps that the leaves take, one for each variant.
    pub(crate) turn: List<String>,
    /// The ramps of flowers on the leaves, one for each variant.
    pub(crate) blossom: List<String>,
    /// How many leaves or petals lie round the foot, up to 64.
    pub(crate) fallen: Field<i32>,
}
