//! A building's keys, and the styles that supply their defaults.

use schemars::JsonSchema;
use serde::Deserialize;
use world::{At, Cell, Code, Faults, Key, List, Named, PropertyTable, Table};

use crate::spec::PassageKeys;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BuildingSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) passage: PassageKeys,
    /// Its name, and that of the spot south of its door.
    pub(crate) id: Key<String>,
    /// A table of `styles` to take defaults from.
    pub(crate) style: Key<String>,
    /// Its top left cell, roof included.
    pub(crate) at: Key<Cell>,
    /// Its door's cell, in place of `at`.
    pub(crate) door_at: Key<Cell>,
    /// 3 to 32 bays.
    pub(crate) width: Key<i32>,
    /// 1 to 8.
    #[serde(alias = "stories")]
    pub(crate) storeys: Key<i32>,
    /// A wall of the kit.
    pub(crate) wall: Key<String>,
    /// A roof of the kit.
    pub(crate) roof: Key<String>,
    /// The roof's ramp.
    #[serde(alias = "colour")]
    pub(crate) color: Key<String>,
    /// The roof's form.
    pub(crate) roof_shape: Key<RoofShape>,
    /// The roof's height in cells, 1 to 16.
    pub(crate) roof_rows: Key<i32>,
    /// Whether a walker may pass behind the top row.
    pub(crate) ridge: Key<Ridge>,
    /// Only so many bottom rows are the footprint.
    pub(crate) depth: Key<i32>,
    /// The door's bay, or `false`.
    pub(crate) door: Key<Option<i32>>,
    /// A door of the kit.
    pub(crate) door_style: Key<String>,
    /// The letter of the door's cell.
    pub(crate) letter: Key<String>,
    /// The bays with a window on every storey.
    pub(crate) windows: List<i32>,
    /// The bays with a shop window.
    pub(crate) shop_windows: List<i32>,
    /// A list of "NAME@BAY".
    pub(crate) trims: List<String>,
    /// Gabled blocks that stand south of the front.
    pub(crate) wings: List<WingSpec>,
    /// A skirt of roof between the storeys.
    pub(crate) tiered: Key<bool>,
    /// A whole building from the kit.
    pub(crate) stamp: Key<String>,
    /// A table of your own, shipped untouched.
    pub(crate) properties: Key<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct WingSpec {
    /// Its first bay.
    pub bay: Key<i32>,
    /// How many bays it spans.
    pub width: Key<i32>,
    /// How many rows it stands out.
    pub depth: Key<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RoofShape {
    Gabled,
    Hipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ridge {
    Walk,
    Blocked,
}

/// Named building defaults. A town's style lies over the project's of the same name, key by key.
#[derive(Clone, Debug, Default)]
pub struct Styles<'a> {
    /// Nearest first.
    named: Named<Vec<&'a Key<BuildingSpec>>>,
    /// Whether a fault hides some of the styles.
    incomplete: bool,
}

impl<'a> Styles<'a> {
    /// These styles with a nearer table's on top.
    pub fn under(&self, table: &'a Key<Table<BuildingSpec>>, faults: &mut Faults) -> Self {
        let mut styles = self.clone();
        styles.incomplete |= table.is_bad();
        for (name, (_, style)) in table.named("style", faults).iter() {
            if let Some(span) = style.get().and_then(|style| style.style.span()) {
                faults.error(Code::BadSpec, span, "a style cannot name another style");
            }
            let inherited = self.named.get(name).into_iter().flatten().copied();
            styles.named.insert(name, [style].into_iter().chain(inherited).collect());
        }
        styles
    }

    /// A building's own keys, then its style's, then the default style's. Nothing if any of them is unknown.
    pub(crate) fn layers(&self, building: &'a At<BuildingSpec>, faults: &mut Faults) -> Option<Vec<&'a BuildingSpec>> {
        let style = match &building.value.style {
            _ if self.incomplete => return None,
            Key::Unset => None,
            style => Some(&self.named[self.named.find(style.at()?, "style", faults)?]),
        };
        let inherited = style.into_iter().chain(self.named.get("default")).flatten().map(|style| style.get());
        [Some(&building.value)].into_iter().chain(inherited).collect()
    }
}
