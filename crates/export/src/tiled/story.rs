//! The Tiled objects for patches and for the collision shapes, or *barriers*, that the story changes.
//! Their properties `when` and `owner` give the condition under which each is there, and the thing,
//! building or prop that it belongs to.

use std::collections::HashMap;

use runtime::{MapData, When};
use serde_json::{Map, Value, json};

use super::model::{Content, TiledMap, TiledObject};
use super::properties::{TiledProperty, tiled_properties};
use super::tilesets::barrier_values;
use crate::engine::{EngineCollision, EngineStory, Owner, add_story_values};

/// `values`, which is a JSON object, with the field `when` if there is one.
pub(super) fn with_when(values: Value, when: &When) -> Value {
    let mut values = match values {
        Value::Object(values) => values,
        _ => Map::new(),
    };
    if when.is_some() {
        add_story_values(&mut values, json!({ "when": when }));
    }
    Value::Object(values)
}

/// A tile object for each cell of each patch, in drawing order.
pub(super) fn patch_objects(map: &MapData, story: &EngineStory) -> Vec<TiledObject<'static>> {
    let mut objects = Vec::new();
    for patch in &map.patches {
        let properties = tiled_properties(json!({ "when": patch.when }), &None);
        let is_visible = story.holds_in_new_game(&patch.when);
        for cell in &patch.cells {
            objects.push(TiledObject {
                kind: "patch",
                is_visible,
                owner: story.owner_of_patch(patch),
                ..TiledObject::of_tile(cell.at, cell.tile, map.tile, properties.clone())
            });
        }
    }
    objects
}

pub(super) fn barrier_objects(
    collision: &EngineCollision,
    story: &EngineStory,
) -> Vec<TiledObject<'static>> {
    let mut objects = Vec::new();
    for changing in &collision.changing {
        let values = with_when(barrier_values(changing.barrier), &changing.when);
        let properties = tiled_properties(values, &None);
        for &shape in &changing.shapes {
            objects.push(TiledObject {
                kind: "barrier",
                is_visible: story.holds_in_new_game(&changing.when),
                owner: changing.owner,
                ..TiledObject::new(shape, properties.clone())
            });
        }
    }
    objects
}

/// Gives each picture, patch and barrier that has an [`Owner`] the property `owner`, which refers to
/// the owner's object in the layer `markers`. That layer must be the last.
pub(super) fn refer_to_owners(map: &mut TiledMap) {
    let Some((last, others)) = map.layers.split_last_mut() else {
        return;
    };
    let mut ids: HashMap<Owner, usize> = HashMap::new();
    if let Content::Objects(markers) = &last.content {
        for (id, marker) in (last.first_object_id..).zip(markers) {
            if let Some(owner) = marker.owner {
                ids.insert(owner, id);
            }
        }
    }
    for layer in others {
        let Content::Objects(objects) = &mut layer.content else {
            continue;
        };
        for object in objects {
            if let Some(id) = object.owner.and_then(|owner| ids.get(&owner)) {
                let owner = TiledProperty {
                    name: "owner".to_owned(),
                    value_type: "object",
                    value: json!(id),
                };
                object.properties = object.properties.iter().cloned().chain([owner]).collect();
            }
        }
    }
}
