//! The keys of an interior's TOML file.

use composer::{GroupKeys, GroupSpec, SharedKeys};
use ground::{AreaSpec, GroundKeys, ScatterSpec};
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
    /// A terrain of the kit, in place of the `floor`.
    pub(crate) ground: Field<String>,
    /// The floor's height by digit.
    pub(crate) heights: Field<Plan>,
    /// How many rows a cliff face takes, 1 to 4.
    pub(crate) cliff_rows: Field<i32>,
    /// Terrain and heights, painted on the floor in order.
    pub(crate) areas: List<AreaSpec>,
    /// Props strewn over the floor.
    pub(crate) scatter: List<ScatterSpec>,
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
    /// Terrain and heights, painted in order over those of the interior.
    pub areas: List<AreaSpec>,
    /// Props strewn over the floor. Not in a group with a `when`.
    pub scatter: List<ScatterSpec>,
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
        self.areas.has_items() || self.scatter.has_items()
    }
}

impl InteriorSpec {
    pub(crate) fn ground_keys(&self) -> GroundKeys<'_> {
        GroundKeys {
            ground: &self.ground,
            plan: &self.plan,
            heights: &self.heights,
            cliff_rows: &self.cliff_rows,
        }
    }

    /// The name of the interior that this one starts from: its `layout` key.
    pub fn parent(&self) -> Option<&Spanned<String>> {
        self.layout.spanned()
    }
}
