//! Importing the maps that forge exports for Tiled, and others that lie beside them.

use crate::import::projects::{assert_says, tmx, warp};
use crate::support::files::checkout;
use crate::support::sandbox::Sandbox;

#[test]
fn the_export_passes_the_check_until_a_warp_is_broken() {
    let game = Sandbox::empty();
    game.copy_folder(&checkout("tests/plaza"), ".");
    game.write("forge.toml", "exports = ['tiled']");
    game.ok("ship");
    for (ending, right, wrong) in [
        (
            "tmx",
            r#""map" type="string" value="hall""#,
            r#""map" value="hal""#,
        ),
        (
            "tmj",
            r#""map","type":"string","value":"hall""#,
            r#""map","value":"hal""#,
        ),
    ] {
        let importer = Sandbox::new(&[(
            "forge.toml",
            &format!("start = 'plaza'\n[tiled]\nmaps = ['*.{ending}']"),
        )]);
        importer.copy_folder(&game.path("out/tiled"), ".");
        assert_says(&importer, &[]);
        importer.edit(&format!("plaza.{ending}"), right, wrong);
        importer.refuses(&["unknown-destination", "`hal`"]);
    }
}

#[test]
fn the_export_of_an_interior_keeps_its_pool() {
    let room = "size = [8, 8]\nareas = [{ terrain = 'water', rect = [0, 2, 3, 2] }, \
                { terrain = 'grass', rect = [5, 2, 2, 2] }]";
    let game = Sandbox::new(&[
        ("forge.toml", "exports = ['tiled']"),
        (
            "towns/a.toml",
            "size = [3, 1]\narrival = [0, 0]\nwarps = [{ at = [2, 0], to = 'room' }]",
        ),
        ("interiors/room.toml", room),
    ]);
    game.ok("ship");
    let settings = "start = 'a'\nentries = ['room#5,2']\n[tiled]\nmaps = ['*.tmx']";
    let importer = Sandbox::new(&[("forge.toml", settings)]);
    importer.copy_folder(&game.path("out/tiled"), ".");
    assert_says(&importer, &[]);
    importer.edit("forge.toml", "5,2", "1,2");
    importer.refuses(&["bad-landing"]);
}

#[test]
fn a_map_by_hand_beside_the_export_is_checked_and_the_export_is_not() {
    let settings = "out = 'assets'\nexports = ['tiled']\nentries = ['cave#0,0']\n\
                    [tiled]\nmaps = ['assets/**/*.tmx']\n\
                    warp = { target = '{map}', x = '{x}', y = '{y}' }";
    let project = Sandbox::new(&[
        ("forge.toml", settings),
        ("towns/a.toml", "size = [2, 2]\narrival = [0, 0]"),
        (
            "assets/tiled/cave.tmx",
            &tmx("..#", &warp(1, (1, 0), "a", (1, 1))),
        ),
    ]);
    project.ok("ship --deny-warnings");
    assert_eq!(
        project.ok("check").stdout,
        "checked 2 maps and 1 warp: no errors\n"
    );
    // The export is known by its name without the manifest, and by the manifest without its map.
    let manifest = project.read("assets/manifest.json");
    project.write("assets/manifest.json", "");
    assert_says(&project, &[]);
    project.write("assets/manifest.json", manifest);
    project.rename("towns/a.toml", "towns/town.toml");
    assert_says(
        &project,
        &[
            "error unknown-destination assets/tiled/cave.tmx:4: object 1 (`gate`): \
             there is no map named `a`",
        ],
    );
}
