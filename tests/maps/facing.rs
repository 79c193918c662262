//! A prop's `facing`, and doors that turn to fit their doorways.

use serde_json::{Value, json};

use crate::support::json::{letters, list};
use crate::support::kits::{KIT_LAWN, pixel_block, with_kit};
use crate::support::redraw::ship_and_redraw;
use crate::support::sandbox::Sandbox;

/// It has doorways one and two cells wide in a wall with a face, between wall tops, and in a wall that runs
/// from north to south.
const ROOMS: &str = "wall = 'masonry'\narrival = [1, 4]\nplan = '''
#.........#..#
#CdCCddCCC#..#
#AdAAddAAA#..#
#.........d..#
#.........#..#
#.........d..#
#.........d..#
##d##dd####..#
#.........#..#
'''\n";

fn rooms(props: &str) -> Sandbox {
    Sandbox::new(&[
        (
            "forge.toml",
            "start = 'a'\nexports = ['tiled', 'godot']\n[flags]\nf = 'game'",
        ),
        ("interiors/a.toml", &format!("{ROOMS}props = [{props}]")),
    ])
}

fn lawn(prop: &str) -> Sandbox {
    Sandbox::town(&format!("{KIT_LAWN}props = [{{ at = [2, 3], {prop} }}]"))
}

#[test]
fn a_facing_draws_and_blocks_as_the_prop_named_after_that_side() {
    for (kind, side, named) in [
        ("chair", "north", "chair-north"),
        ("chair", "south", "chair"),
        ("cow", "west", "cow"),
        ("cow", "south", "cow-south"),
        ("Cow-East", "north", "cow-north"),
        ("iron-gate", "east", "iron-gate-east"),
    ] {
        let turned = lawn(&format!("kind = '{kind}', facing = '{side}'"));
        let named = lawn(&format!("kind = '{named}'"));
        assert!(
            ship_and_redraw(&turned, "a") == ship_and_redraw(&named, "a"),
            "{kind} {side}"
        );
        let (turned, named) = (turned.shipped("a"), named.shipped("a"));
        assert_eq!(turned["letters"], named["letters"]);
        assert_eq!(turned["objects"][0]["facing"], side);
        assert_eq!(named["objects"][0]["facing"], Value::Null);
    }
}

#[test]
fn solid_cells_turn_and_are_mirrored_in_a_kit_and_in_its_ejected_copy() {
    let picture = format!("key = {{ a = 'red.1' }}\n{}", pixel_block("a", 4, 4));
    let kit = format!(
        "extends = 'village'\n[props.p]\nsolid = ['XXX', 'X..']\n{picture}\
         [props.p-east]\nfrom = 'props.p'\n[props.p-north]\nfrom = 'props.p'"
    );
    let town = format!(
        "size = [14, 4]\narrival = [0, 3]\nprops = [{}]",
        [(0, "south"), (4, "east"), (7, "north"), (11, "west")]
            .map(|(x, side)| format!("{{ kind = 'p', at = [{x}, 0], facing = '{side}' }}"))
            .join(", ")
    );
    let wanted = [
        "ooo.o....o..o.",
        "o...o..ooo..o.",
        "....oo.....oo.",
        "..............",
    ];
    let project = with_kit(&kit, &town);
    assert_eq!(letters(&project.shipped("a")), wanted);
    project.ok("kit --eject copy");
    project.edit("forge.toml", "mine", "copy");
    assert_eq!(letters(&project.shipped("a")), wanted);
}

#[test]
fn a_door_turns_to_fit_its_doorway_unless_that_would_move_its_collision() {
    for (kind, at, facing, size) in [
        ("narrow-door", [2, 2], json!("south"), [1, 1]),
        ("gate", [5, 2], json!("south"), [2, 1]),
        ("narrow-gate", [2, 7], json!("north"), [1, 1]),
        ("dungeon-door", [5, 7], json!("north"), [2, 1]),
        ("narrow-gate", [10, 3], json!("east"), [1, 1]),
        ("gate", [10, 5], Value::Null, [2, 1]),
        ("narrow-gate", [4, 4], Value::Null, [1, 1]),
        ("barrel", [10, 3], Value::Null, [1, 1]),
    ] {
        let map = rooms(&format!("{{ kind = '{kind}', at = {at:?} }}")).shipped("a");
        assert_eq!(map["objects"][0]["facing"], facing, "{kind} at {at:?}");
        assert_eq!(map["objects"][0]["size"], json!(size), "{kind} at {at:?}");
    }
}

#[test]
fn a_gate_in_a_side_wall_blocks_both_rows_and_lies_behind_a_walker_on_either() {
    let project = rooms("{ kind = 'gate', at = [10, 5], facing = 'west', open = 'f' }");
    let map = project.shipped("a");
    assert_eq!(map["changes"][0]["cells"], json!([[10, 5], [10, 6]]));
    assert_eq!(map["changes"][0]["when"], json!({ "not": { "flag": "f" } }));
    let bases: Vec<&Value> = list(&map["objects"])
        .iter()
        .map(|object| &object["base"])
        .collect();
    assert_eq!(bases, [5, 5]);
}

#[test]
fn the_exports_have_the_facing_of_a_prop_with_no_id() {
    let count_in_exports = |prop: &str| {
        let project = rooms(prop);
        project.ok("ship");
        ["out/tiled", "out/godot"].map(|folder| {
            let files = project.files(folder).into_values();
            let texts = files.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            texts
                .filter(|text| text.contains("facing") && text.contains("\"west\""))
                .count()
        })
    };
    let plain = count_in_exports("{ kind = 'chest', at = [4, 4] }");
    let turned = count_in_exports("{ kind = 'chest', at = [4, 4], facing = 'west' }");
    assert!(
        turned[0] > plain[0] && turned[1] > plain[1],
        "{plain:?} {turned:?}"
    );
}

#[test]
fn a_switch_ships_as_a_zone_and_is_no_thing() {
    let project = rooms("{ kind = 'switch', id = 's', at = [[4, 5], [3, 4]], sets = 'f' }");
    project.edit("forge.toml", "'game'", "false");
    let map = project.shipped("a");
    let zone = json!({ "id": "s", "kind": "switch", "cells": [[3, 4], [4, 5]], "sets": ["f"] });
    assert_eq!(map["zones"], json!([zone]));
    assert_eq!(map["things"], Value::Null);
}
