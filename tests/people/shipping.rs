//! Which sheets a ship writes, and under what names.

use super::projects::{sheets_of, shipped_sheets, town_of};
use crate::support::json::text;
use crate::support::sandbox::Sandbox;

/// Towns that a game can begin in, each with the top of its file and its looks.
fn towns(settings: &str, towns: &[(&str, &str, &[&str])]) -> Sandbox {
    let names: Vec<&str> = towns.iter().map(|(name, ..)| *name).collect();
    let project = Sandbox::new(&[(
        "forge.toml",
        &format!("start = 'a'\nentries = {names:?}\n{settings}"),
    )]);
    for (name, top, looks) in towns {
        project.write(
            &format!("towns/{name}.toml"),
            format!("{top}\n{}", town_of(looks)),
        );
    }
    project
}

#[test]
fn a_look_ships_once_for_all_maps_and_kits() {
    let project = towns(
        "",
        &[
            ("a", "", &["'guard'", "'baker'"]),
            ("b", "kit = 'other'", &["'guard'", "'baker'"]),
        ],
    );
    project.write(
        "kits/other/kit.toml",
        "extends = 'village'\nlooks.baker.like = 'cook'",
    );
    let [a, b] = [shipped_sheets(&project), sheets_of(&project, "b")];
    assert!(a[0] == b[0] && a[1] != b[1]);
    assert_eq!(project.files("out/people").len(), 2 * 3);
}

#[test]
fn a_ship_keeps_names_and_removes_stale_sheets() {
    let project = Sandbox::town(&town_of(&["'guard'", "{ hat = 'cap' }"]));
    let before = shipped_sheets(&project);
    project.write("out/people/notes.png", "mine");

    project.write("towns/a.toml", town_of(&["'lady'", "{ hat = 'cap' }"]));
    assert_ne!(project.run("ship --check").status, 0);
    let after = shipped_sheets(&project);
    assert!(before[0] != after[0] && before[1] == after[1]);
    project.ok("ship --check");
    assert!(
        !project
            .path(&format!("out/maps/{}", text(&before[0]["night"])))
            .exists()
    );
    assert_eq!(project.read("out/people/notes.png"), "mine");
    assert!(project.rescued().is_empty());

    project.remove("out/people/notes.png");
    project.remove(&format!("out/maps/{}", text(&after[0]["image"])));
    project.ok("ship");
    let fresh = project.fresh_copy();
    fresh.ok("ship");
    assert!(project.out() == fresh.out());
}

#[test]
fn people_are_in_no_atlas_and_a_map_without_them_has_no_trace() {
    let spec = town_of(&["'guard'"]);
    let [with, without] =
        [spec.clone(), spec.replace(", look = 'guard'", "")].map(|spec| Sandbox::town(&spec));
    without.write("forge.toml", "exports = ['tiled', 'godot']");
    with.ok("ship");
    without.ok("ship");
    assert!(with.bytes("out/maps/a.png") == without.bytes("out/maps/a.png"));
    assert!(!without.path("out/people").exists());
    for file in ["maps/a.json", "tiled/a.tmx", "godot/a.tscn"] {
        assert!(
            !without.read(&format!("out/{file}")).contains("look"),
            "{file}"
        );
    }
}

#[test]
fn no_season_changes_people() {
    let looks = ["{ coat = 'grass' }"];
    let project = towns(
        "kit = 'mine'\nseasons = ['dusk']",
        &[("a", "", &looks), ("b", "season = 'dusk'", &looks)],
    );
    project.write("kits/mine/kit.toml", "extends = 'village'");
    let ramp = "ramps.grass = ['#100000', '#200000', '#300000', '#400000', '#500000']\n";
    project.write("kits/mine/seasons/dusk.toml", ramp);
    assert_eq!(shipped_sheets(&project), sheets_of(&project, "b"));
    project.ok("town a --scale 1 --season dusk");
    assert!(
        project
            .picture("preview/a.dusk.png")
            .count([0x5b, 0xa6, 0x5e, 255])
            > 0
    );

    project.write(
        "kits/mine/seasons/dusk.toml",
        format!("{ramp}looks.guard.hat = 'hood'"),
    );
    assert!(project.warnings()[0].contains("a season does not change people"));
}

#[test]
fn an_export_with_people_passes_the_check_when_it_is_imported() {
    let game = Sandbox::town(&town_of(&["'guard'", "{}"]));
    game.write("forge.toml", "exports = ['tiled']");
    game.ok("ship");
    assert!(game.read("out/tiled/a.tmx").contains("look.guard"));
    for ending in ["tmx", "tmj"] {
        let settings = format!("start = 'a#0,3'\n[tiled]\nmaps = ['*.{ending}']");
        let importer = Sandbox::new(&[("forge.toml", &settings)]);
        importer.copy_folder(&game.path("out/tiled"), ".");
        importer.ok("check");
    }
}

#[test]
fn the_runtime_reads_the_sheets() {
    let project = Sandbox::town(&town_of(&["'guard'"]));
    let map: runtime::MapData = serde_json::from_value(project.shipped("a")).unwrap();
    let sheet = &map.looks[map.entities[0].look.as_ref().unwrap()];
    assert_eq!(
        sheet.frame_rect(runtime::Side::South, 1),
        runtime::Rect::new(16, 64, 16, 32)
    );
}
