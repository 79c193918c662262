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

/// An owner goes by the first of its objects in the laid-out map.
pub(crate) type Owner = ObjectId;

pub(crate) struct EngineStory<'a> {
    map: &'a ShippedMap<'a>,
    new_game: StoryState,
    things: HashMap<EntryId, &'a ThingData>,
    owners: HashMap<ObjectId, Owner>,
}

impl<'a> EngineStory<'a> {
    pub(crate) fn new(map: &'a ShippedMap<'a>) -> Self {
        let entries = map.laid_out.story.things.iter().map(|thing| thing.entry);
        let things: HashMap<_, _> = entries.zip(&map.data.things).collect();
        let mut owners = HashMap::new();
        for (drawn, data) in map.drawn.iter().zip(&map.data.objects) {
            if data.when.is_some() {
                owners.insert(*drawn, *drawn);
            }
        }
        let mut first_of_thing = HashMap::new();
        for (id, object) in map.laid_out.objects.iter_enumerated() {
            if things.contains_key(&whole(object.entry)) {
                let first = first_of_thing.entry(whole(object.entry)).or_insert(id);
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

    pub(crate) fn is_there_at_first(&self, when: &When) -> bool {
        when.is_none() || self.new_game.view(Scope::default()).allows(when)
    }

    pub(crate) fn thing(&self, entry: EntryId) -> Option<&'a ThingData> {
        self.things.get(&whole(entry)).copied()
    }

    /// `None` for an object of the laid-out map that has no story.
    pub(crate) fn owner_of(&self, object: ObjectId) -> Option<Owner> {
        self.owners.get(&object).copied()
    }

    /// The same for an index into the shipped `objects`.
    pub(crate) fn owner_of_picture(&self, index: usize) -> Option<Owner> {
        self.owner_of(self.map.drawn[index])
    }

    pub(crate) fn owner_of_patch(&self, patch: &Patch) -> Option<Owner> {
        self.owner_of_picture(patch.object?)
    }
}

/// A thing is a whole entry, though each of its cells may be a part of its own.
fn whole(entry: EntryId) -> EntryId {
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
