//! The keys of the parts of buildings.

use reader::{Field, List};
use runtime::Point;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::art::building::TintSource;
use crate::catalog::building::TrimPlace;
use crate::spec::picture::ArtKeys;

/// An entry of `walls`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct WallSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// The west corner.
    pub(crate) west: Field<ArtKeys>,
    /// The east corner.
    pub(crate) east: Field<ArtKeys>,
    /// The strip under the eave.
    pub(crate) beam: Field<ArtKeys>,
    /// The strip between storeys.
    pub(crate) band: Field<ArtKeys>,
    /// The strip along the ground.
    pub(crate) plinth: Field<ArtKeys>,
    /// The strip under a storey that overhangs.
    pub(crate) jetty: Field<ArtKeys>,
    /// What holds up the west end of a jetty.
    pub(crate) bracket: Field<ArtKeys>,
    /// The framing of a bay that has no opening.
    pub(crate) panel: Field<ArtKeys>,
    /// The framing of the bay at the west corner.
    pub(crate) corner_panel: Field<ArtKeys>,
    /// The ramp of the boards along a gable.
    pub(crate) bargeboard: Field<String>,
    /// The treads of an outside stair, which repeat.
    pub(crate) steps: Field<ArtKeys>,
    /// The ramp of the top of a parapet.
    pub(crate) coping: Field<String>,
    /// The ramp that the face takes on the sunny side of a round tower.
    pub(crate) sunlit: Field<String>,
    /// Makes the picture a nine-slice: the pixels kept on the [left, top, right, bottom].
    pub(crate) slice: Field<[i32; 4]>,
    /// How many pixels the roof overhangs.
    pub(crate) inset: Field<i32>,
    /// The name of its usual window.
    pub(crate) window: Field<String>,
    /// The name of its window for tight places.
    pub(crate) narrow_window: Field<String>,
    /// The name of its window in a gable.
    pub(crate) attic_window: Field<String>,
    /// The name of its shop window.
    pub(crate) shop_window: Field<String>,
}

/// An entry of `roofs`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct RoofSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Makes the picture a nine-slice: the pixels kept on the [left, top, right, bottom].
    pub(crate) slice: Field<[i32; 4]>,
    /// A nine-slice roof's picture when hipped.
    pub(crate) hipped: Field<ArtKeys>,
    /// The paving of a flat roof, which repeats.
    pub(crate) flat: Field<ArtKeys>,
    /// The unit of the side slopes.
    pub(crate) sides: Field<ArtKeys>,
    /// The strip along the eave.
    pub(crate) lip: Field<ArtKeys>,
    /// The strip along the ridge. It makes the roof a thatch, whose picture is a texture.
    pub(crate) ridge: Field<ArtKeys>,
    /// How far every other course is moved.
    pub(crate) stagger: Field<i32>,
    /// The ramp that it is drawn in.
    pub(crate) paint: Field<String>,
    /// The ramp of the boards under the eave.
    pub(crate) fascia: Field<String>,
    /// The ramps that may replace `paint`.
    #[serde(alias = "colours")]
    pub(crate) colors: List<String>,
}

impl RoofSpec {
    pub(crate) fn lists_colors(&self) -> bool {
        self.colors.entries().next().is_some()
    }
}

/// An entry of `doors`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct DoorSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// How many bays it spans, 1 to 4.
    pub(crate) bays: Field<i32>,
    /// The ramp of matching shutters and awnings.
    pub(crate) accent: Field<String>,
}

/// An entry of `trims`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct TrimSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Where on a building it goes.
    pub(crate) place: Field<TrimPlace>,
    /// Its picture on a wing's gable.
    pub(crate) on_gable: Field<ArtKeys>,
    /// How many bays it spans.
    pub(crate) bays: Field<i32>,
    /// Pixels down from the top of its place.
    pub(crate) y: Field<i32>,
    /// How many pixels deep snow lies on it, or `false` for none.
    pub(crate) snow: Field<Option<i32>>,
    /// How far its shadow falls.
    pub(crate) drop: Field<Point>,
    /// The ramp that `tint` replaces.
    pub(crate) paint: Field<String>,
    /// What it takes its colour from.
    pub(crate) tint: Field<TintSource>,
}

/// An entry of `stamps`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct StampSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// How many pixels deep snow lies on it, or `false` for none.
    pub(crate) snow: Field<Option<i32>>,
    /// The door's bay, or `false`.
    pub(crate) door: Field<Option<i32>>,
    /// Its bottom rows, with `X` for a solid cell and `.` for an open one.
    pub(crate) solid: List<String>,
}
