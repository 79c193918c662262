//! The files that a project with seasons ships.

use serde_json::{Value, json};
use townforge::{CompileOptions, Disk, compile, render_map};

use super::projects::{TOWN_WITH_HOUSE, clean_output};
use crate::support::json::{list, number};
use crate::support::redraw::{at_time, redraw, redraw_whole};
use crate::support::sandbox::Sandbox;
use crate::support::seasons::{atlas_pictures, built_in_seasons};
use crate::support::stage::Stage;

const THAW: &str = "kits/village/seasons/thaw.toml";
const SEASONS: &str = "seasons = ['Thaw', 'dust']\n";

fn grass(color: &str) -> String {
    format!("ramps.grass = {:?}", [color; 5])
}

/// The town `a` with its `room`, and the town `oasis`, which is always in the season `dust`.
fn project(settings: &str) -> Sandbox {
    Sandbox::new(&[
        (
            "forge.toml",
            &format!("{SEASONS}start = 'a'\nentries = ['oasis']\n{settings}"),
        ),
        (THAW, &grass("#ffffff")),
        ("kits/village/seasons/dust.toml", &grass("#e0c080")),
        ("towns/a.toml", TOWN_WITH_HOUSE),
        (
            "towns/oasis.toml",
            "season = 'dust'\nsize = [4, 4]\narrival = [0, 0]",
        ),
        ("interiors/room.toml", "size = [8, 7]"),
    ])
}

fn pictures(stem: &str) -> Value {
    json!({ "image": format!("{stem}.png"), "night": format!("{stem}.night.png") })
}

fn files_ending(project: &Sandbox, top: &str, ending: &str) -> Vec<String> {
    let paths = project.files(top).into_keys();
    paths
        .filter_map(|path| Some(path[top.len() + 1..].strip_suffix(ending)?.to_owned()))
        .collect()
}

#[test]
fn a_town_has_an_atlas_for_each_season_unless_it_keeps_one() {
    let project = project("");
    assert_eq!(
        project.shipped("a")["atlas"]["seasons"],
        json!({ "thaw": pictures("a.thaw"), "dust": pictures("a.dust") })
    );
    assert_eq!(
        project.shipped("oasis")["atlas"]["seasons"],
        json!({ "thaw": pictures("oasis"), "dust": pictures("oasis") })
    );
    assert_eq!(project.shipped("room")["atlas"].get("seasons"), None);
    assert_eq!(
        files_ending(&project, "out/maps", ".night.png"),
        ["a.dust", "a", "a.thaw", "oasis", "room"]
    );

    let manifest = project.json("out/manifest.json");
    assert_eq!(manifest["seasons"], json!(["thaw", "dust"]));
    let map: runtime::MapData = serde_json::from_str(&project.read("out/maps/a.json")).unwrap();
    assert_eq!(map.atlas.seasons["thaw"].night, "a.thaw.night.png");
}

#[test]
fn in_a_shared_atlas_only_towns_without_a_season_change() {
    let project = project("[atlas]\nshared = true");
    let town = project.shipped("a");
    assert_eq!(town["atlas"]["seasons"]["thaw"], pictures("../atlas.thaw"));
    assert_eq!(project.shipped("room")["atlas"].get("seasons"), None);
    let [usual, _] = atlas_pictures(&project, &town, None);
    let [thaw, _] = atlas_pictures(&project, &town, Some("thaw"));
    for (name, changes) in [("a", true), ("oasis", false), ("room", false)] {
        let map = project.shipped(name);
        assert_eq!(redraw(&map, &usual) != redraw(&map, &thaw), changes);
    }
}

#[test]
fn each_change_to_the_seasons_leaves_what_a_cold_ship_would() {
    for atlas in ["", "[atlas]\nshared = true"] {
        let project = project(&format!("exports = ['tiled', 'godot']\n{atlas}"));
        project.ok("ship");
        for (path, from, to) in [
            (THAW, &*grass("#ffffff"), &*grass("#eeeeee")),
            ("towns/oasis.toml", "season = 'dust'", ""),
            ("forge.toml", "'Thaw', ", ""),
            ("forge.toml", "seasons = ['dust']", ""),
        ] {
            project.edit(path, from, to);
            assert_eq!(project.run("ship --check").status, 1, "{path}: {from}");
            project.ok("ship");
            assert!(project.out() == clean_output(&project), "{path}: {from}");
            project.ok("ship --check");
        }
        assert!(!project.out().keys().any(|path| path.contains("dust")));
        assert!(project.rescued().is_empty());
    }
}

#[test]
fn a_repainted_season_is_rescued_and_a_strangers_file_stays() {
    let project = project("");
    project.ok("ship");
    project.write("out/maps/a.thaw.png", "repainted");
    project.write("out/maps/a.sketch.png", "mine");
    project.edit("forge.toml", SEASONS, "");
    project.ok("ship");
    assert_eq!(project.rescued(), ["repainted"]);
    assert_eq!(project.read("out/maps/a.sketch.png"), "mine");
}

#[test]
fn no_season_takes_the_name_of_another_file() {
    for name in ["Night", "collision"] {
        let project = project("");
        project.write(&format!("kits/village/seasons/{name}.toml"), "");
        project.edit("forge.toml", "Thaw", name);
        let errors = project.errors();
        assert!(errors[0].contains("no season may be named"), "{errors:?}");
    }
}

#[test]
fn a_depfile_lists_the_files_of_seasons() {
    let project = project("");
    project.ok("ship --depfile deps.d");
    assert!(project.read("deps.d").contains(THAW));
}

#[test]
fn one_map_renders_with_its_seasons_as_it_ships() {
    let project = project("");
    project.ok("ship");
    let compilation = compile(&Disk::new(project.root()), &CompileOptions::default()).unwrap();
    let world = compilation.world.as_ref().unwrap();
    let files = render_map(world, world.map_id("a").unwrap()).unwrap();
    assert!(files.iter().any(|file| file.path() == "maps/a.dust.png"));
    for file in files {
        assert!(file.bytes() == project.bytes(&format!("out/{}", file.path())));
    }
}

/// A town of one cell, whose grass has `count` frames of `ms` each, usually and in the season `thaw`.
fn moving_lawn(usual: (usize, u32), thaw: (usize, u32)) -> Sandbox {
    let moving = |(count, ms): (usize, u32)| {
        let key = "key = { a = 'red.0', b = 'red.1', c = 'red.2' }";
        format!(
            "frames = {count}\nms = {ms}\n{key}\npixels = '{}'",
            &"abc"[..count]
        )
    };
    Sandbox::new(&[
        ("forge.toml", "kit = 'mine'\nseasons = ['thaw']"),
        (
            "kits/mine/kit.toml",
            &format!(
                "extends = 'village'\n[terrain.lawn]\nletter = 'y'\n{}",
                moving(usual)
            ),
        ),
        (
            "kits/mine/seasons/thaw.toml",
            &format!("[terrain.lawn]\n{}", moving(thaw)),
        ),
        ("towns/a.toml", "plan = 'y'\narrival = [0, 0]"),
    ])
}

#[test]
fn each_season_keeps_its_speed_up_to_the_limit_on_frames() {
    let timing = |usual, thaw| {
        let map = moving_lawn(usual, thaw).shipped("a");
        let animation = &list(&map["animations"])[0];
        (number(&map["atlas"]["count"]), number(&animation["ms"]))
    };
    assert_eq!(timing((2, 100), (3, 100)), (6, 100));
    assert_eq!(timing((2, 100), (3, 101)), (3, 101));
}

#[test]
fn the_sample_redraws_in_every_built_in_season() {
    let seasons = built_in_seasons();
    let project = Sandbox::sample();
    let settings = project.read("forge.toml");
    let others = settings.lines().filter(|line| !line.starts_with("seasons"));
    let settings = others.collect::<Vec<_>>().join("\n");
    project.write("forge.toml", &settings);
    let plain = project.fresh_copy();
    project.write("forge.toml", format!("seasons = {seasons:?}\n{settings}"));
    project.ok("ship");
    plain.ok("ship");

    let stage = Stage::new_game(&project.json("out/manifest.json"));
    let towns = ["harbour", "farm", "castle"];
    let shipped =
        |project: &Sandbox, name| stage.of(&project.json(&format!("out/maps/{name}.json")));
    for season in &seasons {
        project.ok(&format!(
            "town {} --scale 1 --season {season}",
            towns.join(" ")
        ));
        for name in towns {
            let map = shipped(&project, name);
            let [atlas, _] = atlas_pictures(&project, &map, Some(season));
            let preview = project.picture(&format!("preview/{name}.{season}.png"));
            assert!(
                redraw_whole(&project, &map, &atlas) == preview,
                "{name} in {season}"
            );
        }
    }
    for name in towns {
        let [with, without] = [&project, &plain].map(|project| {
            let map = shipped(project, name);
            let [atlas, _] = atlas_pictures(project, &map, None);
            redraw(&at_time(&map, 4_900), &atlas)
        });
        assert!(with == without, "seasons change how {name} moves");
    }
}
