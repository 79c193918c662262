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
    /// Set if this is a bridge that is drawn from its `structure`, and not with fittings.
    pub form: Option<BridgeForm>,
}

/// What a pier or a bridge stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum BridgeForm {
    /// A flat pier of any shape.
    Piles,
    /// An arched bridge on braced piles, with a post at every cell.
    Trestles,
    /// An arched bridge on a wall with arches in it, with a post at each end.
    Arches,
}

/// A terrain that lies on whatever is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Stairs,
    Ledge,
    Bridge,
}
