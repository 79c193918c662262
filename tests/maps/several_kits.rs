//! `kit` on a map: one game with several kits.

use serde_json::Value;

use crate::support::json::letters;
use crate::support::kits::pixel_block;
use crate::support::picture::{Color, Picture};
use crate::support::redraw::ship_and_redraw;
use crate::support::sandbox::Sandbox;

const RUST: Color = [200, 80, 0, 255];

/// A kit that extends no other, in which the village's letter for water is walked on, and its path is not.
fn mars() -> String {
    let pixels = pixel_block("a", 16, 16);
    format!(
        "[terrain.dust]\nletter = '~'\nkey = {{ a = '#c85000' }}\n{pixels}\
         [terrain.acid]\nletter = ':'\nwalk = false\nkey = {{ a = '#00ff00' }}\n{pixels}"
    )
}

/// The town `a` of the built-in kit, whose east side goes on in `b`, which has a way out in its far corner.
fn project() -> Sandbox {
    Sandbox::new(&[
        ("forge.toml", "start = 'a'\nexternal = ['x']"),
        ("kits/mars/kit.toml", &mars()),
        (
            "towns/a.toml",
            "size = [4, 4]\narrival = [0, 0]\nedges.east.to = 'b'",
        ),
        (
            "towns/b.toml",
            "kit = ' Mars'\nsize = [4, 4]\nground = 'dust'\nwarps = [{ at = [3, 3], to = 'x' }]\n",
        ),
    ])
}

#[test]
fn each_map_is_drawn_and_walked_by_its_own_kit() {
    for settings in ["", "\natlas.shared = true"] {
        let project = project();
        project.write("forge.toml", project.read("forge.toml") + settings);
        let map = project.shipped("b");
        assert_eq!(letters(&map)[0], "~~~~");
        assert_eq!(map["legend"]["~"]["is"], "dust");
        project.ok("town --scale 1");
        let count = |name| Picture::open(&project.path(name)).count(RUST);
        assert_eq!(
            [count("preview/a.png"), count("preview/b.png")],
            [0, 64 * 64]
        );
    }
    assert_eq!(ship_and_redraw(&project(), "b").count(RUST), 64 * 64);
}

#[test]
fn the_proof_and_its_keys_span_the_kits() {
    let project = project();
    let moat = "areas = [{ terrain = 'acid', rect = [1, 0, 1, 4] }]";
    project.write("towns/b.toml", project.read("towns/b.toml") + moat);
    project.refuses(&["unreachable-warp"]);
    let boots = "\nkeys.boots = { at = 'a', opens = 'acid' }";
    project.write("forge.toml", project.read("forge.toml") + boots);
    assert_eq!(project.warnings(), [""; 0]);
}

#[test]
fn a_letter_on_an_edge_means_what_its_own_kit_says() {
    for (town, terrain, x) in [("a", "water", 3), ("b", "acid", 0)] {
        let project = project();
        let path = format!("towns/{town}.toml");
        let strip = format!("\nareas = [{{ terrain = '{terrain}', rect = [{x}, 0, 1, 4] }}]");
        project.write(&path, project.read(&path) + &strip);
        assert!(!project.errors().is_empty(), "{terrain}");
    }
}

#[test]
fn a_change_to_a_maps_kit_is_shipped() {
    let project = project();
    project.ok("ship");
    project.edit("kits/mars/kit.toml", "#c85000", "#c85001");
    project.ok("ship");
    assert_eq!(project.out(), {
        let fresh = project.fresh_copy();
        fresh.ok("ship");
        fresh.out()
    });
    assert_eq!(
        Picture::open(&project.path("out/maps/b.png")).count(RUST),
        0
    );
}

#[test]
fn an_interior_inherits_its_kit() {
    let project = project();
    let statue = format!(
        "extends = 'village'\n[props.idol]\nkey = {{ a = '#c85000' }}\n{}",
        pixel_block("a", 3, 3)
    );
    project.write("kits/temple/kit.toml", statue);
    project.write(
        "interiors/base.toml",
        "draft = true\nkit = 'temple'\nsize = [7, 7]",
    );
    project.write(
        "interiors/room.toml",
        "layout = 'base'\nprops = [{ kind = 'idol', at = [2, 3] }]",
    );
    project.edit("towns/b.toml", "'x'", "'room'");
    assert_eq!(ship_and_redraw(&project, "room").count(RUST), 9);
    project.edit("interiors/base.toml", "temple", "tempel");
    project.refuses(&["no kit named `tempel`"]);
}

#[test]
fn a_kit_that_does_not_fit_is_refused_where_it_is_named() {
    let project = project();
    project.write("kits/mars/size.toml", "tile = 8");
    let errors = project.run("check").stderr;
    assert!(
        errors.contains("has tiles of 8 pixels") && errors.contains("towns/b.toml"),
        "{errors}"
    );
    project.remove("kits/mars/size.toml");

    project.write(
        "forge.toml",
        format!("seasons = ['summer']\n{}", project.read("forge.toml")),
    );
    project.refuses(&["the kit `mars` has no season named `summer`"]);
    project.write("kits/mars/seasons/summer.toml", "");
    project.ok("ship --deny-warnings");

    project.edit("towns/b.toml", "'dust'", "'grass'");
    project.refuses(&["no terrain named `grass`"]);
}

#[test]
fn a_broken_kit_has_its_error_once_and_stops_only_what_ships() {
    let project = project();
    project.write(
        "kits/base/kit.toml",
        "extends = 'village'\nprops.x.from = 'props.none'",
    );
    project.write("kits/top/kit.toml", "extends = 'base'");
    project.write("towns/c.toml", "kit = 'base'\ndraft = true\nsize = [2, 2]");
    assert!(project.errors().is_empty());
    project.write("towns/c.toml", "kit = 'base'\nsize = [2, 2]");
    project.write("towns/d.toml", "kit = 'top'\nsize = [2, 2]");
    project.refuses(&["no piece named `props.none`"]);
}

#[test]
fn any_kit_can_be_drawn_and_ejected() {
    let project = project();
    project.ok("kit mars --scale 1");
    assert!(Picture::open(&project.path("preview/kit.sheet.png")).count(RUST) > 0);
    project.ok("kit mars --eject copy");
    assert!(
        project
            .read("kits/copy/kit.toml")
            .contains("[terrain.acid]")
    );
}

#[test]
fn a_door_has_a_sheet_for_each_kit_and_season_that_changes_it() {
    let town = |keys: &str| {
        format!(
            "{keys}\nsize = [8, 8]\narrival = [0, 7]\nbuildings = [{{ id = 'h', at = [1, 1], to = 'x' }}]"
        )
    };
    let rusty = format!("ramps.wood = [{}]", "'#c85000',".repeat(5));
    let project = Sandbox::new(&[
        (
            "forge.toml",
            "start = 'a'\nentries = ['b', 'c', 'd']\nexternal = ['x']\nseasons = ['summer', 'rust']",
        ),
        ("kits/village/seasons/rust.toml", &rusty),
        (
            "kits/rust/kit.toml",
            "extends = 'village'\nramps.wood = ['#010101', '#020202']",
        ),
        ("kits/same/kit.toml", "extends = 'village'"),
        ("towns/a.toml", &town("")),
        ("towns/b.toml", &town("kit = 'rust'")),
        ("towns/c.toml", &town("kit = 'same'")),
        ("towns/d.toml", &town("season = 'rust'")),
    ]);
    let sheets = |map: &str| {
        let door = &project.shipped(map)["doors"]["door-wood"];
        let name = |path: &Value| {
            Some(
                path.as_str()?
                    .strip_prefix("../doors/door-wood")?
                    .to_owned(),
            )
        };
        [
            &door["image"],
            &door["seasons"]["summer"],
            &door["seasons"]["rust"],
        ]
        .map(|path| name(path).unwrap_or_default())
    };
    assert_eq!(sheets("a"), [".png", "", ".rust.png"]);
    assert_eq!(sheets("b")[0], ".kit.rust.png");
    assert_eq!(sheets("c"), [".png", "", ".kit.same.rust.png"]);
    assert_eq!(sheets("d"), [".rust.png", "", ""]);
    let rust_in =
        |name: &str| Picture::open(&project.path(&format!("out/doors/{name}"))).count(RUST);
    assert!(rust_in("door-wood.rust.png") > 0 && rust_in("door-wood.png") == 0);

    project.edit("towns/b.toml", "'rust'", "'same'");
    project.ok("ship");
    assert_eq!(project.files("out/doors").len(), 3);
}

#[test]
fn a_style_of_the_project_may_be_for_any_of_its_kits() {
    let project = project();
    project.write(
        "kits/town/kit.toml",
        "extends = 'village'\nwalls.mine.from = 'walls.brick'",
    );
    project.write(
        "forge.toml",
        project.read("forge.toml") + "\nstyles.odd.wall = 'mine'",
    );
    let house = "buildings = [{ id = 'h', at = [2, 0], style = 'odd', to = 'x' }]";
    project.write(
        "towns/b.toml",
        format!("kit = 'town'\nsize = [9, 8]\n{house}"),
    );
    assert_eq!(project.warnings(), [""; 0]);
}
