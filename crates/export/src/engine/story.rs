//! What belongs together in an engine, and what is there in a new game.
//!
//! A thing, or a building or prop that the story changes, is one marker. That marker is the *owner*
//! of its pictures, patches and barriers.

use std::collections::HashMap;

use runtime::{Patch, Scope, StoryState, ThingData, When};
use serde::Serialize;
use serde_json::{Map, Value, json};
use world::{EntryId, ObjectId};

use crate::shipped::ShippedMap;

/// A marker that has pictures, patches or barriers. It is known by the id of its first object.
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
        // An object whose picture depends on the story owns that picture, unless it has an owner below.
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
            } else if object.when.is_some() {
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

    /// `None` for an object of the laid-out map that has no story.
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

/// A thing is a whole entry, though each of its cells may be a part of its own.
fn without_part(entry: EntryId) -> EntryId {
    EntryId {
        part: None,
        ..entry
    }
}

/// Adds the fields of `story` that are set. The others leave their names to the user's `properties`.
pub(crate) fn add_story_values(values: &mut Map<String, Value>, story: impl Serialize) {
    if let Value::Object(fields) = json!(story) {
        values.extend(fields.into_iter().filter(|(_, value)| !value.is_null()));
    }
}
