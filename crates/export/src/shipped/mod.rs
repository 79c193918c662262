//! A checked and rendered world, in the form that every exporter reads.

mod animation;
mod atlas;
mod links;
mod map;
mod map_data;
mod story;
mod world;

pub use self::atlas::ShippedAtlas;
pub use self::map::ShippedMap;
pub use self::map_data::RenderedMap;
pub use self::world::ShippedWorld;
