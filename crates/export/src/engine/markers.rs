//! *Markers* are the items of an exported map that a game can look up: spots, entities, zones, the
//! rooms under covers, and the objects that have an id, properties or a facing, or take part in the story.

use std::collections::HashMap;

use runtime::{Properties, Rect, ThingData, When};
use serde_json::{Map, Value, json};
use world::{EntryId, ObjectRole};

use super::person::Person;
use super::rects::covering_rects;
use super::story::{EngineStory, Owner, add_story_values};
use super::tiles::covers;
use super::warps::engine_warp;
use crate::shipped::ShippedMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MarkerType {
    Spot,
    Entity,
    Zone,
    Object,
    /// The cells on which a walker is under the cover of a cutaway.
    Cover,
}

/// Something on a map that the game may look up.
pub(crate) struct Marker<'a> {
    pub marker_type: MarkerType,
    /// `None` for an object with no id, which has a marker only for its properties, its facing or its
    /// part in the story.
    pub id: Option<&'a str>,
    pub kind: &'a str,
    /// The cells that it covers. A zone or a cover may have any number of rectangles, and every other
    /// marker has one.
    pub rects: Vec<Rect>,
    /// Further values that forge sets, such as `when` or `facing`, as opposed to the user's
    /// `properties`.
    pub values: Map<String, Value>,
    pub properties: &'a Properties,
    /// Whether it is there in a new game.
    pub is_in_new_game: bool,
    /// If the marker takes part in the story, the id by which its pictures, patches and collision
    /// shapes refer to it.
    pub owner: Option<Owner>,
    pub person: Option<Person<'a>>,
}

impl<'a> Marker<'a> {
    fn new(marker_type: MarkerType, id: Option<&'a str>, kind: &'a str, rect: Rect) -> Self {
        Self {
            marker_type,
            id,
            kind,
            rects: vec![rect],
            values: Map::new(),
            properties: &None,
            is_in_new_game: true,
            owner: None,
            person: None,
        }
    }

    fn set_when(&mut self, when: &When, story: &EngineStory) {
        self.is_in_new_game = story.holds_in_new_game(when);
        add_story_values(&mut self.values, json!({ "when": when }));
    }

    fn set_rules(&mut self, thing: &ThingData, map: &ShippedMap) {
        self.rects = vec![Rect::around(&thing.cells)];
        let warp = thing.warp.as_ref().map(|warp| engine_warp(map, warp));
        add_story_values(&mut self.values, &thing.rules);
        add_story_values(
            &mut self.values,
            json!({ "cells": thing.cells, "warp": warp }),
        );
    }
}

pub(crate) fn markers<'a>(map: &'a ShippedMap, story: &EngineStory) -> Vec<Marker<'a>> {
    let mut markers = Vec::new();
    for (name, &cell) in &map.data.spots {
        markers.push(Marker::new(
            MarkerType::Spot,
            Some(name),
            "spot",
            Rect::of(cell),
        ));
    }
    markers.extend(entity_markers(map, story));
    for zone in &map.data.zones {
        let mut marker = Marker {
            rects: covering_rects(&zone.cells),
            properties: &zone.properties,
            ..Marker::new(
                MarkerType::Zone,
                Some(&zone.id),
                &zone.kind,
                Rect::default(),
            )
        };
        marker.set_when(&zone.when, story);
        add_story_values(&mut marker.values, &zone.flags);
        markers.push(marker);
    }
    markers.extend(object_markers(map, story));
    for (_, cover) in covers(&map.data) {
        let id = cover.id.as_deref();
        let mut marker = Marker {
            rects: covering_rects(&cover.inside),
            ..Marker::new(MarkerType::Cover, id, &cover.kind, Rect::default())
        };
        marker.set_when(&cover.when, story);
        markers.push(marker);
    }
    markers
}

fn entity_markers<'a>(map: &'a ShippedMap, story: &EngineStory) -> Vec<Marker<'a>> {
    let mut owners: HashMap<EntryId, Option<Owner>> = HashMap::new();
    for (id, object) in map.laid_out.objects.iter_enumerated() {
        if object.role == ObjectRole::Entity {
            owners.insert(object.entry, story.owner_of(id));
        }
    }
    let mut markers = Vec::new();
    for (index, entity) in map.laid_out.entities.iter().enumerate() {
        let cell = Rect::of(entity.at);
        let person = Person::of(&map.data.entities[index], &map.data);
        // A person owns their picture even if they have no object, so they take an id that no object has.
        let spare_id = Owner::from(map.laid_out.objects.len() + index);
        let owner = owners.get(&entity.entry).copied().flatten();
        let mut marker = Marker {
            properties: &entity.properties,
            owner: owner.or(person.and(Some(spare_id))),
            person,
            ..Marker::new(MarkerType::Entity, Some(&entity.id), &entity.kind, cell)
        };
        marker
            .values
            .insert("solid".to_owned(), json!(entity.solid));
        marker
            .values
            .insert("facing".to_owned(), json!(entity.facing));
        if let Some(person) = person {
            marker.values.insert("look".to_owned(), json!(person.look));
        }
        marker.set_when(&entity.when, story);
        if let Some(thing) = story.thing(entity.entry) {
            marker.set_rules(thing, map);
        }
        markers.push(marker);
    }
    markers
}

/// The markers of objects, in the order in which the objects were placed. Objects with no picture are
/// included.
fn object_markers<'a>(map: &'a ShippedMap, story: &EngineStory) -> Vec<Marker<'a>> {
    let mut markers = Vec::new();
    for (id, object) in map.laid_out.objects.iter_enumerated() {
        let owner = story.owner_of(id);
        let is_named =
            object.id.is_some() || object.properties.is_some() || object.facing.is_some();
        let has_marker = match owner {
            Some(owner) => owner == id && object.role != ObjectRole::Entity,
            None => is_named && object.part_of.is_none(),
        };
        if !has_marker {
            continue;
        }
        let name = object.id.as_deref();
        let mut marker = Marker {
            properties: &object.properties,
            owner,
            ..Marker::new(MarkerType::Object, name, &object.kind, object.footprint)
        };
        marker.set_when(&object.when, story);
        add_story_values(&mut marker.values, json!({ "facing": object.facing }));
        if let Some(thing) = story.thing(object.entry) {
            marker.set_rules(thing, map);
        }
        markers.push(marker);
    }
    markers
}
