//! The keys of a town's TOML file.

use composer::{BuildingSpec, SharedKeys};
use serde::Deserialize;
use world::{At, Edge, Faults, Key, List, Plan, ShapeKeys, Side, Table};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TownSpec {
    #[serde(rename = "...")]
    pub shared: SharedKeys,
    pub(crate) ground: Key<String>,
    pub(crate) plan: Key<Plan>,
    pub(crate) heights: Key<Plan>,
    pub(crate) cliff_rows: Key<i32>,
    pub(crate) edges: Key<EdgeKeys>,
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
    pub height: Key<i32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct EdgeKeys {
    north: Key<EdgeSpec>,
    east: Key<EdgeSpec>,
    south: Key<EdgeSpec>,
    west: Key<EdgeSpec>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct EdgeSpec {
    to: Key<String>,
    offset: Key<i32>,
}

impl TownSpec {
    /// One for each side that is given; nothing where it is at fault.
    pub fn edges(&self, faults: &mut Faults) -> Vec<Option<Edge>> {
        let Some(keys) = self.edges.get() else { return Vec::from_iter(self.edges.is_bad().then_some(None)) };
        let given = Side::ALL
            .into_iter()
            .zip([&keys.north, &keys.east, &keys.south, &keys.west])
            .filter(|(_, edge)| !edge.is_unset());
        let edge = |(side, edge): (Side, &Key<EdgeSpec>)| {
            let At { value: spec, span } = edge.at()?;
            let to = spec.to.required("to", *span, faults)?.clone();
            (!spec.offset.is_bad()).then(|| Edge { side, to, offset: spec.offset.unwrap_or(0) })
        };
        given.map(edge).collect()
    }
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
