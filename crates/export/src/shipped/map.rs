//! One map, ready for every exporter.

use runtime::{MapData, Place};
use world::{Map, ObjectId, Story};

use super::atlas::ShippedAtlas;
use super::map_data::{RenderedMap, map_data};
use super::world::ShippedWorld;

/// A map as it ships, with the little more that engines need.
pub struct ShippedMap<'a> {
    pub(crate) data: MapData,
    pub(crate) atlas: ShippedAtlas<'a>,
    /// What `data` was made from.
    pub(crate) laid_out: &'a Map,
    /// For each of the objects of `data`, the one of `laid_out` that it draws.
    pub(crate) drawn: Vec<ObjectId>,
    pub(crate) story: &'a Story,
    /// Where `leave` leads for a walker who came in by the first way.
    pub(crate) doorstep: Option<Place>,
}

impl<'a> ShippedMap<'a> {
    pub fn new(world: &ShippedWorld<'a>, rendered: RenderedMap<'a>) -> Self {
        let doorstep = world.checked.map(rendered.id).doorstep.as_ref();
        Self {
            atlas: rendered.atlas,
            laid_out: world.maps[rendered.id],
            drawn: rendered
                .scene
                .objects
                .iter()
                .map(|drawn| drawn.object.into())
                .collect(),
            story: world.checked.story(),
            doorstep: doorstep.map(|doorstep| world.place(doorstep)),
            data: map_data(world, rendered),
        }
    }
}
