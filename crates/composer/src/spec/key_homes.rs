//! Where each key of the story may stand in a map's spec.

use reader::KeyHomes;

const OF_THINGS: &str = "only a prop or an entity has `takes`, `gives` and `toggles`";
const OF_FLAGS: &str = "a prop, entity, door, warp or zone has `sets` and `clears`";

/// The help for a key of the story that stands on something else.
pub const STORY_KEY_HOMES: &KeyHomes = &[
    (
        "when",
        "a building, prop, entity, warp, zone, area or group has a `when`, and an edge has `needs`",
    ),
    (
        "needs",
        "a prop, entity, door, warp or edge has `needs`; what comes and goes has a `when`",
    ),
    (
        "lock",
        "a prop, entity, door or warp has a `lock`, and an edge has `needs`",
    ),
    ("takes", OF_THINGS),
    ("gives", OF_THINGS),
    ("toggles", OF_THINGS),
    ("sets", OF_FLAGS),
    ("clears", OF_FLAGS),
];
