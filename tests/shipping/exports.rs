//! `[atlas]` and `exports`, as far as they can be told without an engine. The rest is in
//! `tests/engines`.

use serde_json::{Value, json};

use crate::support::json::{find_by, list, number, text};
use crate::support::redraw::redraw_whole;
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

/// The sample game with more keys at the top of its settings, and in their `[atlas]`.
fn sample_with(top: &str, atlas: &str) -> Sandbox {
    let project = Sandbox::sample();
    project.write(
        "forge.toml",
        format!("{top}\n{}\n[atlas]\n{atlas}", project.read("forge.toml")),
    );
    project
}

#[test]
fn a_shared_extruded_atlas_draws_the_same_maps() {
    let project = sample_with("", "shared = true\nextrude = 2");
    project.ok("ship plaza hall --scale 1");
    let atlas = project.picture("out/atlas.png");
    for name in ["plaza", "hall"] {
        let map = project.json(&format!("out/maps/{name}.json"));
        assert_eq!(map["atlas"]["image"], "../atlas.png");
        assert_eq!(map["atlas"]["margin"], 2);
        assert_eq!(map["atlas"]["spacing"], 4);
        let map = Stage::new_game(&project.json("out/manifest.json")).of(&map);
        assert!(
            redraw_whole(&project, &map, &atlas) == project.picture(&format!("preview/{name}.png"))
        );
    }
    // A tile takes 20 pixels a side, of which the outer two repeat the nearest of its own.
    let nearest_own = |pixel: u32| pixel / 20 * 20 + (pixel % 20).clamp(2, 17);
    for (x, y) in atlas.coordinates() {
        assert_eq!(
            atlas.pixel(x, y),
            atlas.pixel(nearest_own(x), nearest_own(y))
        );
    }
}

#[test]
fn turning_an_export_off_takes_its_files_away() {
    let project = sample_with("exports = ['tiled', 'Godot']", "shared = true");
    project.ok("ship");
    for path in ["tiled/plaza.tmx", "tiled/atlas.tsj", "godot/plaza.tscn"] {
        assert!(project.path("out").join(path).exists(), "{path}");
    }
    let plain = Sandbox::sample();
    plain.ok("ship");
    project.write("forge.toml", plain.read("forge.toml"));
    project.ok("ship");
    assert!(project.out() == plain.out());
}

#[test]
fn the_world_file_lays_towns_as_their_edges_join() {
    let project = sample_with("exports = ['tiled']", "");
    let plaza = project.shipped("plaza");
    let edge = &plaza["edges"][0];
    assert_eq!(edge["side"], "south");

    let world = project.json("out/tiled/forge.world");
    let north = find_by(&world["maps"], "fileName", "plaza.tmj");
    let south = find_by(
        &world["maps"],
        "fileName",
        &format!("{}.tmj", text(&edge["map"])),
    );
    let cells_apart = |axis: &str| (number(&south[axis]) - number(&north[axis])) / 16;
    assert_eq!(cells_apart("x"), edge["offset"]);
    assert_eq!(cells_apart("y"), plaza["size"][1]);
}

#[test]
fn properties_keep_their_types_and_their_text() {
    let odd = "a \"b\"\n\t<c> & $d% é";
    let own = format!(
        "{{ text = {}, count = 3, share = 0.5, on = true, list = [1], big = 5000000000, \
         map = 'mine' }}",
        json!(odd)
    );
    let project = Sandbox::town(&format!(
        "size = [3, 3]\narrival = [1, 1]\nwarps = [{{ at = [0, 0], to = 'x', properties = {own} }}]"
    ));
    project.write("forge.toml", "external = ['x']\nexports = ['tiled']");
    project.ok("ship");
    let wanted = [
        ("to", "string", json!("x")),
        ("text", "string", json!(odd)),
        ("count", "int", json!(3)),
        ("share", "float", json!(0.5)),
        ("on", "bool", json!(true)),
        ("list", "string", json!("[1]")),
        ("big", "string", json!("5000000000")),
        ("properties.map", "string", json!("mine")),
    ];
    let tmj = project.json("out/tiled/a.tmj");
    let tmx = project.read("out/tiled/a.tmx");
    let warp = &find_by(&tmj["layers"], "name", "warps")["objects"][0];
    let found = list(&warp["properties"]);
    let tmx = roxmltree::Document::parse(&tmx).unwrap();
    assert_eq!(found.len(), wanted.len());
    for (name, kind, value) in wanted {
        assert!(
            found.contains(&json!({ "name": name, "type": kind, "value": value })),
            "{name}"
        );
        let node = tmx
            .descendants()
            .find(|node| node.attribute("name") == Some(name))
            .unwrap();
        let value = match value {
            Value::String(text) => text,
            other => other.to_string(),
        };
        assert_eq!(node.attribute("type"), Some(kind));
        assert_eq!(node.attribute("value"), Some(value.as_str()));
    }
}
