//! The story as the Tiled and Godot exports need it: which exported items belong together, and which
//! are present in a new game.
//!
//! A thing, or a building or prop that the story changes, is exported as one *marker*: a node or object
//! that the game can look up. That marker is the *owner* of its pictures, patches and collision shapes.

use std::collections::HashMap;

use runtime::{Patch, Scope, StoryState, ThingData, When};
use serde::Serialize;
use serde_json::{Map, Value, json};
use world::{EntryId, ObjectId};

use crate::shipped::ShippedMap;

/// Identifies a marker that owns pictures, patches or collision shapes, by the id of its first object.
pub(crate) type Owner = ObjectId;

/// The story of one map, as the exports for engines need it.
pub(crate) struct EngineStory<'a> {
    map: &'a ShippedMap<'a>,
    new_game: StoryState,
    things: HashMap<EntryId, &'a ThingData>,
    owners: HashMap<ObjectId, Owner>,
}

impl<'a> EngineStory<'a> {
    pub(crate) fn new(map: &'a ShippedMap<'a>) -> Self {
        let mut things = HashMap::new();
        for (thing, data) in map.laid_out.story.things.iter().zip(&map.data.things) {
            things.insert(thing.entry, data);
        }
        let mut owners = HashMap::new();
        // An object whose picture depends on the story is its own owner, unless the next loop gives it
        // another.
        for (drawn, data) in map.drawn.iter().zip(&map.data.objects) {
            if data.when.is_some() {
                owners.insert(*drawn, *drawn);
            }
        }
        let mut first_of_thing = HashMap::new();
        for (id, object) in map.laid_out.objects.iter_enumerated() {
            let entry = without_part(object.entry);
            if things.contains_key(&entry) {
                let first = first_of_thing.entry(entry).or_insert(id);
                owners.insert(id, *first);
            } else if object.has_story() {
                owners.insert(id, object.part_of.unwrap_or(id));
            }
        }
        Self {
            map,
            new_game: map.story.new_game(),
            things,
            owners,
        }
    }

    pub(crate) fn holds_in_new_game(&self, when: &When) -> bool {
        when.is_none() || self.new_game.view(Scope::default()).allows(when)
    }

    /// The thing that an entry makes, if it makes one.
    pub(crate) fn thing(&self, entry: EntryId) -> Option<&'a ThingData> {
        self.things.get(&without_part(entry)).copied()
    }

    /// The owner of an object of the laid-out map. `None` if the object takes no part in the story.
    pub(crate) fn owner_of(&self, object: ObjectId) -> Option<Owner> {
        self.owners.get(&object).copied()
    }

    /// The owner of the picture at `index` in the shipped `objects`.
    pub(crate) fn owner_of_picture(&self, index: usize) -> Option<Owner> {
        self.owner_of(self.map.drawn[index])
    }

    pub(crate) fn owner_of_patch(&self, patch: &Patch) -> Option<Owner> {
        self.owner_of_picture(patch.object?)
    }
}

/// The id of the whole entry, such as `props[3]` for `props[3].at[1]`. One entry makes one thing, even
/// if it places several objects.
fn without_part(entry: EntryId) -> EntryId {
    EntryId {
        part: None,
        ..entry
    }
}

/// Adds the fields of `story` that are not null. The name of a null field is left free for the user's
/// `properties`.
pub(crate) fn add_story_values(values: &mut Map<String, Value>, story: impl Serialize) {
    if let Value::Object(fields) = json!(story) {
        values.extend(fields.into_iter().filter(|(_, value)| !value.is_null()));
    }
}
