//! What the Tiled and Godot exports have in common.

mod barriers;
mod collision;
mod ground;
mod markers;
mod person;
mod rects;
mod story;
mod tiles;
mod warps;

pub(crate) use barriers::{Barrier, collision_sheet_png};
pub(crate) use collision::{ChangingBarrier, EngineCollision};
pub(crate) use markers::{Marker, MarkerType, markers};
pub(crate) use person::Person;
pub(crate) use rects::in_pixels;
pub(crate) use story::{EngineStory, Owner, add_story_values};
pub(crate) use tiles::{ObjectTile, lit_tiles, object_tiles};
pub(crate) use warps::engine_warps;
