//! A building's keys, and the styles that supply their defaults.

use serde::Deserialize;
use world::{At, Cell, Code, Faults, Key, List, Named, PropertyTable, Table};

use crate::spec::PassageKeys;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct BuildingSpec {
    #[serde(rename = "...")]
    pub(crate) passage: PassageKeys,
    pub(crate) id: Key<String>,
    pub(crate) style: Key<String>,
    pub(crate) at: Key<Cell>,
    pub(crate) door_at: Key<Cell>,
    pub(crate) width: Key<i32>,
    #[serde(alias = "stories")]
    pub(crate) storeys: Key<i32>,
    pub(crate) wall: Key<String>,
    pub(crate) roof: Key<String>,
    #[serde(alias = "colour")]
    pub(crate) color: Key<String>,
    pub(crate) roof_shape: Key<RoofShape>,
    pub(crate) roof_rows: Key<i32>,
    pub(crate) ridge: Key<Ridge>,
    pub(crate) depth: Key<i32>,
    pub(crate) door: Key<Option<i32>>,
    pub(crate) door_style: Key<String>,
    pub(crate) letter: Key<String>,
    pub(crate) windows: List<i32>,
    pub(crate) shop_windows: List<i32>,
    pub(crate) trims: List<String>,
    pub(crate) wings: List<WingSpec>,
    pub(crate) tiered: Key<bool>,
    pub(crate) stamp: Key<String>,
    pub(crate) properties: Key<PropertyTable>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct WingSpec {
    pub bay: Key<i32>,
    pub width: Key<i32>,
    pub depth: Key<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RoofShape {
    Gabled,
    Hipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
