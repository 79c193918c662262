//! The keys of a kit's TOML files.

use serde::Deserialize;
use world::{Cell, Key, List, Plan, Rect, Side, Table};

use crate::lint::ShoreKeys;
use crate::{Edge, Layout, Overlay, Place, Shadow, Stand, Tint};

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct KitSpec {
    pub extends: Key<String>,
    pub tile: Key<i32>,
    pub palette: Key<String>,
    pub ramps: Key<Table<Vec<Key<String>>>>,
    pub night: Key<Table<Vec<Key<String>>>>,
    pub sheets: Key<Table<ArtKeys>>,
    pub terrain: Key<Table<TerrainSpec>>,
    pub cliffs: Key<Table<CliffSpec>>,
    pub props: Key<Table<PropSpec>>,
    pub walls: Key<Table<WallSpec>>,
    pub roofs: Key<Table<RoofSpec>>,
    pub doors: Key<Table<DoorSpec>>,
    pub windows: Key<Table<ArtKeys>>,
    pub trims: Key<Table<TrimSpec>>,
    pub stamps: Key<Table<StampSpec>>,
    pub wallpapers: Key<Table<WallpaperSpec>>,
    pub floors: Key<Table<ArtKeys>>,
    pub fittings: Key<Table<PropSpec>>,
}

/// The keys of anything that has a picture.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct ArtKeys {
    pub pixels: Key<Plan>,
    pub key: Key<Table<String>>,
    pub image: Key<String>,
    pub lit_image: Key<String>,
    pub rect: Key<Rect>,
    pub tile: Key<i32>,
    pub tiles: Key<Vec<Vec<i32>>>,
    pub margin: Key<i32>,
    pub spacing: Key<i32>,
    pub from: Key<String>,
    pub swap: Key<Table<String>>,
    pub shade: Key<i32>,
    pub lit: Key<Table<String>>,
    pub frames: Key<i32>,
    pub ms: Key<i32>,
    pub variants: List<ArtKeys>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TerrainSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub letter: Key<String>,
    pub like: Key<String>,
    pub walk: Key<bool>,
    pub road: Key<bool>,
    pub priority: Key<i32>,
    pub layout: Key<Layout>,
    pub texture: Key<ArtKeys>,
    pub edge: Key<Edge>,
    pub body: Key<String>,
    pub rim: Key<String>,
    pub deep: Key<String>,
    pub open: Key<String>,
    pub shore: Key<ShoreKeys>,
    pub liquid: Key<bool>,
    pub overlay: Key<Overlay>,
    pub jump: Key<Side>,
    pub fitting: Key<String>,
    pub fitting_across: Key<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct CliffSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub tall: Key<ArtKeys>,
    pub side: Key<ArtKeys>,
    pub fall: Key<ArtKeys>,
    pub rim: Key<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct PropSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub footprint: Key<Cell>,
    pub layout: Key<Layout>,
    pub stand: Key<Stand>,
    pub walk: Key<bool>,
    pub fence: Key<bool>,
    pub counter: Key<bool>,
    pub paint: Key<String>,
    pub shadow: Key<Shadow>,
    pub light: Key<i32>,
    pub grove: List<String>,
    pub ground: Key<String>,
    pub on: Key<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct WallSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub west: Key<ArtKeys>,
    pub east: Key<ArtKeys>,
    pub beam: Key<ArtKeys>,
    pub band: Key<ArtKeys>,
    pub plinth: Key<ArtKeys>,
    pub slice: Key<[i32; 4]>,
    pub inset: Key<i32>,
    pub window: Key<String>,
    pub narrow_window: Key<String>,
    pub attic_window: Key<String>,
    pub shop_window: Key<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct RoofSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub slice: Key<[i32; 4]>,
    pub hipped: Key<ArtKeys>,
    pub sides: Key<ArtKeys>,
    pub lip: Key<ArtKeys>,
    pub stagger: Key<i32>,
    pub paint: Key<String>,
    pub fascia: Key<String>,
    #[serde(alias = "colours")]
    pub colors: List<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct DoorSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub accent: Key<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct TrimSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub place: Key<Place>,
    pub on_gable: Key<ArtKeys>,
    pub bays: Key<i32>,
    pub y: Key<i32>,
    pub drop: Key<Cell>,
    pub paint: Key<String>,
    pub tint: Key<Tint>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct StampSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub door: Key<Option<i32>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct WallpaperSpec {
    #[serde(rename = "...")]
    pub art: ArtKeys,
    pub top: Key<String>,
    pub accent: Key<String>,
}

impl ArtKeys {
    pub fn has_picture(&self) -> bool {
        !(self.pixels.is_unset() && self.image.is_unset())
    }
}
