//! Help for a TOML key of the story, such as `when` or `lock`, that is written in a table which does
//! not take it.

use reader::MisplacedKeys;

const OF_THINGS: &str = "only a prop or an entity has `takes`, `gives` and `toggles`";
const OF_FLAGS: &str = "a prop, entity, door, warp or zone has `sets` and `clears`";

/// Each TOML key of the story, with the help text that says which tables take it.
pub const MISPLACED_STORY_KEYS: &MisplacedKeys = &[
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
    (
        "open",
        "only a prop has `open`; a door or a warp has `needs`",
    ),
    ("takes", OF_THINGS),
    ("gives", OF_THINGS),
    ("toggles", OF_THINGS),
    ("sets", OF_FLAGS),
    ("clears", OF_FLAGS),
];
