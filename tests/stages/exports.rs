//! The story in the export for Tiled, as far as it can be told without an engine.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::json::{Cell, cell, find_by, letters, list, number, text};
use crate::support::people::Standing;
use crate::support::picture::Picture;
use crate::support::redraw::redraw_with;
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

const TILE: i32 = 16;
const SIDES: [(&str, Cell); 4] = [
    ("north", (0, -1)),
    ("east", (1, 0)),
    ("south", (0, 1)),
    ("west", (-1, 0)),
];

/// The `data` or the `objects` of a layer. Empty if the map has no such layer.
fn layer<'a>(tmj: &'a Value, name: &str) -> &'a [Value] {
    match list(&tmj["layers"])
        .iter()
        .find(|layer| layer["name"] == name)
    {
        Some(layer) => list(layer.get("data").unwrap_or(&layer["objects"])),
        None => &[],
    }
}

/// Null if an object or a tile does not have it.
fn property(object: &Value, name: &str) -> Value {
    let mut properties = object["properties"].as_array().into_iter().flatten();
    let found = properties.find(|property| property["name"] == name);
    found.map_or(Value::Null, |property| property["value"].clone())
}

fn when(object: &Value) -> Value {
    let tree = property(object, "when");
    tree.as_str()
        .map_or(Value::Null, |tree| serde_json::from_str(tree).unwrap())
}

/// A map as its Tiled export has it in a stage.
pub(super) fn redraw_tiled(
    project: &Sandbox,
    name: &str,
    stage: &Stage,
    atlas: &Picture,
) -> Picture {
    let mut map = project.json(&format!("out/maps/{name}.json"));
    let tmj = project.json(&format!("out/tiled/{name}.tmj"));
    let new_game = Stage::new_game(&project.json("out/manifest.json"));
    let mut objects = Vec::new();
    let mut people = Vec::new();
    // Each is given a row of its own, so that they are drawn in the order in which they are listed.
    for (row, tile) in (0..).zip([layer(&tmj, "patches"), layer(&tmj, "objects")].concat()) {
        assert_eq!(tile["visible"], new_game.allows(&when(&tile)));
        if !stage.allows(&when(&tile)) {
            continue;
        }
        let (left, bottom, gid) = (number(&tile["x"]), number(&tile["y"]), number(&tile["gid"]));
        if property(&tile, "look").is_null() {
            let cell = [left / TILE, bottom / TILE - 1, gid - 1];
            objects.push(json!({ "base": row, "cells": [cell] }));
        } else {
            let frame = look_tile(project, &tmj, gid);
            let corner = (left, bottom - frame.height as i32);
            people.push(Standing { row, corner, frame });
        }
    }
    let ground: Vec<i32> = layer(&tmj, "ground")
        .iter()
        .map(|gid| number(gid) - 1)
        .collect();
    map["ground"] = json!(
        ground
            .chunks(number(&tmj["width"]) as usize)
            .collect::<Vec<_>>()
    );
    map["patches"] = json!([]);
    map["objects"] = json!(objects);
    redraw_with(&map, atlas, &people)
}

/// One tile of the tileset of a look.
fn look_tile(project: &Sandbox, tmj: &Value, gid: i32) -> Picture {
    let mut tilesets = list(&tmj["tilesets"]).iter();
    let tileset = tilesets
        .rfind(|one| number(&one["firstgid"]) <= gid)
        .unwrap();
    let [first, columns, width, height] = ["firstgid", "columns", "tilewidth", "tileheight"]
        .map(|field| number(&tileset[field]) as u32);
    let index = gid as u32 - first;
    let sheet = project.picture(&format!("out/tiled/{}", text(&tileset["image"])));
    sheet.crop(
        index % columns * width,
        index / columns * height,
        width,
        height,
    )
}

/// Each cell with `solid`, or with the side of a rim, as a Tiled export has them in a stage.
fn barriers(project: &Sandbox, name: &str, stage: &Stage) -> BTreeSet<(Cell, &'static str)> {
    let tmj = project.json(&format!("out/tiled/{name}.tmj"));
    let mut barriers = BTreeSet::new();
    let mut add = |cell: Cell, barrier: &Value| {
        for kind in ["solid", "north", "east", "south", "west"] {
            if property(barrier, kind) == true {
                barriers.insert((cell, kind));
            }
        }
    };
    let width = number(&tmj["width"]);
    let tileset = &tmj["tilesets"][1];
    for name in ["collision", "rims"] {
        for (index, gid) in (0..).zip(layer(&tmj, name)).filter(|(_, gid)| **gid != 0) {
            let tile = (number(gid) - number(&tileset["firstgid"])) as usize;
            add((index % width, index / width), &tileset["tiles"][tile]);
        }
    }
    for barrier in layer(&tmj, "barriers")
        .iter()
        .filter(|one| stage.allows(&when(one)))
    {
        let span = |start: &str, length: &str| {
            let start = number(&barrier[start]);
            start / TILE..=(start + number(&barrier[length]) - 1) / TILE
        };
        for y in span("y", "height") {
            span("x", "width").for_each(|x| add((x, y), barrier));
        }
    }
    barriers
}

/// The solid cells are those of the JSON, in which the key `k` opens water. The rims between open
/// cells are those of the project with no story.
pub(super) fn assert_tiled_collides_as(
    story: &Sandbox,
    plain: &Sandbox,
    name: &str,
    stage: &Stage,
    case: &str,
) {
    let map = stage.of(&story.json(&format!("out/maps/{name}.json")));
    let found = barriers(story, name, stage);
    let plain = barriers(plain, name, stage);
    let is_open =
        |cell: Cell| !found.contains(&(cell, "solid")) && !plain.contains(&(cell, "solid"));
    let changes = map["changes"].as_array().map_or(&[][..], Vec::as_slice);
    for (y, row) in (0..).zip(letters(&map)) {
        for (x, letter) in (0..).zip(row.chars()) {
            let covers =
                |change: &&Value| list(&change["cells"]).iter().any(|at| cell(at) == (x, y));
            let letter = match changes.iter().rfind(covers) {
                Some(change) => text(&change["letter"]).to_owned(),
                None => letter.to_string(),
            };
            let meaning = &map["legend"][&letter];
            let walks =
                meaning["walk"] == true || (meaning["is"] == "water" && stage.value("k") > 0);
            let is_solid = !walks || !meaning["jump"].is_null();
            assert_eq!(
                found.contains(&((x, y), "solid")),
                is_solid,
                "[{x}, {y}] in {case}"
            );
            for (side, (dx, dy)) in SIDES {
                if is_open((x, y)) && is_open((x + dx, y + dy)) {
                    let rim = ((x, y), side);
                    assert_eq!(
                        found.contains(&rim),
                        plain.contains(&rim),
                        "{rim:?} in {case}"
                    );
                }
            }
        }
    }
}

fn exported(town: &str) -> Sandbox {
    let settings = "exports = ['tiled', 'godot']\nexternal = ['x']\n[flags]\nf = 'game'\ng = false\n[keys]\nk = {}";
    let project = Sandbox::new(&[("forge.toml", settings), ("towns/a.toml", town)]);
    project.ok("ship");
    project
}

#[test]
fn a_thing_is_one_marker_that_owns_its_parts() {
    let project = exported(
        "size = [9, 5]\narrival = [0, 4]\nprops = [\n\
         { id = 'pile', kind = 'chest', at = [[2, 2], [4, 2]], lock = 'k', properties = { lock = 1 } }]\n\
         entities = [{ id = 'ann', kind = 'npc', at = [7, 2], solid = true, gives = 'k', when = 'f' }]",
    );
    let tmj = project.json("out/tiled/a.tmj");
    let markers: Value = layer(&tmj, "markers")
        .iter()
        .filter(|one| one["type"] != "spot")
        .cloned()
        .collect();
    assert_eq!(list(&markers).len(), 2);
    let pile = find_by(&markers, "name", "pile");
    assert_eq!(property(pile, "lock"), "k");
    assert_eq!(property(pile, "properties.lock"), 1);
    assert_eq!(property(pile, "cells"), "[[2,2],[4,2]]");
    let ann = find_by(&markers, "name", "ann");
    assert_eq!(
        (when(ann), &ann["visible"]),
        (json!({ "flag": "f" }), &json!(false))
    );
    assert_eq!(property(ann, "gives"), r#"["k"]"#);

    let owners = |name: &str| -> BTreeSet<i32> {
        layer(&tmj, name)
            .iter()
            .map(|part| number(&property(part, "owner")))
            .collect()
    };
    assert_eq!(owners("objects"), [number(&pile["id"])].into());
    assert_eq!(owners("patches"), [number(&pile["id"])].into());
    assert_eq!(
        owners("barriers"),
        [number(&pile["id"]), number(&ann["id"])].into()
    );

    let bare = exported("size = [9, 5]\narrival = [0, 4]");
    let bare = bare.json("out/tiled/a.tmj");
    for name in ["ground", "collision"] {
        assert_eq!(layer(&tmj, name), layer(&bare, name), "{name}");
    }
}

#[test]
fn a_thing_that_never_changes_owns_its_shadow_and_collision_too() {
    let project = exported(
        "size = [9, 5]\narrival = [0, 4]\n\
         props = [{ id = 'cask', kind = 'barrel', at = [2, 2], gives = 'k' }]",
    );
    let tmj = project.json("out/tiled/a.tmj");
    let markers = layer(&tmj, "markers");
    let cask = markers.iter().find(|one| one["type"] == "barrel").unwrap();
    for name in ["objects", "patches", "barriers"] {
        assert!(!layer(&tmj, name).is_empty(), "{name}");
        for part in layer(&tmj, name) {
            assert_eq!(property(part, "owner"), cask["id"], "{name}");
            assert_eq!(part["visible"], true, "{name}");
        }
    }
    let bare = exported("size = [9, 5]\narrival = [0, 4]");
    let bare = bare.json("out/tiled/a.tmj");
    for name in ["ground", "collision"] {
        assert_eq!(layer(&tmj, name), layer(&bare, name), "{name}");
    }
    let scene = project.read("out/godot/a.tscn");
    for part in ["Picture1", "Patch1", "Body1"] {
        let is_part = |line: &&str| line.contains(&format!("name=\"{part}\""));
        assert!(
            scene.lines().find(is_part).unwrap().contains("/cask"),
            "{part}"
        );
    }
}

#[test]
fn warps_and_zones_carry_their_story() {
    let project = exported(
        "size = [4, 4]\narrival = [0, 3]\nwarps = [\n\
         { at = [1, 0], to = 'x', when = 'f', needs = 'g' }, { at = [1, 0], to = 'x', when = 'not f' }]\n\
         zones = [{ id = 'plate', kind = 'z', rect = [2, 2, 1, 1], sets = 'g', when = 'not g' }]",
    );
    let tmj = project.json("out/tiled/a.tmj");
    let warps = layer(&tmj, "warps");
    assert_eq!([&warps[0]["visible"], &warps[1]["visible"]], [false, true]);
    assert_eq!(property(&warps[0], "needs"), r#"{"flag":"g"}"#);
    let plate = layer(&tmj, "markers")
        .iter()
        .find(|one| one["name"] == "plate")
        .unwrap();
    assert_eq!(property(plate, "sets"), r#"["g"]"#);
    assert_eq!(when(plate), json!({ "not": { "flag": "g" } }));
    let scene = project.read("out/godot/a.tscn");
    assert!(scene.contains(r#"name="1_0" "#) && scene.contains(r#"name="1_0#2" "#));
}
