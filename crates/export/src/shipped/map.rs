//! One map, ready for every exporter.

use runtime::{LookSheet, MapData, Name, Place};
use world::{Map, ObjectId, Story};

use super::atlas::ShippedAtlas;
use super::map_data::{RenderedMap, map_data};
use super::world::ShippedWorld;

/// The data of a map's JSON, with the further facts that the Tiled and Godot exports need.
pub struct ShippedMap<'a> {
    pub(crate) data: MapData,
    pub(crate) atlas: ShippedAtlas<'a>,
    /// What `data` was made from.
    pub(crate) laid_out: &'a Map,
    /// For each item of `data.objects`, the id of the object in `laid_out` that it is a picture of.
    pub(crate) drawn: Vec<ObjectId>,
    pub(crate) story: &'a Story,
    /// For an interior, the cell outside its first entrance from a town. A `leave` leads there if the
    /// game does not know where the visit began.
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

    /// Says that the entity at an index is drawn from `sheet`, which the map knows as `look`.
    pub fn add_person(&mut self, entity: usize, look: &Name, sheet: &LookSheet) {
        self.data.entities[entity].look = Some(look.clone());
        let known = self.data.looks.entry(look.clone());
        known.or_insert_with(|| sheet.clone());
    }
}
