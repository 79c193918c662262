//! The keys that towns and interiors share.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use world::{Cell, Cells, Key, List, Properties, PropertyTable, Rect, ShapeKeys, Side, Table};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SharedKeys {
    /// [width, height] in cells. With a `plan` it may be left out.
    pub size: Key<Cell>,
    /// The cell where a walker appears.
    pub arrival: Key<Cell>,
    /// Named cells, for warps to land on.
    pub spots: Key<Table<Cell>>,
    /// Trees, fences, furniture and the like.
    pub props: List<PropSpec>,
    /// Cells that leave the map.
    pub warps: List<WarpSpec>,
    /// People, chests and triggers, for the game to draw.
    pub entities: List<EntitySpec>,
    /// Named areas, for the game.
    pub zones: List<ZoneSpec>,
    /// A table of your own, shipped untouched.
    pub properties: Key<PropertyTable>,
    /// Keeps the map out of the checks and of the output.
    pub draft: Key<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PropSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub shape: ShapeKeys,
    /// Its name in the kit.
    pub kind: Key<String>,
    /// Names it, and the spot south of it.
    pub id: Key<String>,
    /// The top left cell of its footprint, or a list of such cells.
    pub at: Key<Cells>,
    /// A ramp of the kit.
    #[serde(alias = "colour")]
    pub color: Key<String>,
    /// A table of your own, shipped untouched.
    pub properties: Key<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WarpSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub passage: PassageKeys,
    /// Its cell.
    pub at: Key<Cell>,
    /// Its cells.
    pub rect: Key<Rect>,
    /// A table of your own, shipped untouched.
    pub properties: Key<PropertyTable>,
}

/// What a door and a warp both say.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PassageKeys {
    /// Where it leads: "map", "map#spot", "map:instance", "floor:map", "leave" or an external.
    pub to: Key<String>,
    /// A name from `[keys]` in forge.toml.
    pub lock: Key<String>,
    /// [opens, closes], from 0 to 24.
    pub hours: Key<[i32; 2]>,
    /// The way to look on landing.
    pub facing: Key<Side>,
    /// Whether no way back is meant.
    pub one_way: Key<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EntitySpec {
    /// Its name.
    pub id: Key<String>,
    /// Any text.
    pub kind: Key<String>,
    /// Its cell.
    pub at: Key<Cell>,
    /// The way that it looks.
    pub facing: Key<Side>,
    /// Whether it blocks its cell.
    pub solid: Key<bool>,
    /// A table of your own, shipped untouched.
    pub properties: Key<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ZoneSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub shape: ShapeKeys,
    /// Its name.
    pub id: Key<String>,
    /// Any text.
    pub kind: Key<String>,
    /// Keeps it to the cells of this terrain.
    pub terrain: Key<String>,
    /// A table of your own, shipped untouched.
    pub properties: Key<PropertyTable>,
}

pub(crate) fn properties(key: &Key<PropertyTable>) -> Properties {
    key.get().cloned().map(Arc::new)
}
