//! The keys of a kit's TOML files.

use schemars::JsonSchema;
use serde::Deserialize;
use world::{Cell, Key, List, Plan, Rect, Side, Table};

use crate::lint::ShoreKeys;
use crate::{Edge, Layout, Overlay, Place, Shadow, Stand, Tint};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct KitSpec {
    /// A kit to build on.
    pub extends: Key<String>,
    /// Pixels along a tile's side, 8 to 64.
    pub tile: Key<i32>,
    /// A .gpl, .pal or .hex file that this kit's art must keep to.
    pub palette: Key<String>,
    /// Lists of "#rrggbb", darkest first.
    pub ramps: Key<Table<Vec<Key<String>>>>,
    /// A ramp's own night colours, one for each stop.
    pub night: Key<Table<Vec<Key<String>>>>,
    /// Picture keys for other pieces to take with `from`.
    pub sheets: Key<Table<ArtKeys>>,
    /// Kinds of ground.
    pub terrain: Key<Table<TerrainSpec>>,
    /// The faces of terraces; the last is used.
    pub cliffs: Key<Table<CliffSpec>>,
    /// Things that stand on a map.
    pub props: Key<Table<PropSpec>>,
    /// The walls of buildings.
    pub walls: Key<Table<WallSpec>>,
    /// The roofs of buildings.
    pub roofs: Key<Table<RoofSpec>>,
    /// Doors, each closed, half and open.
    pub doors: Key<Table<DoorSpec>>,
    /// The windows of buildings.
    pub windows: Key<Table<ArtKeys>>,
    /// What a building may wear, as "NAME@BAY".
    pub trims: Key<Table<TrimSpec>>,
    /// Whole buildings.
    pub stamps: Key<Table<StampSpec>>,
    /// The walls of interiors.
    pub wallpapers: Key<Table<WallpaperSpec>>,
    /// The floors of interiors.
    pub floors: Key<Table<ArtKeys>>,
    /// What plans are drawn with.
    pub fittings: Key<Table<PropSpec>>,
}

/// The keys of anything that has a picture.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ArtKeys {
    /// Rows of letters; `.` is clear.
    pub pixels: Key<Plan>,
    /// What each letter, or each colour of an image, stands for: "ramp.stop", "#rrggbb", "shadow" or "light".
    pub key: Key<Table<String>>,
    /// A PNG or Aseprite file, by its path from the kit's folder.
    pub image: Key<String>,
    /// A picture of what glows at night.
    pub lit_image: Key<String>,
    /// The part of the image to take, in pixels.
    pub rect: Key<Rect>,
    /// One tile of the image, counted row by row from 0.
    pub tile: Key<i32>,
    /// Rows of tiles of the image; -1 is clear.
    pub tiles: Key<Vec<Vec<i32>>>,
    /// Pixels round a sheet.
    pub margin: Key<i32>,
    /// Pixels between a sheet's tiles.
    pub spacing: Key<i32>,
    /// Another piece, whose picture keys hold unless set here.
    pub from: Key<String>,
    /// Ramps to replace.
    pub swap: Key<Table<String>>,
    /// So many stops darker.
    pub shade: Key<i32>,
    /// Ramps that glow at night, and the ramp that each glows in.
    pub lit: Key<Table<String>>,
    /// So many frames, side by side.
    pub frames: Key<i32>,
    /// How long a frame lasts.
    pub ms: Key<i32>,
    /// More pictures, of which each cell takes one.
    pub variants: List<ArtKeys>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TerrainSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// Its letter in plans and in the output.
    pub letter: Key<String>,
    /// Another terrain, whose letter and `walk` it shares.
    pub like: Key<String>,
    /// Whether it can be walked on.
    pub walk: Key<bool>,
    /// Whether spokes lead here.
    pub road: Key<bool>,
    /// Of two terrains that meet, the higher draws the border.
    pub priority: Key<i32>,
    /// How the picture is laid out as a sheet of borders.
    pub layout: Key<Layout>,
    /// What a sheet of masks is laid over.
    pub texture: Key<ArtKeys>,
    /// A border drawn by rule.
    pub edge: Key<Edge>,
    /// The ramp of the water inside a bank.
    pub body: Key<String>,
    /// The ramp of a kerb or bank.
    pub rim: Key<String>,
    /// The terrain drawn on cells that have only this one round them.
    pub deep: Key<String>,
    /// The colour that the `shore` lint wants on an open side.
    pub open: Key<String>,
    /// The colours that it wants on closed sides.
    pub shore: Key<ShoreKeys>,
    /// Whether it falls over cliffs and lies under bridges.
    pub liquid: Key<bool>,
    /// Makes it lie on other terrain.
    pub overlay: Key<Overlay>,
    /// The way that a ledge is jumped.
    pub jump: Key<Side>,
    /// The fitting that draws an overlay.
    pub fitting: Key<String>,
    /// The one for where it runs west to east.
    pub fitting_across: Key<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CliffSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// A face of two rows.
    pub tall: Key<ArtKeys>,
    /// The texture of the rims.
    pub side: Key<ArtKeys>,
    /// The texture of a waterfall.
    pub fall: Key<ArtKeys>,
    /// The ramp of the outlines.
    pub rim: Key<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PropSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// Its size in cells.
    pub footprint: Key<Cell>,
    /// Makes it join up with its like.
    pub layout: Key<Layout>,
    /// How it stands on the map.
    pub stand: Key<Stand>,
    /// Whether it is walked over.
    pub walk: Key<bool>,
    /// Whether it ships as `f`.
    pub fence: Key<bool>,
    /// Whether entities can be met across it.
    pub counter: Key<bool>,
    /// The ramp that a `color` replaces.
    pub paint: Key<String>,
    /// The shape of its shadow.
    pub shadow: Key<Shadow>,
    /// The radius of its pool of light, in cells.
    pub light: Key<i32>,
    /// Props to plant in ranks in its place.
    pub grove: List<String>,
    /// A terrain to draw under it.
    pub ground: Key<String>,
    /// The terrain that it is scattered on.
    pub on: Key<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WallSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// The west corner.
    pub west: Key<ArtKeys>,
    /// The east corner.
    pub east: Key<ArtKeys>,
    /// The strip under the eave.
    pub beam: Key<ArtKeys>,
    /// The strip between storeys.
    pub band: Key<ArtKeys>,
    /// The strip along the ground.
    pub plinth: Key<ArtKeys>,
    /// Makes the picture a nine-slice: the pixels kept on the [left, top, right, bottom].
    pub slice: Key<[i32; 4]>,
    /// How many pixels the roof overhangs.
    pub inset: Key<i32>,
    /// The name of its usual window.
    pub window: Key<String>,
    /// The name of its window for tight places.
    pub narrow_window: Key<String>,
    /// The name of its window in a gable.
    pub attic_window: Key<String>,
    /// The name of its shop window.
    pub shop_window: Key<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RoofSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// Makes the picture a nine-slice: the pixels kept on the [left, top, right, bottom].
    pub slice: Key<[i32; 4]>,
    /// A nine-slice roof's picture when hipped.
    pub hipped: Key<ArtKeys>,
    /// The unit of the side slopes.
    pub sides: Key<ArtKeys>,
    /// The strip along the eave.
    pub lip: Key<ArtKeys>,
    /// How far every other course is moved.
    pub stagger: Key<i32>,
    /// The ramp that it is drawn in.
    pub paint: Key<String>,
    /// The ramp of the boards under the eave.
    pub fascia: Key<String>,
    /// The ramps that may replace `paint`.
    #[serde(alias = "colours")]
    pub colors: List<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DoorSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// The ramp of matching shutters and awnings.
    pub accent: Key<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TrimSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// Where on a building it goes.
    pub place: Key<Place>,
    /// Its picture on a wing's gable.
    pub on_gable: Key<ArtKeys>,
    /// How many bays it spans.
    pub bays: Key<i32>,
    /// Pixels down from the top of its place.
    pub y: Key<i32>,
    /// How far its shadow falls.
    pub drop: Key<Cell>,
    /// The ramp that `tint` replaces.
    pub paint: Key<String>,
    /// What it takes its colour from.
    pub tint: Key<Tint>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StampSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// The door's bay, or `false`.
    pub door: Key<Option<i32>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WallpaperSpec {
    #[serde(rename = "...")]
    #[schemars(flatten)]
    pub art: ArtKeys,
    /// The ramp of the wall tops.
    pub top: Key<String>,
    /// The ramp of curtains, runners and the mat.
    pub accent: Key<String>,
}

impl ArtKeys {
    pub fn has_picture(&self) -> bool {
        !(self.pixels.is_unset() && self.image.is_unset())
    }
}
