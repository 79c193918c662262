//! The shipped JSON, as types that serde reads and writes.

mod common;
mod look;
mod manifest;
mod map;
mod story;
mod tiles;
mod warp;

pub use common::{FORMAT_VERSION, Place, Properties, PropertyTable};
pub use look::LookSheet;
pub use manifest::{FlagStart, KeyPlace, Manifest, StartPlace};
pub use map::{
    AnimationData, AtlasData, DoorSheet, Entity, Light, MapData, ObjectData, SeasonAtlas, Zone,
};
pub use story::{CellChange, Counter, EdgeData, Patch, ThingData, ThingRules};
pub use tiles::{LitCell, ObjectCell};
pub use warp::WarpData;
