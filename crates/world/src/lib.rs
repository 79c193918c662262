//! The laid-out map: what stands where, and where its warps lead. It holds no pixels.

mod changes;
mod contents;
mod destination;
mod entry;
mod floor;
mod ids;
mod map;
mod map_source;
mod markers;
mod noise;
mod object;
mod policy;
mod resolved;
mod shape;
mod story;
mod town_groups;
mod walls;
mod warp;

pub use changes::{Change, changes};
pub use contents::hash_contents;
pub use destination::{Destination, LandingSpot, Link, PlaceName};
pub use entry::{EntryId, EntryPart, GroupPath, Section};
pub use floor::{Doorway, Floor, FloorKind, Room, WalkedRoof};
pub use ids::{FlagId, KeyId, MapId, ObjectId, ThingId, WarpId};
pub use map::{Map, Maps};
pub use map_source::{MapSource, Unknowns};
pub use markers::{Entity, Spot, Zone};
pub use noise::noise;
pub use object::{DoorCell, Object, ObjectRole};
pub use policy::Policy;
pub use resolved::{Landing, ResolvedMap, Start};
pub use shape::Shape;
pub use story::{
    Assumptions, Cases, ChangingGround, Claims, ConditionId, GroundChange, Key, KeyOrigin,
    MapStory, PossibleGround, Story, Thing, TooManyCases, can_all_hold, can_both_hold,
    condition_text, split_by,
};
pub use town_groups::{PlacedTown, town_groups};
pub use walls::WallPart;
pub use warp::{CharredDoor, Warp, WarpKind};
