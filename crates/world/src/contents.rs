//! Hashing all of a map that can reach the output, for the cache.
//!
//! Spans and entry ids are left out, so that an edit which moves only text changes nothing. Every
//! struct is taken apart in full, so that a new field does not compile until it is hashed or explicitly
//! ignored.

use std::hash::{Hash, Hasher};

use runtime::{Collision, Properties};

use crate::changes::{Change, changes};
use crate::floor::Floor;
use crate::map::Map;
use crate::markers::{Entity, Spot, Zone};
use crate::object::Object;
use crate::story::{MapStory, Thing};
use crate::warp::{Warp, WarpKind};

/// Hashes what a map ships, except its art and the targets of its links.
pub fn hash_contents(map: &Map, state: &mut impl Hasher) {
    let Map {
        name,
        kind,
        objects,
        floors,
        collision,
        warps,
        spots,
        entities,
        zones,
        story,
        properties,
        // These ship only through the collision, the art or the resolved links.
        terrain: _,
        roads: _,
        edges: _,
        instances: _,
        policy: _,
        source: _,
    } = map;
    (name, kind).hash(state);
    hash_collision(collision, state);
    hash_story(map, story, state);
    hash_properties(properties, state);

    // The lengths are hashed so that the boundaries between the lists are unambiguous.
    [
        objects.len(),
        warps.len(),
        spots.len(),
        entities.len(),
        zones.len(),
    ]
    .hash(state);
    for object in objects {
        hash_object(object, state);
    }
    for room in floors.iter().filter_map(Floor::room) {
        (room.cover, room.inside()).hash(state);
    }
    for warp in warps {
        hash_warp(warp, state);
    }
    for (name, spot) in spots.iter() {
        let Spot {
            cell,
            is_written: _,
            warp: _,
            entry: _,
        } = spot;
        (name, cell).hash(state);
    }
    for entity in entities {
        let Entity {
            id,
            kind,
            at,
            facing,
            solid,
            when,
            properties,
            entry: _,
        } = entity;
        (id, kind, at, facing, solid, when).hash(state);
        hash_properties(properties, state);
    }
    for zone in zones {
        let Zone {
            id,
            kind,
            cells,
            when,
            flags,
            properties,
            entry: _,
        } = zone;
        (id, kind, cells, when, flags).hash(state);
        hash_properties(properties, state);
    }
}

fn hash_story(map: &Map, story: &MapStory, state: &mut impl Hasher) {
    let MapStory {
        things,
        // These ship only through the changes, or the resolved links.
        ground: _,
        edge_needs: _,
        written_whens: _,
    } = story;
    let changes = changes(map);
    (things.len(), changes.len()).hash(state);
    for Thing {
        id,
        cells,
        rules,
        warp,
        entry: _,
    } in things
    {
        (id, cells, rules, warp).hash(state);
    }
    for Change {
        when,
        letter,
        height,
        cells,
        object,
        entry: _,
    } in changes
    {
        (when, letter, height, cells, object).hash(state);
    }
}

fn hash_collision(collision: &Collision, state: &mut impl Hasher) {
    let Collision {
        letters,
        legend,
        heights,
    } = collision;
    (letters, legend, heights).hash(state);
}

fn hash_object(object: &Object, state: &mut impl Hasher) {
    let Object {
        role,
        kind,
        id,
        footprint,
        height,
        when,
        opens_with,
        open_while,
        facing,
        is_counter,
        properties,
        // These matter only to the collision and to the gate.
        open_rows: _,
        letter: _,
        solid: _,
        doors: _,
        part_of: _,
        stands_on: _,
        entry: _,
    } = object;
    (role, kind, id, footprint, height, is_counter).hash(state);
    (when, opens_with, open_while, facing).hash(state);
    hash_properties(properties, state);
}

fn hash_warp(warp: &Warp, state: &mut impl Hasher) {
    let Warp {
        kind,
        cells,
        to,
        facing,
        hours,
        one_way,
        when,
        needs,
        flags,
        properties,
        // The lock ships only as its resolved key, which is in the `ResolvedMap`.
        lock: _,
        entry: _,
    } = warp;
    let door_style = match kind {
        WarpKind::Door { style, charred, .. } => Some((style, charred)),
        _ => None,
    };
    (door_style, cells, &to.text, facing, hours, one_way).hash(state);
    (when, needs, flags).hash(state);
    hash_properties(properties, state);
}

/// Hashes the properties as text, since the `Hash` of a JSON table ignores the order of its keys, while
/// the output keeps that order.
fn hash_properties(properties: &Properties, state: &mut impl Hasher) {
    properties
        .as_ref()
        .map(|table| format!("{table:?}"))
        .hash(state);
}
