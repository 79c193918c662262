//! The keys that towns and interiors share.

use std::sync::Arc;

use kit::LookKeys;
use reader::{Cells, Field, List, Table, TextOr, Texts};
use runtime::{Cell, Properties, PropertyTable, Rect, Side};
use schemars::JsonSchema;
use serde::Deserialize;
use source::{Code, Diagnostics};

use crate::spec::shape::ShapeKeys;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SharedKeys {
    /// The kit that this map is drawn with, if not the project's.
    pub kit: Field<String>,
    /// [width, height] in cells. With a `plan` it may be left out.
    pub size: Field<Cell>,
    /// The cell where a walker appears.
    pub arrival: Field<Cell>,
    /// Named cells, for warps to land on.
    pub spots: Field<Table<Cell>>,
    /// Trees, fences, furniture and the like.
    pub props: List<PropSpec>,
    /// Cells that leave the map.
    pub warps: List<WarpSpec>,
    /// People, and chests and triggers of the game's own.
    pub entities: List<EntitySpec>,
    /// Named areas, for the game.
    pub zones: List<ZoneSpec>,
    /// A table of your own, shipped untouched.
    pub properties: Field<PropertyTable>,
    /// Keeps the map out of the checks and of the output.
    pub draft: Field<bool>,
}

impl SharedKeys {
    /// The map's own `properties`.
    pub fn map_properties(&self) -> Properties {
        shared_properties(&self.properties)
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PropSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub shape: ShapeKeys,
    /// Its name in the kit.
    pub kind: Field<String>,
    /// Names it, and the spot south of it.
    pub id: Field<String>,
    /// The top left cell of its footprint, or a list of such cells.
    pub at: Field<Cells>,
    /// A ramp of the kit.
    #[serde(alias = "colour")]
    pub color: Field<String>,
    /// The way that it faces. Its footprint turns with it.
    pub facing: Field<Side>,
    /// A condition. While that holds it shows its `open` picture, and blocks nothing.
    pub open: Field<String>,
    /// A condition. It is there only while that holds.
    pub when: Field<String>,
    /// A condition. Without it, using it does nothing.
    pub needs: Field<String>,
    /// A key or a list of them, which its one use needs and takes away.
    pub takes: Field<Texts>,
    /// A key or a list of them, which its one use gives.
    pub gives: Field<Texts>,
    /// The key that opens it for good, after which it is no longer solid.
    pub lock: Field<String>,
    /// A flag or a list of them, which using it makes true.
    pub sets: Field<Texts>,
    /// A flag or a list of them, which using it makes false.
    pub clears: Field<Texts>,
    /// A flag or a list of them, which using it turns the other way.
    pub toggles: Field<Texts>,
    /// The destination to which using it takes the walker.
    pub to: Field<String>,
    /// A table of your own, shipped untouched.
    pub properties: Field<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WarpSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub passage: PassageKeys,
    /// Its cell.
    pub at: Field<Cell>,
    /// Its cells.
    pub rect: Field<Rect>,
    /// A condition. It is there only while that holds.
    pub when: Field<String>,
    /// A table of your own, shipped untouched.
    pub properties: Field<PropertyTable>,
}

/// What a door and a warp both say.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PassageKeys {
    /// Where it leads: "map", "map#spot", "map:instance", "floor:map", "leave" or an external.
    pub to: Field<String>,
    /// A name from `[keys]` in forge.toml.
    pub lock: Field<String>,
    /// A condition. It can be passed only while that holds.
    pub needs: Field<String>,
    /// A flag or a list of them, which passing makes true.
    pub sets: Field<Texts>,
    /// A flag or a list of them, which passing makes false.
    pub clears: Field<Texts>,
    /// [opens, closes], from 0 to 24.
    pub hours: Field<[i32; 2]>,
    /// The way to face on landing.
    pub facing: Field<Side>,
    /// Whether no way back is meant.
    pub one_way: Field<bool>,
}

impl PassageKeys {
    /// Reports `hours` that are not hours of a day.
    pub(crate) fn check_hours(&self, diagnostics: &mut Diagnostics) {
        if let Some(hours) = self.hours.spanned()
            && hours.value.iter().any(|hour| !(0..=24).contains(hour))
        {
            let message = "`hours` are [opens, closes], each from 0 to 24";
            diagnostics.error(Code::BadSpec, hours.span, message);
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EntitySpec {
    /// Its name.
    pub id: Field<String>,
    /// Any text.
    pub kind: Field<String>,
    /// Its cell.
    pub at: Field<Cell>,
    /// The way that it faces.
    pub facing: Field<Side>,
    /// What it is drawn with: the name of one of the kit's looks, or a table that puts one together.
    pub look: Field<TextOr<LookKeys>>,
    /// Whether it blocks its cell.
    pub solid: Field<bool>,
    /// A condition. It is there only while that holds.
    pub when: Field<String>,
    /// A condition. Without it, using it does nothing.
    pub needs: Field<String>,
    /// A key or a list of them, which its one use needs and takes away.
    pub takes: Field<Texts>,
    /// A key or a list of them, which its one use gives.
    pub gives: Field<Texts>,
    /// The key that opens it for good, after which it is no longer solid.
    pub lock: Field<String>,
    /// A flag or a list of them, which using it makes true.
    pub sets: Field<Texts>,
    /// A flag or a list of them, which using it makes false.
    pub clears: Field<Texts>,
    /// A flag or a list of them, which using it turns the other way.
    pub toggles: Field<Texts>,
    /// The destination to which using it takes the walker.
    pub to: Field<String>,
    /// A table of your own, shipped untouched.
    pub properties: Field<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ZoneSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub shape: ShapeKeys,
    /// Its name.
    pub id: Field<String>,
    /// Any text.
    pub kind: Field<String>,
    /// Keeps it to the cells of this terrain.
    pub terrain: Field<String>,
    /// A condition. It is there only while that holds.
    pub when: Field<String>,
    /// A flag or a list of them, which coming to one of its cells makes true.
    pub sets: Field<Texts>,
    /// A flag or a list of them, which coming to one of its cells makes false.
    pub clears: Field<Texts>,
    /// A table of your own, shipped untouched.
    pub properties: Field<PropertyTable>,
}

/// The value of a `properties` key, in an `Arc` so that all the objects of its entry can share it.
pub(crate) fn shared_properties(key: &Field<PropertyTable>) -> Properties {
    key.get().cloned().map(Arc::new)
}
