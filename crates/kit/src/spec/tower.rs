//! The keys of a kind of round tower.

use reader::Field;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::catalog::tower::Cap;
use crate::spec::picture::ArtKeys;

/// An entry of `towers`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct TowerSpec {
    /// What closes its top.
    pub(crate) cap: Field<Cap>,
    /// Its usual width, 2 to 32 cells.
    pub(crate) width: Field<i32>,
    /// Its usual number of storeys, 1 to 8.
    #[serde(alias = "stories")]
    pub(crate) storeys: Field<i32>,
    /// The name of its usual wall.
    pub(crate) wall: Field<String>,
    /// The name of its usual roof.
    pub(crate) roof: Field<String>,
    /// The usual ramp of its roof.
    #[serde(alias = "colour")]
    pub(crate) color: Field<String>,
    /// The name of its usual door.
    pub(crate) door_style: Field<String>,
    /// The name of its window, or `false` for none unless a building lists some.
    pub(crate) window: Field<Option<String>>,
    /// How far its foot stays inside its cells, in sixteenths of a tile.
    pub(crate) inset: Field<i32>,
    /// How far each storey leans in, in sixteenths of a tile.
    pub(crate) taper: Field<i32>,
    /// The ramp of the stripes that are painted round it.
    pub(crate) stripes: Field<String>,
    /// The ramp of the hoops round it.
    pub(crate) hoops: Field<String>,
    /// A gallery and a room of glass under the cap, which shines at night.
    pub(crate) lantern: Field<LanternSpec>,
    /// Four sails that turn.
    pub(crate) sails: Field<SailsSpec>,
    /// The picture that stands on its top.
    pub(crate) finial: Field<ArtKeys>,
    /// Two ramps: on a roof in the first, the finial takes the second in its place.
    pub(crate) contrast: Field<[Field<String>; 2]>,
    /// The picture on the front of its cap, over any sails.
    pub(crate) hub: Field<ArtKeys>,
    /// The floor inside a battlement or round a lantern, which repeats.
    pub(crate) floor: Field<ArtKeys>,
    /// The radius of its pool of light, in cells.
    pub(crate) light: Field<i32>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct LanternSpec {
    /// The ramp of the gallery and of the glazing bars.
    pub(crate) frame: Field<String>,
    /// The ramp of the panes by day.
    pub(crate) glass: Field<String>,
    /// The ramp of the lamp and of its beams.
    pub(crate) lamp: Field<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct SailsSpec {
    /// The ramp of the cloth.
    pub(crate) cloth: Field<String>,
    /// The ramp of the spars.
    pub(crate) spar: Field<String>,
    /// How long each of the eight frames of a quarter turn lasts.
    pub(crate) ms: Field<i32>,
}
