//! The keys of an interior's TOML file.

use composer::{GroupKeys, GroupSpec, SharedKeys};
use reader::{Field, List, Plan};
use schemars::JsonSchema;
use serde::Deserialize;
use source::Spanned;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct InteriorSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub shared: SharedKeys,
    /// The room in letters: `C A N` wall, `U u L` stairs and lift, `#` wall top, `. r ,` floors, `d S` doorways, `O =`
    /// pit and bridge, `D` mat.
    pub(crate) plan: Field<Plan>,
    /// Another interior to start from.
    pub(crate) layout: Field<String>,
    /// A wallpaper of the kit.
    pub(crate) wall: Field<String>,
    /// A floor of the kit.
    pub(crate) floor: Field<String>,
    /// The ramp of the plan's rugs.
    pub(crate) rug: Field<String>,
    /// The names that may follow `NAME:` in a destination.
    pub(crate) instances: List<String>,
    /// The interior that `U` leads to.
    pub(crate) up: Field<String>,
    /// The interior that `u` leads to.
    pub(crate) down: Field<String>,
    /// The interiors that `L` offers.
    pub(crate) lift: List<String>,
    /// Entries that are moved, or come and go, as one.
    pub(crate) groups: List<InteriorGroup>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct InteriorGroup {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    keys: GroupKeys,
    /// Groups within it.
    groups: List<InteriorGroup>,
}

impl GroupSpec for InteriorGroup {
    fn keys(&self) -> &GroupKeys {
        &self.keys
    }

    fn groups(&self) -> &List<Self> {
        &self.groups
    }

    fn has_own_entries(&self) -> bool {
        false
    }
}

impl InteriorSpec {
    /// The name of the interior that this one starts from: its `layout` key.
    pub fn parent(&self) -> Option<&Spanned<String>> {
        self.layout.spanned()
    }
}
