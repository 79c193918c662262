//! Traces of play.

use serde_json::json;
use townforge_runtime::{Explorer, Playthrough, Trace, TraceOutcome, World};

use crate::support::world;

/// A chest gives the key to a gate, which meets the goal.
fn dungeon() -> World {
    let things = json!([
        { "id": "chest", "cells": [[1, 0]], "gives": ["small"] },
        { "id": "gate", "cells": [[2, 1]], "lock": "small", "sets": ["won"] },
    ]);
    let manifest = json!({ "goal": { "flag": "won" }, "flags": { "won": false, "rain": "game" } });
    world(manifest, json!({ "things": things }), json!({}))
}

#[test]
fn a_trace_has_each_input_with_its_outcome_and_the_state_after_it() {
    let steps = json!([{ "use": "gate" }, { "use": "chest" }, { "step": "east" }]);
    let play: Playthrough = serde_json::from_value(json!({ "steps": steps })).unwrap();
    let trace = Trace::of(&dungeon(), &play).unwrap();
    let json = json!(trace);
    assert_eq!(json["state"]["cell"], json!([1, 1]));
    assert_eq!(
        json["steps"][0]["outcome"],
        json!({ "kind": "locked", "key": "small" })
    );
    assert_eq!(
        json["steps"][2],
        json!({
            "input": { "step": "east" },
            "outcome": { "kind": "walked" },
            "state": {
                "map": "a", "cell": [2, 1], "height": "0", "instance": null, "origin": null,
                "is_stuck": false, "has_met_goal": false,
                "story": {
                    "flags": [], "keys": { "small": 1 }, "picked_up": [],
                    "used": [[{ "map": "a", "instance": null }, "chest"]], "unlocked": [],
                },
            },
        })
    );
    assert_eq!(serde_json::from_value::<Trace>(json).unwrap(), trace);

    let from_no_entry = Playthrough {
        entry: Some(0),
        ..play
    };
    assert_eq!(Trace::of(&dungeon(), &from_no_entry), None);
}

#[test]
fn an_explorer_tries_everything_even_with_the_poorest_dice() {
    let world = dungeon();
    let trace = Explorer::new(&world, || 0)
        .trace(&world.manifest.start, 500)
        .unwrap();
    assert_eq!(trace.steps.len(), 500);
    assert!(trace.steps[499].state.has_met_goal);
    for wanted in [
        TraceOutcome::Blocked,
        TraceOutcome::OutOfReach,
        TraceOutcome::AlreadyUsed,
    ] {
        assert!(trace.steps.iter().any(|step| step.outcome == wanted));
    }
}
