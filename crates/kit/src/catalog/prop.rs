//! What layout knows of a prop or a fitting.

use std::sync::Arc;

use runtime::{Grid, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::ids::TerrainId;

/// A prop or a fitting.
#[derive(Debug)]
pub struct Prop {
    /// In cells.
    pub footprint: Size,
    /// Whether the kit gives the footprint. If not, a side of another prop has that one's, turned.
    pub(crate) has_own_footprint: bool,
    /// The way that its own picture faces, if the kit says.
    pub(crate) facing: Option<Facing>,
    /// Whether it is a door or a gate, which turns to fit a doorway.
    pub fills_doorway: bool,
    /// Whether it is a switch, which works by being stepped on.
    pub is_stepped: bool,
    /// Whether its first use breaks it, so that it blocks no more.
    pub is_fragile: bool,
    /// Whether each cell of the footprint blocks a walker. `None` if `stand` alone decides.
    pub solid: Option<Arc<Grid<bool>>>,
    /// How many rows of cells its first picture rises above the footprint. Negative if the picture
    /// is less tall than the footprint.
    pub rise: i32,
    /// Whether it is solid, is walked over, or hangs on a wall or rests on another prop.
    pub stand: Stand,
    /// The letter of the cells that it blocks.
    pub letter: u8,
    /// Whether the walker can use an entity that stands on its far side, as across a shop counter.
    pub is_counter: bool,
    /// Whether a spec may give it a `color`.
    pub takes_color: bool,
    /// Whether its picture depends on which neighbouring cells have the same prop, as with a fence
    /// or a wood.
    pub joins: bool,
    /// Whether it is a castle wall, which gives way to buildings.
    pub is_rampart: bool,
    /// The terrain that it is scattered on, if not the town's own ground.
    pub stands_on: Option<TerrainId>,
}

/// The way that a prop's picture faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Facing {
    North,
    East,
    South,
    West,
    /// It looks the same from every side.
    Any,
}

/// How a prop meets the walker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stand {
    #[default]
    Solid,
    /// Walked over, and drawn in depth order.
    Loose,
    /// Walked over, and drawn into the ground.
    Flat,
    /// On a wall face.
    Hung,
    /// On top of whatever stands on its cell.
    Top,
}
