//! Using a thing.

use serde_json::{Value, json};
use townforge_runtime::{Cell, Outcome, Side, StartPlace, Walker, World};

use crate::support::{flags, overlaid, place, set, step, town, use_thing, walker, world};

/// A list of one thing, `it`, which is east of the start unless `fields` say otherwise.
fn things(fields: Value) -> Value {
    json!([overlaid(json!({ "id": "it", "cells": [[2, 1]] }), fields)])
}

fn with_thing(fields: Value) -> World {
    town(json!({ "things": things(fields) }))
}

/// The map `a`, with an `x` on each cell from which `it` can be used.
fn standpoints(world: &World) -> Vec<String> {
    let mut rows = vec![String::new(); 3];
    for (y, row) in (0..).zip(&mut rows) {
        for x in 0..5 {
            let mut start = world.manifest.start.clone();
            start.place.land = Cell::new(x, y);
            let outcome = use_thing(&mut begin(world, &start), "it");
            row.push(if outcome == Outcome::Used { 'x' } else { '.' });
        }
    }
    rows
}

fn begin<'a>(world: &'a World, start: &StartPlace) -> Walker<'a> {
    Walker::new(world, start, &Default::default()).unwrap()
}

#[test]
fn a_thing_is_used_from_its_own_cell_or_from_beside_its_footprint() {
    let world = with_thing(json!({ "cells": [[1, 1], [2, 1]] }));
    assert_eq!(standpoints(&world), [".xx..", "xxxx.", ".xx.."]);
    assert_eq!(
        use_thing(&mut walker(&world, &[]), "other"),
        Outcome::OutOfReach
    );
}

#[test]
fn a_cell_beside_it_must_be_level_or_be_stairs() {
    let heights = ["00^00", "01100", "00200"];
    let world = town(json!({ "things": things(json!({})), "heights": heights }));
    assert_eq!(standpoints(&world), ["..x..", ".xx..", "....."]);
}

#[test]
fn a_thing_is_used_across_a_counter_that_is_present() {
    let world = town(json!({
        "things": things(json!({})),
        "letters": [".....", ".o.o.", "....."],
        "counters": [
            { "at": [1, 1], "size": [1, 1] },
            { "at": [3, 1], "size": [1, 1], "when": { "flag": "open" } },
        ],
    }));
    assert_eq!(standpoints(&world), ["..x..", "x.x..", "..x.."]);
}

#[test]
fn using_is_the_players_choice() {
    let world = with_thing(json!({ "sets": ["rung"] }));
    let mut walker = walker(&world, &[]);
    assert_eq!(step(&mut walker, Side::East), Outcome::Walked);
    assert_eq!(flags(&walker), "");
    use_thing(&mut walker, "it");
    assert_eq!(flags(&walker), "rung");
}

#[test]
fn a_thing_must_be_present() {
    let world = with_thing(json!({ "when": { "flag": "fair" } }));
    let mut walker = walker(&world, &[]);
    assert_eq!(use_thing(&mut walker, "it"), Outcome::OutOfReach);
    set(&mut walker, "fair");
    assert_eq!(use_thing(&mut walker, "it"), Outcome::Used);
}

#[test]
fn without_what_it_needs_nothing_happens() {
    let world = with_thing(json!({
        "needs": { "flag": "trusted" }, "lock": "small", "gives": ["gem"], "sets": ["won"],
    }));
    let mut walker = walker(&world, &["small"]);
    let before = walker.story.clone();
    assert!(matches!(use_thing(&mut walker, "it"), Outcome::Needs(_)));
    assert_eq!(walker.story, before);
    set(&mut walker, "trusted");
    assert_eq!(use_thing(&mut walker, "it"), Outcome::Used);
}

#[test]
fn it_takes_and_gives_one_of_each_key_that_is_listed() {
    let world = with_thing(json!({ "takes": ["gem", "ore"], "gives": ["ring", "ring"] }));
    let mut walker = walker(&world, &["gem", "gem", "ore"]);
    use_thing(&mut walker, "it");
    assert_eq!(json!(walker.story.keys), json!({ "gem": 1, "ring": 2 }));
}

#[test]
fn what_it_takes_it_also_needs() {
    let world = with_thing(json!({ "takes": ["ore", "gem", "gem"] }));
    let mut walker = walker(&world, &["ore", "gem"]);
    let before = walker.story.clone();
    assert_eq!(use_thing(&mut walker, "it"), Outcome::Locked { key: "gem" });
    assert_eq!(walker.story, before);
}

#[test]
fn a_thing_that_takes_or_gives_works_once_in_each_instance() {
    for verb in ["takes", "gives"] {
        let into = |at, instance| json!({ "at": at, "to": "a", "map": "a", "instance": instance, "land": [1, 1] });
        let room = json!({
            "kind": "interior",
            "things": things(json!({ verb: ["gem"] })),
            "warps": [into([1, 0], "one"), into([1, 2], "two"), into([0, 1], "ONE")],
        });
        let world = town(room);
        let mut walker = walker(&world, &["gem", "gem", "gem"]);
        for side in [Side::North, Side::South] {
            step(&mut walker, side);
            assert_eq!(use_thing(&mut walker, "it"), Outcome::Used);
            assert_eq!(use_thing(&mut walker, "it"), Outcome::AlreadyUsed);
        }
        step(&mut walker, Side::West);
        assert_eq!(use_thing(&mut walker, "it"), Outcome::AlreadyUsed);
    }
}

fn gate(lock: &str) -> World {
    town(json!({
        "things": things(json!({ "lock": lock })),
        "changes": [{ "when": { "not": { "used": "it" } }, "letter": "o", "cells": [[2, 1]] }],
    }))
}

#[test]
fn a_lock_needs_its_key() {
    let world = gate("brass");
    let mut walker = walker(&world, &["small"]);
    assert_eq!(
        use_thing(&mut walker, "it"),
        Outcome::Locked { key: "brass" }
    );
    assert_eq!(step(&mut walker, Side::East), Outcome::Blocked);
}

#[test]
fn a_lock_opens_for_good_and_is_no_longer_solid() {
    let world = gate("brass");
    let mut walker = walker(&world, &["brass"]);
    use_thing(&mut walker, "it");
    assert_eq!(walker.story.count("brass"), 1);
    walker.story.keys.clear();
    assert_eq!(step(&mut walker, Side::East), Outcome::Walked);
    assert_eq!(use_thing(&mut walker, "it"), Outcome::Used);
}

#[test]
fn a_spent_key_loses_one() {
    let world = gate("small");
    let mut walker = walker(&world, &["small", "small"]);
    use_thing(&mut walker, "it");
    use_thing(&mut walker, "it");
    assert_eq!(walker.story.count("small"), 1);
}

#[test]
fn flags_are_set_cleared_and_toggled_every_time() {
    let world = with_thing(json!({ "sets": ["a"], "clears": ["b"], "toggles": ["c"] }));
    let mut walker = walker(&world, &[]);
    for wanted in ["a c", "a", "a c"] {
        set(&mut walker, "b");
        walker.story.flags.remove("a");
        assert_eq!(use_thing(&mut walker, "it"), Outcome::Used);
        assert_eq!(flags(&walker), wanted);
    }
}

#[test]
fn a_ferry_takes_the_walker_as_a_warp_does() {
    let warp = json!({ "at": [2, 1], "to": "b", "map": "b", "land": [3, 2] });
    let world = world(
        json!({}),
        json!({ "things": things(json!({ "takes": ["fare"], "warp": warp })) }),
        json!({ "zones": [{ "id": "z", "kind": "z", "cells": [[3, 2]], "sets": ["ashore"] }] }),
    );
    let mut walker = walker(&world, &["fare"]);
    assert!(matches!(use_thing(&mut walker, "it"), Outcome::Warped(_)));
    assert_eq!(place(&walker), "b 3,2");
    assert_eq!(flags(&walker), "ashore");
    assert_eq!(walker.story.count("fare"), 0);
}

#[test]
fn a_walker_whose_cell_becomes_blocked_is_stuck() {
    let world = town(json!({
        "things": things(json!({ "toggles": ["lever"] })),
        "changes": [{ "when": { "flag": "lever" }, "letter": "o", "cells": [[1, 1]] }],
    }));
    let mut walker = walker(&world, &[]);
    use_thing(&mut walker, "it");
    assert_eq!(step(&mut walker, Side::West), Outcome::Stuck);
    assert_eq!(use_thing(&mut walker, "it"), Outcome::Stuck);
}

#[test]
fn a_key_opens_its_terrain_while_it_is_held() {
    let lake = json!({ "letters": [".....", "o.w..", "....."] });
    let world = world(json!({ "opens": { "swim": ["water"] } }), lake, json!({}));
    assert_eq!(step(&mut walker(&world, &[]), Side::East), Outcome::Blocked);
    let mut swimmer = walker(&world, &["swim"]);
    assert_eq!(step(&mut swimmer, Side::West), Outcome::Blocked);
    assert_eq!(step(&mut swimmer, Side::East), Outcome::Walked);
    swimmer.story.keys.clear();
    assert!(swimmer.is_stuck());
}
