//! The top level of a kit's TOML files.

use reader::{Field, Table};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::building::{DoorSpec, RoofSpec, StampSpec, TrimSpec, WallSpec};
use crate::spec::foliage::FoliageSpec;
use crate::spec::interior::WallpaperSpec;
use crate::spec::people::{BodySpec, HatSpec, LookSpec, OutfitSpec, PartSpec};
use crate::spec::picture::ArtKeys;
use crate::spec::prop::PropSpec;
use crate::spec::snow::SnowSpec;
use crate::spec::terrain::{CliffSpec, TerrainSpec};
use crate::spec::tower::TowerSpec;

/// The colours of a ramp, darkest first.
pub(crate) type RampSpec = Vec<Field<String>>;

/// One TOML file of a kit.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct KitSpec {
    /// A kit to build on; in a season, another season.
    pub(crate) extends: Field<String>,
    /// Pixels along a tile's side, 8 to 64.
    pub(crate) tile: Field<i32>,
    /// A .gpl, .pal or .hex file that this kit's art must keep to.
    pub(crate) palette: Field<String>,
    /// Lists of "#rrggbb", darkest first.
    pub(crate) ramps: Field<Table<RampSpec>>,
    /// A ramp's own night colours, one for each stop.
    pub(crate) night: Field<Table<RampSpec>>,
    /// In a season, rules that turn the leaves of trees or make them blossom.
    pub(crate) foliage: Field<Table<FoliageSpec>>,
    /// In a season: snow, ash or sand that lies on everything by rule.
    pub(crate) snow: Field<SnowSpec>,
    /// Picture keys for other pieces to take with `from`.
    pub(crate) sheets: Field<Table<ArtKeys>>,
    /// Kinds of ground.
    pub(crate) terrain: Field<Table<TerrainSpec>>,
    /// The faces of plateaus; the last is used.
    pub(crate) cliffs: Field<Table<CliffSpec>>,
    /// Things that stand on a map.
    pub(crate) props: Field<Table<PropSpec>>,
    /// The walls of buildings.
    pub(crate) walls: Field<Table<WallSpec>>,
    /// The roofs of buildings.
    pub(crate) roofs: Field<Table<RoofSpec>>,
    /// Doors, each closed, half and open.
    pub(crate) doors: Field<Table<DoorSpec>>,
    /// The windows of buildings.
    pub(crate) windows: Field<Table<ArtKeys>>,
    /// What a building may wear, as "NAME@BAY".
    pub(crate) trims: Field<Table<TrimSpec>>,
    /// Kinds of round tower.
    pub(crate) towers: Field<Table<TowerSpec>>,
    /// Whole buildings.
    pub(crate) stamps: Field<Table<StampSpec>>,
    /// The walls of interiors.
    pub(crate) wallpapers: Field<Table<WallpaperSpec>>,
    /// The floors of interiors.
    pub(crate) floors: Field<Table<ArtKeys>>,
    /// What plans are drawn with.
    pub(crate) fittings: Field<Table<PropSpec>>,
    /// What entities are drawn with.
    pub(crate) looks: Field<Table<LookSpec>>,
    /// The heads, arms and legs of people.
    pub(crate) bodies: Field<Table<BodySpec>>,
    /// Eyes, brows and cheeks.
    pub(crate) faces: Field<Table<PartSpec>>,
    /// Styles of hair.
    pub(crate) hair: Field<Table<PartSpec>>,
    /// Beards and moustaches.
    pub(crate) beards: Field<Table<PartSpec>>,
    /// What people wear on their heads.
    pub(crate) hats: Field<Table<HatSpec>>,
    /// What people wear below the head.
    pub(crate) outfits: Field<Table<OutfitSpec>>,
    /// What people hold.
    pub(crate) items: Field<Table<PartSpec>>,
}
