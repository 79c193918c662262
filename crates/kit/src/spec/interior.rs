//! The keys of an interior's walls.

use reader::{Field, Table};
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
    /// The ramp of curtains, runners and the mat.
    pub(crate) accent: Field<String>,
    /// Fittings that its rooms have in place of the usual ones, as in `{ mat = "cave-exit" }`.
    pub(crate) fittings: Field<Table<String>>,
}
