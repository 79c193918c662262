//! The keys of an interior's walls.

use reader::{Field, List, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::picture::ArtKeys;

/// An entry of `wallpapers`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct WallpaperSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// The ramp of the wall tops.
    pub(crate) top: Field<String>,
    /// The picture of the wall tops, which repeats. They then cover every cell of wall.
    pub(crate) tops: Field<ArtKeys>,
    /// The ramp of curtains, runners and the mat.
    pub(crate) accent: Field<String>,
    /// Fittings that its rooms have in place of the usual ones, as in `{ mat = "cave-exit" }`.
    pub(crate) fittings: Field<Table<String>>,
    /// The floor of its interiors, where they name none.
    pub(crate) floor: Field<String>,
    /// The cliff of its interiors, in place of the one that towns have.
    pub(crate) cliff: Field<String>,
    /// Makes the walls natural rock: the texture of its top, with clear cracks between the plates.
    pub(crate) plates: Field<ArtKeys>,
    /// The widths of the upright rocks in the picture, in sixteenths of a tile.
    pub(crate) flutes: List<i32>,
    /// The ramp of the light that spills in at a way out of natural rock.
    pub(crate) daylight: Field<String>,
}
