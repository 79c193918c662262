//! The keys of a town's TOML file.

use composer::{BuildingSpec, SharedKeys};
use serde::Deserialize;
use world::{Key, List, Plan, ShapeKeys, Table};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TownSpec {
    #[serde(rename = "...")]
    pub shared: SharedKeys,
    pub(crate) ground: Key<String>,
    pub(crate) plan: Key<Plan>,
    pub(crate) areas: List<AreaSpec>,
    pub(crate) border: Key<String>,
    pub(crate) spokes: Key<Option<String>>,
    pub(crate) scatter: List<ScatterSpec>,
    pub(crate) styles: Key<Table<BuildingSpec>>,
    pub(crate) buildings: List<BuildingSpec>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct AreaSpec {
    #[serde(rename = "...")]
    pub shape: ShapeKeys,
    pub terrain: Key<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ScatterSpec {
    #[serde(rename = "...")]
    pub shape: ShapeKeys,
    pub kind: Key<String>,
    #[serde(alias = "colour")]
    pub color: Key<String>,
    pub density: Key<f64>,
    pub seed: Key<i64>,
}
