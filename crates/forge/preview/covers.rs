//! The covers of cutaways, on or off.

use std::collections::HashSet;
use std::sync::Arc;

use atlas::{Scene, SceneObject, Stamp};
use runtime::Cell;
use world::{Map, ObjectId, Room};

fn room_under<'a>(object: &SceneObject, map: &'a Map) -> Option<&'a Room> {
    map.room_under(ObjectId::from(object.object))
}

pub(super) fn take_off(scene: &mut Scene, map: &Map) {
    scene
        .objects
        .retain(|object| room_under(object, map).is_none());
}

/// A preview's light falls on all that is drawn, so a lamp in a room would shine on the roof above it.
pub(super) fn hide_lights_under(scene: &mut Scene, map: &Map) {
    let mut hidden: HashSet<Cell> = HashSet::new();
    for object in &scene.objects {
        if let Some(room) = room_under(object, map) {
            // Sconces hang on the row behind the floor.
            hidden.extend(room.cells.cells().flat_map(|cell| [cell, cell.by(0, -1)]));
        }
    }
    if hidden.is_empty() {
        return;
    }
    scene.lights.retain(|light| !hidden.contains(&light.at));
    for object in &mut scene.objects {
        if hidden.contains(&object.origin) && !object.stamp.lit.is_empty() {
            object.stamp = Arc::new(Stamp {
                cells: object.stamp.cells.clone(),
                lit: Vec::new(),
            });
        }
    }
}
