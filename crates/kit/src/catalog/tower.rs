//! What layout knows of a kind of round tower.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::building::Roof;
use crate::catalog::ids::{DoorId, RoofId, WallId};
use crate::pixels::ink::Ramp;

/// The least and the greatest width of a tower, in cells.
pub const TOWER_WIDTHS: [i32; 2] = [2, 32];
/// The widest tower that is a true circle. A wider one has round ends of this size and a straight
/// stretch between them, so that it takes few tiles more.
pub const ROUND_WIDTH: i32 = 8;

/// A kind of round tower: what a building that names it has where it gives no key of its own.
#[derive(Debug)]
pub struct Tower {
    pub width: i32,
    pub storeys: i32,
    pub wall: Option<WallId>,
    pub roof: Option<RoofId>,
    pub color: Option<Ramp>,
    pub door: Option<DoorId>,
    pub cap: Cap,
    pub has_lantern: bool,
    /// Whether it has windows where the building lists none.
    pub has_windows: bool,
}

impl Tower {
    /// The colour of its roof where a building gives none. Its own `color` is for its own roof.
    pub fn usual_color(&self, id: RoofId, roof: &Roof) -> Ramp {
        match self.color {
            Some(color) if roof.takes_color() && self.roof.is_none_or(|usual| usual == id) => color,
            _ => roof.colors[0],
        }
    }
}

/// What closes the top of a tower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cap {
    /// A steep, pointed roof.
    #[default]
    Cone,
    /// A low roof that swells, and ends in a point.
    Bell,
    /// Half a ball.
    Dome,
    /// A floor, with merlons round it.
    Battlement,
}
