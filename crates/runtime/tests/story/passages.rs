//! What the story does at warps, edges and zones.

use serde_json::{Value, json};
use townforge_runtime::{Action, Input, Outcome, Side, Walker, World};

use crate::support::{flags, overlaid, place, set, step, town, walker, world};

/// A warp east of the start, which leads back to the start unless `fields` say otherwise.
fn warp(fields: Value) -> Value {
    overlaid(
        json!({ "at": [2, 1], "to": "a", "map": "a", "land": [1, 1] }),
        fields,
    )
}

fn with_warp(fields: Value) -> World {
    town(json!({ "warps": [warp(fields)] }))
}

fn zone(cell: [i32; 2], fields: Value) -> Value {
    overlaid(json!({ "id": "z", "kind": "z", "cells": [cell] }), fields)
}

#[test]
fn a_warp_has_needs_and_a_lock_and_costs_nothing_while_it_is_shut() {
    let world = with_warp(json!({ "needs": { "flag": "fair" }, "lock": "small", "sets": ["in"] }));
    let outcome = step(&mut walker(&world, &[]), Side::East);
    assert_eq!(outcome, Outcome::Locked { key: "small" });

    let mut walker = walker(&world, &["small"]);
    let before = walker.story.clone();
    assert!(matches!(step(&mut walker, Side::East), Outcome::Needs(_)));
    assert_eq!(walker.story, before);
    set(&mut walker, "fair");
    assert!(matches!(step(&mut walker, Side::East), Outcome::Warped(_)));
}

#[test]
fn a_warps_effects_happen_on_passing() {
    let world = with_warp(json!({ "sets": ["in"], "clears": ["out"] }));
    let mut walker = walker(&world, &[]);
    set(&mut walker, "out");
    step(&mut walker, Side::East);
    assert_eq!(flags(&walker), "in");
}

#[test]
fn a_warp_uses_up_a_spent_key_the_first_time_only() {
    let locked = |at, id| warp(json!({ "at": at, "lock": "small", "lock_id": id }));
    let warps = [locked([2, 1], 0), locked([1, 0], 0), locked([1, 2], 1)];
    let world = town(json!({ "warps": warps }));
    let mut walker = walker(&world, &["small"]);
    for side in [Side::East, Side::East, Side::North] {
        assert!(matches!(step(&mut walker, side), Outcome::Warped(_)));
        assert_eq!(walker.story.count("small"), 0);
    }
    assert_eq!(
        step(&mut walker, Side::South),
        Outcome::Locked { key: "small" }
    );
}

#[test]
fn a_warp_that_appears_underfoot_does_nothing_until_it_is_stepped_on() {
    let world = town(json!({
        "warps": [warp(json!({ "when": { "flag": "fire" } }))],
        "zones": [zone([2, 1], json!({ "sets": ["fire"] }))],
    }));
    let mut walker = walker(&world, &[]);
    assert_eq!(step(&mut walker, Side::East), Outcome::Walked);
    assert_eq!(step(&mut walker, Side::East), Outcome::Walked);
    assert!(matches!(step(&mut walker, Side::West), Outcome::Warped(_)));
}

#[test]
fn an_edge_has_needs_both_ways() {
    let edge = |side, map| json!({ "edges": [{ "side": side, "map": map, "offset": 0, "needs": { "flag": "pass" } }] });
    let start = json!({ "start": { "map": "a", "land": [4, 1] } });
    let world = world(start, edge("east", "b"), edge("west", "a"));
    let mut walker = walker(&world, &[]);
    for (side, wanted) in [(Side::East, "b 0,1"), (Side::West, "a 4,1")] {
        walker.story.flags.clear();
        assert!(matches!(step(&mut walker, side), Outcome::Needs(_)));
        set(&mut walker, "pass");
        step(&mut walker, side);
        assert_eq!(place(&walker), wanted);
    }
}

#[test]
fn a_zone_acts_each_time_that_it_is_come_to_and_at_the_start() {
    let world = town(json!({ "zones": [
        zone([1, 1], json!({ "sets": ["home"] })),
        zone([2, 1], json!({ "clears": ["home"] })),
    ]}));
    let mut walker = walker(&world, &[]);
    for _ in 0..2 {
        assert_eq!(flags(&walker), "home");
        step(&mut walker, Side::East);
        assert_eq!(flags(&walker), "");
        step(&mut walker, Side::West);
    }
}

#[test]
fn all_whens_of_zones_are_read_first_and_they_then_act_in_order() {
    let world = town(json!({ "zones": [
        zone([1, 1], json!({ "sets": ["a", "b"], "clears": ["c"] })),
        zone([1, 1], json!({ "when": { "flag": "a" }, "sets": ["too-soon"] })),
        zone([1, 1], json!({ "when": { "not": { "flag": "a" } }, "sets": ["c"], "clears": ["b"] })),
    ]}));
    assert_eq!(flags(&walker(&world, &[])), "a c");
}

#[test]
fn a_key_is_picked_up_once_and_before_the_zones_of_its_cell_act() {
    let rich = zone(
        [2, 1],
        json!({ "when": { "at_least": ["coin", 1] }, "sets": ["rich"] }),
    );
    let keys = json!({ "keys": { "coin": { "map": "a", "land": [2, 1] } } });
    let world = world(keys, json!({ "zones": [rich] }), json!({}));
    let mut walker = walker(&world, &[]);
    step(&mut walker, Side::East);
    assert_eq!(flags(&walker), "rich");
    step(&mut walker, Side::West);
    step(&mut walker, Side::East);
    assert_eq!(walker.story.count("coin"), 1);
}

/// East of the start is a warp to `b`, where a snowman stands on the landing in winter. North of it
/// is an external.
fn snowy_world() -> World {
    let warps = [
        warp(json!({ "map": "b" })),
        json!({ "at": [1, 0], "to": "x" }),
    ];
    world(
        json!({ "flags": { "winter": "game", "won": false } }),
        json!({ "warps": warps }),
        json!({
            "changes": [{ "when": { "flag": "winter" }, "letter": "o", "cells": [[1, 1]] }],
            "zones": [zone([1, 1], json!({ "sets": ["won"] }))],
        }),
    )
}

fn step_as_game_sets(flag: &str, side: Side) -> Input {
    Input {
        game: [(flag.into(), true)].into(),
        ..Input::new(Action::Step(side))
    }
}

#[test]
fn a_game_flag_starts_either_way() {
    let world = snowy_world();
    for (value, wanted) in [(true, "winter"), (false, "")] {
        let game = [("winter".into(), value)].into();
        let walker = Walker::new(&world, &world.manifest.start, &game).unwrap();
        assert_eq!(flags(&walker), wanted);
    }
}

#[test]
fn a_game_flag_changes_only_in_a_warp_and_just_before_landing() {
    let world = snowy_world();
    let mut walker = walker(&world, &[]);
    walker.act(&step_as_game_sets("winter", Side::West));
    walker.act(&step_as_game_sets("winter", Side::East));
    assert_eq!(flags(&walker), "");
    walker.act(&step_as_game_sets("winter", Side::East));
    assert!(walker.is_stuck());
    // Nothing happens on a blocked landing.
    assert_eq!(flags(&walker), "winter");
}

#[test]
fn an_external_puts_the_walker_back_and_lets_only_game_flags_change() {
    let world = snowy_world();
    let mut walker = walker(&world, &[]);
    for flag in ["won", "winter"] {
        let outcome = walker.act(&step_as_game_sets(flag, Side::North));
        assert!(matches!(outcome, Outcome::External(_)));
    }
    assert_eq!(place(&walker), "a 1,1");
    assert_eq!(flags(&walker), "winter");
}
