//! The `runtime` crate on what forge ships, as a Rust game would use it.

use std::collections::{BTreeSet, HashSet};

use runtime::{Action, Cell, Input, Manifest, MapData, Outcome, Side, Walker, WarpTarget, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::files::{checkout, files};
use crate::support::sandbox::Sandbox;

fn load(project: &Sandbox) -> World {
    project.ok("ship");
    World::load(&project.path("out")).unwrap()
}

fn at_noon(direction: Side) -> Input {
    Input::new(Action::Step(direction))
}

fn assert_nothing_is_lost<T: DeserializeOwned + Serialize>(path: &str, json: &[u8]) {
    let typed: T = serde_json::from_slice(json).unwrap();
    let untyped: Value = serde_json::from_slice(json).unwrap();
    assert!(serde_json::to_value(typed).unwrap() == untyped, "{path}");
}

#[test]
fn the_types_hold_every_field_of_the_sample() {
    let mut map_count = 0;
    for (path, bytes) in files(&checkout(""), "out") {
        if path == "out/manifest.json" {
            assert_nothing_is_lost::<Manifest>(&path, &bytes);
        } else if path.ends_with(".json") {
            assert_nothing_is_lost::<MapData>(&path, &bytes);
            map_count += 1;
        }
    }
    assert!(map_count > 10);
}

/// Every step that a walker could try: each direction, and in a lift each floor.
fn all_inputs(walker: &Walker) -> Vec<Input> {
    let mut inputs = Vec::new();
    for direction in Side::ALL {
        inputs.push(at_noon(direction));
        if let Outcome::NeedsFloor(floors) = walker.clone().act(&at_noon(direction)) {
            for floor in 0..floors.len() {
                inputs.push(Input {
                    floor: Some(floor),
                    ..at_noon(direction)
                });
            }
        }
    }
    inputs
}

#[test]
fn a_walker_comes_to_every_open_map_of_the_sample() {
    let world = World::load(&checkout("out")).unwrap();
    let mut first = Walker::at_start(&world).unwrap();
    // This sends the guard away from the vault.
    first.story.set_flag(&"trusted".into(), true);
    let mut pending = vec![first];
    let mut seen = HashSet::new();
    let mut visited = BTreeSet::new();
    let mut locks_met = BTreeSet::new();
    while let Some(walker) = pending.pop() {
        let name = &walker.map().data.name;
        let origin = walker
            .visit()
            .origin
            .map(|origin| (&origin.map.data.name, origin.position));
        let instance = walker.visit().instance.clone();
        if !seen.insert((
            name,
            walker.position(),
            instance,
            origin,
            walker.story.clone(),
        )) {
            continue;
        }
        visited.insert(name.clone());
        for input in all_inputs(&walker) {
            let mut next = walker.clone();
            match next.act(&input) {
                Outcome::Walked | Outcome::Warped(_) => pending.push(next),
                Outcome::Locked { key } => {
                    locks_met.insert(key);
                }
                _ => {}
            }
        }
    }
    // Only things give the keys to these, and this walker uses none.
    let mut open: BTreeSet<_> = world.manifest.maps.iter().cloned().collect();
    open.retain(|name| {
        !matches!(
            &**name,
            "keep" | "sea-cave" | "cavern" | "dungeon" | "highfell"
        )
    });
    assert_eq!(visited, open);
    assert_eq!(locks_met, BTreeSet::from(["cellar", "lantern"]));
}

#[test]
fn the_route_takes_a_walker_to_the_goal_of_the_sample() {
    let run = Sandbox::sample().ok("route --message-format json");
    let play: runtime::Playthrough =
        serde_json::from_value(run.records()[0]["play"].clone()).unwrap();
    let world = World::load(&checkout("out")).unwrap();
    let mut walker = Walker::at_start(&world).unwrap();
    for input in &play.steps {
        assert!(!walker.has_met_goal());
        let outcome = walker.act(input);
        let has_acted = matches!(
            outcome,
            Outcome::Walked | Outcome::Warped(_) | Outcome::Used
        );
        assert!(has_acted, "{input:?} gives {outcome:?}");
    }
    assert!(walker.has_met_goal());
}

#[test]
fn stairs_keep_the_instance_and_leave_goes_back_to_the_door() {
    let room = |stair: &str| {
        format!("instances = ['mine']\nplan = '''\n#CC#\n#{stair}A#\n#..#\n#D##\n'''\n")
    };
    let project = Sandbox::new(&[
        ("forge.toml", ""),
        (
            "towns/a.toml",
            "size = [3, 3]\narrival = [1, 2]\nwarps = [{ at = [1, 1], to = 'house:mine' }]",
        ),
        ("interiors/house.toml", &(room("U") + "up = 'attic'")),
        ("interiors/attic.toml", &(room("u") + "down = 'house'")),
    ]);
    let world = load(&project);
    let mut walker = Walker::at_start(&world).unwrap();
    assert!(matches!(
        walker.act(&at_noon(Side::North)),
        Outcome::Warped(_)
    ));

    let Outcome::Warped(stair) = walker.act(&at_noon(Side::North)) else {
        panic!("the stair is north of the arrival");
    };
    assert!(matches!(stair.target, WarpTarget::Floor(_)));
    assert_eq!(&*walker.map().data.name, "attic");
    assert_eq!(walker.visit().instance.as_deref(), Some("mine"));
    assert_eq!(walker.act(&at_noon(Side::West)), Outcome::Blocked);

    walker.act(&at_noon(Side::South));
    assert_eq!(&*walker.map().data.name, "a");
    assert_eq!(walker.position().cell, Cell::new(1, 2));
    assert_eq!(walker.visit().instance, None);
}

#[test]
fn hours_run_past_midnight_and_an_external_is_the_games() {
    let town =
        "size = [2, 1]\narrival = [0, 0]\nwarps = [{ at = [1, 0], to = 'x', hours = [22, 2] }]";
    let world = load(&Sandbox::town(town));
    let mut walker = Walker::at_start(&world).unwrap();
    for hour in 0..24 {
        let outcome = walker.act(&Input {
            hour: Some(hour),
            ..at_noon(Side::East)
        });
        if [22, 23, 0, 1].contains(&hour) {
            assert!(
                matches!(outcome, Outcome::External(warp) if &*warp.to == "x"),
                "{hour}"
            );
        } else {
            assert!(matches!(outcome, Outcome::Closed(_)), "{hour}");
        }
    }
}

#[test]
fn a_damaged_map_is_an_error_that_names_it() {
    let damages = [
        ("\"..\"", "\".\"", "does not have the map's size"),
        ("\"..\"", "\".?\"", "unknown letter '?'"),
        ("\"warps\": [", "\"warps\": {", "invalid type"),
    ];
    for (sound, damaged, reason) in damages {
        let project = Sandbox::town("size = [2, 1]\narrival = [0, 0]");
        project.ok("ship");
        project.edit("out/maps/a.json", sound, damaged);
        let error = World::load(&project.path("out")).unwrap_err();
        assert_eq!(error.path, "maps/a.json");
        assert!(error.reason.contains(reason), "{error}");
    }
}
