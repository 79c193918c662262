//! The art of doors and trims. A *trim* is a decoration on a building, such as a chimney or an awning.

use runtime::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::pixels::ink::Ramp;
use crate::pixels::sprite::Sprite;

/// How a door is drawn.
#[derive(Debug)]
pub struct DoorArt {
    /// Closed, half open and open, each as wide as its bays and two tiles tall.
    pub frames: Vec<Sprite>,
    /// How many milliseconds each frame lasts.
    pub frame_ms: u32,
    /// The colour of the shutters and awnings of a building that has this door.
    pub accent: Option<Ramp>,
}

/// How a trim is drawn.
#[derive(Debug)]
pub struct TrimArt {
    pub sprite: Sprite,
    /// What is drawn instead on a wing's gable.
    pub on_gable: Option<Sprite>,
    /// Pixels down to the top of the sprite, from the top of the part of the building that the
    /// trim's `place` names.
    pub y: i32,
    /// How many pixels its shadow falls.
    pub shadow_offset: Point,
    pub tint: Option<Tint>,
    /// Its own depth of snow, if it has one. At 0 it takes none.
    pub(crate) snow_depth: Option<i32>,
}

/// How a trim is recoloured to match its building.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    /// The ramp that is replaced.
    pub paint: Ramp,
    pub source: TintSource,
}

/// Whether a trim takes the colour of the roof, or the door's accent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Tint", description = "")]
pub enum TintSource {
    Roof,
    Door,
}
