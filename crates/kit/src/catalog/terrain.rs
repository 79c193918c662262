//! What layout knows of a terrain.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::ids::{FittingId, TerrainId};

/// A kind of ground.
#[derive(Debug)]
pub struct Terrain {
    pub letter: u8,
    /// Whether it can be walked on.
    pub walk: bool,
    /// Whether spokes lead here.
    pub road: bool,
    /// Whether it is drawn under the bridges of a plan, and makes a waterfall at a cliff.
    pub liquid: bool,
    /// The terrain whose letter this one shares.
    pub like: Option<TerrainId>,
    /// Set if this terrain is stairs, a ledge or a bridge, which are drawn on top of other terrain.
    pub overlay: Option<Overlay>,
    /// The fitting that draws an overlay.
    pub fitting: Option<FittingId>,
    /// The fitting that is used instead where the overlay runs west to east.
    pub fitting_across: Option<FittingId>,
}

/// A terrain that lies on whatever is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Stairs,
    Ledge,
    Bridge,
}
