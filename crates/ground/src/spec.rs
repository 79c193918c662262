//! The keys that make a map's ground.

use composer::ShapeKeys;
use reader::{Field, Plan};
use schemars::JsonSchema;
use serde::Deserialize;

/// The keys of a map that say what its ground is like before any area.
#[derive(Clone, Copy)]
pub struct GroundKeys<'a> {
    pub ground: &'a Field<String>,
    pub plan: &'a Field<Plan>,
    pub heights: &'a Field<Plan>,
    pub cliff_rows: &'a Field<i32>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AreaSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) shape: ShapeKeys,
    /// A terrain of the kit.
    pub(crate) terrain: Field<String>,
    /// 0 to 9.
    pub(crate) height: Field<i32>,
    /// A condition. It is there only while that holds.
    pub(crate) when: Field<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ScatterSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) shape: ShapeKeys,
    /// A prop of the kit.
    pub(crate) kind: Field<String>,
    /// A ramp of the kit.
    #[serde(alias = "colour")]
    pub(crate) color: Field<String>,
    /// The chance for each free cell, 0 to 1.
    pub(crate) density: Field<f64>,
    /// Another number gives another pattern.
    pub(crate) seed: Field<i64>,
}
