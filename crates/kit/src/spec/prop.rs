//! The keys of props and fittings.

use reader::{Field, List, TextOr};
use runtime::Size;
use schemars::JsonSchema;
use serde::Deserialize;
use source::Spanned;

use crate::art::prop::Shadow;
use crate::catalog::prop::{Facing, Stand};
use crate::sheet::layout::SheetLayout;
use crate::spec::picture::ArtKeys;

/// An entry of `props` or of `fittings`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub(crate) struct PropSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub(crate) art: ArtKeys,
    /// Its size in cells.
    pub(crate) footprint: Field<Size>,
    /// Its footprint in rows, with `X` for a solid cell and `.` for an open one.
    pub(crate) solid: List<String>,
    /// Makes it join up with its like.
    pub(crate) layout: Field<SheetLayout>,
    /// The name of a wall. The prop is then a castle wall of that, and its picture paves the top.
    pub(crate) rampart: Field<String>,
    /// How it stands on the map.
    pub(crate) stand: Field<Stand>,
    /// Whether it is walked over.
    pub(crate) walk: Field<bool>,
    /// Whether it ships as `f`.
    pub(crate) fence: Field<bool>,
    /// Whether fences and walls that join run up to its two ends.
    pub(crate) gateway: Field<bool>,
    /// The way that its picture faces. The prop `NAME-east` is its picture facing east, and so on.
    pub(crate) facing: Field<Facing>,
    /// Whether it is a door or a gate, which turns to fit a doorway and takes the colour of the wall.
    pub(crate) doorway: Field<bool>,
    /// Whether it is a switch, which changes its flags when it is stepped on.
    pub(crate) stepped: Field<bool>,
    /// Whether its first use breaks it, so that it blocks no more.
    pub(crate) fragile: Field<bool>,
    /// How far its art reaches below its footprint, in sixteenths of a tile.
    pub(crate) sink: Field<i32>,
    /// Whether entities can be met across it.
    pub(crate) counter: Field<bool>,
    /// The ramp that a `color` replaces.
    pub(crate) paint: Field<String>,
    /// How many pixels deep snow lies on it, or `false` for none.
    pub(crate) snow: Field<Option<i32>>,
    /// The shape of its shadow.
    pub(crate) shadow: Field<Shadow>,
    /// The radius of its pool of light, in cells.
    pub(crate) light: Field<i32>,
    /// Props to plant in ranks in its place.
    pub(crate) grove: List<String>,
    /// A terrain to draw under it.
    pub(crate) ground: Field<String>,
    /// The picture that shows once it has been used or unlocked.
    pub(crate) open: Field<ArtKeys>,
    /// As a table, the picture that shows while the first flag that it toggles or sets is true. As text, the terrain that it is scattered on.
    pub(crate) on: Field<TextOr<ArtKeys>>,
}

impl PropSpec {
    pub(crate) fn open_picture(&self) -> Option<Spanned<&ArtKeys>> {
        let open = self.open.spanned()?;
        Some(open.with(&open.value))
    }

    pub(crate) fn on_picture(&self) -> Option<Spanned<&ArtKeys>> {
        let on = self.on.spanned()?;
        match &on.value {
            TextOr::Table(keys) => Some(on.with(keys)),
            TextOr::Text(_) => None,
        }
    }

    pub(crate) fn on_terrain(&self) -> Option<Spanned<String>> {
        let on = self.on.spanned()?;
        match &on.value {
            TextOr::Text(name) => Some(on.with(name.clone())),
            TextOr::Table(_) => None,
        }
    }

    /// Its `stand`, or else what follows from `walk`.
    pub(crate) fn stand(&self) -> Stand {
        match self.stand.get() {
            Some(stand) => *stand,
            None if self.walk.unwrap_or(false) => Stand::Loose,
            None => Stand::Solid,
        }
    }
}
