//! `maps/NAME.json`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::common::Properties;
use super::look::LookSheet;
use super::story::{CellChange, Counter, EdgeData, Patch, ThingData};
use super::tiles::{LitCell, ObjectCell};
use super::warp::WarpData;
use crate::geometry::{Cell, Side, Size};
use crate::name::Name;
use crate::story::{FlagChanges, When};
use crate::walking::{LegendEntry, MapKind};

/// One shipped map. Paths are relative to its file.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct MapData {
    pub version: u32,
    pub name: Name,
    pub kind: MapKind,
    /// In cells.
    pub size: Size,
    /// Pixels along a tile's side.
    pub tile: i32,

    /// One string a row: the letter of each cell's terrain, or of what blocks it.
    pub letters: Vec<String>,
    /// What each of those letters stands for.
    pub legend: BTreeMap<char, LegendEntry>,
    /// One string a row, of digits, `^` for stairs and `=` for a deck. `None` if the map is flat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heights: Option<Vec<String>>,

    /// What the story does to `letters` and `heights`. Where several changes apply to a cell, the last
    /// wins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<CellChange>,
    pub atlas: AtlasData,
    /// Rows of atlas indices, with [`MapData::NO_TILE`] where a cell is empty.
    pub ground: Vec<Vec<i32>>,
    /// What the story draws over `ground`, in drawing order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<Patch>,
    /// In drawing order.
    pub objects: Vec<ObjectData>,
    /// The pixels of objects that change when they are lit at night.
    pub windows: Vec<LitCell>,
    pub lights: Vec<Light>,
    pub animations: Vec<AnimationData>,

    /// A warp that covers several cells is listed once for each cell.
    pub warps: Vec<WarpData>,
    /// The opening animation of each style of door, by the style's name.
    pub doors: IndexMap<Name, DoorSheet>,
    pub edges: Vec<EdgeData>,
    pub spots: IndexMap<Name, Cell>,
    pub entities: Vec<Entity>,
    /// What the entities are drawn with, by the names in their `look`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub looks: IndexMap<Name, LookSheet>,
    pub zones: Vec<Zone>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingData>,
    /// The props, such as shop counters, across which a walker can use a thing. The list is empty if
    /// the map has no things.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<Counter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Properties,
}

impl MapData {
    /// What `ground` has for an empty cell.
    pub const NO_TILE: i32 = -1;

    /// The path of the map `name` within the output folder.
    pub fn path(name: &str) -> String {
        format!("maps/{name}.json")
    }
}

/// The picture that a map's tiles are in.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct AtlasData {
    pub image: String,
    /// The same tiles at the same indices, in night colours.
    pub night: String,
    pub columns: usize,
    pub count: usize,
    /// Pixels round the whole picture.
    pub margin: usize,
    /// Pixels between two tiles.
    pub spacing: usize,
    /// The same tiles at the same indices, in each of the project's seasons. An interior has none.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub seasons: IndexMap<Name, SeasonAtlas>,
}

/// The pictures of an atlas in one season.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct SeasonAtlas {
    pub image: String,
    pub night: String,
}

/// Something that is drawn in depth order with the walkers.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct ObjectData {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Name>,
    /// `building`, `wing`, `stair`, `parapet`, `cover`, `deck` or a prop's name.
    pub kind: Name,
    /// The top left cell of its footprint.
    pub at: Cell,
    pub size: Size,
    /// The way that a prop faces, if its entry says or it has turned to fit a doorway.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Side>,
    /// The row by which it is sorted.
    pub base: i32,
    /// For a deck, the height of the walkers on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u8>,
    /// For a cover, the cells of the room that it hides. It should fade while the walker is on one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inside: Vec<Cell>,
    /// It is there only while this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: When,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Properties,
    pub cells: Vec<ObjectCell>,
}

impl ObjectData {
    /// Whether it is the roof and the front of a cutaway.
    pub fn is_cover(&self) -> bool {
        !self.inside.is_empty()
    }
}

/// A pool of lamplight.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Light {
    pub at: Cell,
    /// In cells.
    pub radius: i32,
    /// It is there only while this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: When,
}

/// Wherever `tile` is drawn, `frames` are shown in turn, for `ms` milliseconds each.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct AnimationData {
    pub tile: u32,
    pub frames: Vec<u32>,
    pub ms: u64,
}

/// The sprite sheet of a door's opening animation. Its frames lie side by side, and each is two
/// tiles high.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct DoorSheet {
    pub image: String,
    pub frames: usize,
    /// How many tiles wide each frame is. `None` for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<i32>,
    /// How many milliseconds each frame lasts.
    pub ms: u32,
    /// The image in each season that changes it.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub seasons: IndexMap<Name, String>,
}

/// A character or an item. The game gives it its behaviour.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Entity {
    pub id: Name,
    pub kind: Name,
    pub at: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<Side>,
    /// A key of the map's `looks`. Without one, only the game knows how to draw it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Name>,
    /// Whether it blocks its cell.
    pub solid: bool,
    /// It is there only while this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: When,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Properties,
}

/// A named set of cells.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Zone {
    pub id: Name,
    pub kind: Name,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// It is there only while this holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: When,
    /// What happens each time that a walker comes to stand on one of its cells.
    #[serde(flatten)]
    pub flags: FlagChanges,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Properties,
}
