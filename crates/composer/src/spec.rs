//! The keys that towns and interiors share.

use serde::Deserialize;
use world::{Cell, Cells, Key, List, Rect, ShapeKeys, Table};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct SharedKeys {
    pub size: Key<Cell>,
    pub arrival: Key<Cell>,
    pub spots: Key<Table<Cell>>,
    pub props: List<PropSpec>,
    pub warps: List<WarpSpec>,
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
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct WarpSpec {
    #[serde(rename = "...")]
    pub passage: PassageKeys,
    pub at: Key<Cell>,
    pub rect: Key<Rect>,
}

/// What a door and a warp both say.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct PassageKeys {
    pub to: Key<String>,
}
