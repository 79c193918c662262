//! What layout knows of the parts of buildings.

use std::sync::Arc;

use runtime::{Grid, Size};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use source::Named;

use crate::pixels::ink::Ramp;

/// A kind of roof.
#[derive(Debug)]
pub struct Roof {
    /// The colours that it comes in. There is at least one, and the first is the default.
    pub colors: Named<Ramp>,
}

impl Roof {
    /// An artist's whole picture takes none unless it has a `paint`.
    pub fn takes_color(&self) -> bool {
        self.colors[0] != Ramp::default()
    }
}

/// A kind of door.
#[derive(Debug)]
pub struct Door {
    /// How many bays it spans.
    pub bays: i32,
}

/// A decoration on a building, such as a chimney or an awning.
#[derive(Debug)]
pub struct Trim {
    pub place: TrimPlace,
    /// How many bays it spans.
    pub bays: i32,
}

/// Where on a building a trim goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Place")]
pub enum TrimPlace {
    /// On the roof, measured from its top.
    Ridge,
    /// On the roof, measured from its eave.
    Slope,
    /// At a window, on every storey that has one in the bay.
    Window,
    /// On the ground storey, in place of a window.
    Wall,
    /// On the top storey, in place of a window.
    Top,
    /// On the ground storey, climbing round whatever is there.
    Climber,
    /// Over the ground storey's openings.
    Above,
}

/// A whole building that an artist drew as one picture.
#[derive(Debug)]
pub struct Stamp {
    /// In cells.
    pub size: Size,
    /// The bay that has the door.
    pub door: Option<i32>,
    /// Whether each cell of its bottom rows blocks a walker. Those rows are then its footprint.
    pub solid: Option<Arc<Grid<bool>>>,
    /// Its own depth of snow, if it has one. At 0 it takes none.
    pub(crate) snow_depth: Option<i32>,
}
