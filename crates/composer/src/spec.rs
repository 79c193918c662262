//! The keys that towns and interiors share.

use std::sync::Arc;

use serde::Deserialize;
use world::{Cell, Cells, Key, List, Properties, PropertyTable, Rect, ShapeKeys, Side, Table};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct SharedKeys {
    pub size: Key<Cell>,
    pub arrival: Key<Cell>,
    pub spots: Key<Table<Cell>>,
    pub props: List<PropSpec>,
    pub warps: List<WarpSpec>,
    pub entities: List<EntitySpec>,
    pub zones: List<ZoneSpec>,
    pub properties: Key<PropertyTable>,
    pub draft: Key<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct PropSpec {
    #[serde(rename = "...")]
    pub shape: ShapeKeys,
    pub kind: Key<String>,
    pub id: Key<String>,
    pub at: Key<Cells>,
    #[serde(alias = "colour")]
    pub color: Key<String>,
    pub properties: Key<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct WarpSpec {
    #[serde(rename = "...")]
    pub passage: PassageKeys,
    pub at: Key<Cell>,
    pub rect: Key<Rect>,
    pub properties: Key<PropertyTable>,
}

/// What a door and a warp both say.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct PassageKeys {
    pub to: Key<String>,
    pub lock: Key<String>,
    pub hours: Key<[i32; 2]>,
    pub facing: Key<Side>,
    pub one_way: Key<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct EntitySpec {
    pub id: Key<String>,
    pub kind: Key<String>,
    pub at: Key<Cell>,
    pub facing: Key<Side>,
    pub solid: Key<bool>,
    pub properties: Key<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ZoneSpec {
    #[serde(rename = "...")]
    pub shape: ShapeKeys,
    pub id: Key<String>,
    pub kind: Key<String>,
    pub terrain: Key<String>,
    pub properties: Key<PropertyTable>,
}

pub(crate) fn properties(key: &Key<PropertyTable>) -> Properties {
    key.get().cloned().map(Arc::new)
}
