//! Buildings that are `ruined`.

use std::fs;

use serde_json::Value;

use crate::support::corpus::corpus;
use crate::support::files::checkout;
use crate::support::json::{cell, list, number, text};
use crate::support::kits::with_kit;
use crate::support::layout::VILLAGE;
use crate::support::picture::{Color, Picture};
use crate::support::redraw::{placements, ship_and_redraw};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

/// Stops of the built-in ramps `char` and `ash`.
const DARK: Color = [0x19, 0x15, 0x22, 255];
const ASH: Color = [0xa0, 0x96, 0x8a, 255];

const FORMS: [&str; 18] = [
    "trims = ['chimney@1', 'dormer@3', 'shutters@1', 'sconce@3']",
    "width = 3, roof_rows = 2",
    "roof_shape = 'hipped', roof = 'thatch', width = 7",
    "width = 9, wings = [{ bay = 3 }], trims = ['clock@4']",
    "roof_shape = 'front-gable', storeys = 2, jetty = true, upper_wall = 'timber'",
    "roof_shape = 'front-gable', terrace = true, wall = 'brick'",
    "roof_shape = 'gambrel', width = 8, wall = 'barn', door_style = 'door-barn'",
    "storeys = 3, tiered = true, shop_windows = [0, 1], trims = ['awning@0']",
    "roof_shape = 'flat', wall = 'adobe'",
    "roof_shape = 'flat', stair = 'west'",
    "width = 8, cutaway = true",
    "width = 9, passage = [4, 5], door = 7",
    "roof_shape = 'battlement', wall = 'ashlar', width = 7, roof = 'slate'",
    "tower = 'cone', door = 1",
    "tower = 'keep', door = 1",
    "tower = 'lighthouse', door = 1",
    "tower = 'silo', width = 3, door = 1",
    "tower = 'windmill', door = 1",
];

/// A town of buildings in rows of six, each on a plot of 12 by 12 cells.
fn town_of<'a>(forms: impl IntoIterator<Item = &'a str>, ruined: bool) -> String {
    let mut buildings = String::new();
    let mut rows = 0;
    for (index, form) in forms.into_iter().enumerate() {
        let (x, y) = (index % 6 * 12 + 2, index / 6 * 12 + 2);
        let y = if form.contains("tower") { y + 7 } else { y };
        buildings += &format!("{{ id = 'b{index}', at = [{x}, {y}], {form} }},\n");
        rows = index / 6 + 1;
    }
    format!(
        "size = [74, {}]\narrival = [0, 0]\nspokes = false\n\
         styles.default = {{ to = 'x', ruined = {ruined} }}\nbuildings = [\n{buildings}]",
        rows * 12 + 2
    )
}

fn plot(town: &Picture, index: u32, tile: u32) -> Picture {
    let (x, y) = (index % 6 * 12 + 1, index / 6 * 12 + 1);
    town.crop(x * tile, y * tile, 12 * tile, 12 * tile)
}

fn one_ruin(keys: &str) -> String {
    format!(
        "size = [14, 12]\narrival = [0, 0]\n\
         buildings = [{{ id = 'b', at = [4, 2], to = 'x', ruined = true, {keys} }}]\n"
    )
}

fn without_doors(warps: &Value) -> Value {
    let mut warps = warps.clone();
    for warp in warps.as_array_mut().unwrap() {
        warp["door"] = Value::Null;
    }
    warps
}

#[test]
fn every_form_burns_and_is_walked_as_before() {
    let projects = [false, true].map(|ruined| Sandbox::town(&town_of(FORMS, ruined)));
    let [whole, burnt] = projects.each_ref().map(|project| project.shipped("a"));
    for field in ["letters", "heights", "legend", "spots"] {
        assert_eq!(whole[field], burnt[field], "{field}");
    }
    assert_eq!(
        without_doors(&whole["warps"]),
        without_doors(&burnt["warps"])
    );
    for field in ["windows", "lights", "animations"] {
        assert!(!list(&whole[field]).is_empty(), "{field}");
        assert!(list(&burnt[field]).is_empty(), "{field}");
    }
    assert_output_is_sound(&projects[1]);

    let pictures = projects
        .each_ref()
        .map(|project| ship_and_redraw(project, "a"));
    for (index, form) in (0..).zip(FORMS) {
        let [whole, burnt] = pictures.each_ref().map(|town| plot(town, index, 16));
        assert_eq!((whole.count(DARK), whole.count(ASH)), (0, 0), "{form}");
        assert!(burnt.count(DARK) > 150, "{form}: {}", burnt.count(DARK));
        assert!(burnt.count(ASH) > 500, "{form}: {}", burnt.count(ASH));
    }
}

#[test]
fn every_form_burns_at_other_tile_sizes() {
    for tile in [8, 11, 24] {
        let kit = format!("extends = 'village'\ntile = {tile}");
        let town = ship_and_redraw(&with_kit(&kit, &town_of(FORMS, true)), "a");
        for (index, form) in (0..).zip(FORMS) {
            let dark = plot(&town, index, tile).count(DARK) as u32;
            assert!(dark > tile * tile / 2, "{tile}, {form}: {dark}");
        }
    }
}

#[test]
fn a_breach_never_reaches_the_ground() {
    let forms = ["door = 3, windows = []"; 12];
    let town = ship_and_redraw(&Sandbox::town(&town_of(forms, true)), "a");
    let mut breached = 0;
    for index in 0..12 {
        // The wall is on rows 4 and 5 of the plot, and this is the part west of the door.
        let wall = plot(&town, index, 16).crop(16, 4 * 16, 3 * 16, 32);
        breached += usize::from(wall.crop(0, 8, 48, 8).count(DARK) > 60);
        assert_eq!(wall.crop(0, 22, 48, 10).count(DARK), 0);
    }
    assert!((2..=10).contains(&breached), "{breached}");
}

#[test]
fn a_closed_door_is_the_first_frame_of_its_charred_sheet() {
    // The second kit has a door with the name that the sheet would take.
    let taken = "doors.door-red-ruined.from = 'doors.door-blue'";
    for (keys, name) in [("", "door-red-ruined"), (taken, "door-red-ruined_")] {
        let kit = format!("extends = 'village'\n{keys}");
        let project = with_kit(&kit, &one_ruin("door_style = 'door-red'"));
        let town = ship_and_redraw(&project, "a");
        let map = project.json("out/maps/a.json");
        let warp = &map["warps"][0];
        assert_eq!(warp["door"], name);
        assert_eq!(map["doors"].as_object().unwrap().len(), 1);
        let image = text(&map["doors"][name]["image"]);
        let closed = project
            .picture(&format!("out/maps/{image}"))
            .crop(0, 0, 16, 32);
        let (x, y) = cell(&warp["at"]);
        let drawn = town.crop(x as u32 * 16, (y as u32 - 1) * 16, 16, 32);
        let mut covered = drawn.clone();
        covered.overlay(&closed, 0, 0);
        assert!(covered == drawn && closed.count(DARK) > 0);
    }
}

#[test]
fn ash_lies_on_grass_and_sand_dirties_a_road_and_spares_water() {
    for (terrain, has_ash, is_changed) in [
        ("grass", true, true),
        ("sand", true, true),
        ("cobble", false, true),
        ("water", false, false),
    ] {
        let areas = format!("areas = [{{ terrain = '{terrain}', rect = [1, 1, 3, 9] }}]");
        let [whole, burnt] = ["false", "true"].map(|ruined| {
            let spec = one_ruin("width = 5").replace("true", ruined) + &areas;
            // The middle of the column of cells west of the building.
            ship_and_redraw(&Sandbox::town(&spec), "a").crop(3 * 16 + 4, 3 * 16, 4, 48)
        });
        assert_eq!(burnt.count(ASH) > 0, has_ash, "{terrain}");
        let is_smoked = burnt
            .colors()
            .iter()
            .any(|color| !whole.colors().contains(color));
        assert_eq!(is_smoked, is_changed, "{terrain}");
    }
}

#[test]
fn a_town_of_ruins_levels_off() {
    let tiles = |count: usize| {
        let forms = ["width = 5", "width = 7, wall = 'brick'"].into_iter();
        let map = Sandbox::town(&town_of(forms.cycle().take(count), true)).shipped("a");
        let mut tiles: Vec<i32> = placements(&map).iter().map(|placed| placed.tile).collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles.len()
    };
    let [one, many, more] = [2, 48, 96].map(tiles);
    assert!(
        one < many && many == more && more < 320,
        "{one}, {many}, {more}"
    );
}

#[test]
fn an_artists_kit_burns_with_no_colours_of_fire() {
    let Some(sheet) = corpus("tiled/kenney-tiny-town/Tilemap/tilemap.png") else {
        return;
    };
    let project = Sandbox::empty();
    project.copy_folder(&checkout("tests/tiny-town"), ".");
    project.write("kits/tiny/tilemap.png", fs::read(sheet).unwrap());
    let whole = (
        ship_and_redraw(&project, "a"),
        project.json("out/maps/a.json"),
    );
    project.edit(
        "towns/a.toml",
        "roof_rows = 2 }",
        "roof_rows = 2, ruined = true }",
    );
    let burnt = (
        ship_and_redraw(&project, "a"),
        project.json("out/maps/a.json"),
    );
    assert_eq!(whole.1["letters"], burnt.1["letters"]);
    let brightness = |color: &Color| color[..3].iter().map(|part| u32::from(*part)).sum::<u32>();
    let is_dark = |color: &&Color| brightness(color) < 200;
    let tile = number(&whole.1["tile"]) as u32;
    let [before, after] = [whole.0, burnt.0].map(|town| {
        let roof = town.crop(7 * tile, 2 * tile, 7 * tile, 3 * tile);
        roof.pixels.iter().filter(is_dark).count()
    });
    assert!(after > before + 300, "{before}, {after}");
}

#[test]
fn a_stamp_burns_and_a_kit_gives_the_colours() {
    let kit = "extends = 'village'\nramps.char = ['#010203', '#111213', '#212223']\n\
               stamps.booth = { from = 'props.kiosk', door = 1 }";
    for keys in ["stamp = 'booth'", "width = 5"] {
        let town = ship_and_redraw(&with_kit(kit, &one_ruin(keys)), "a");
        assert!(
            town.count([1, 2, 3, 255]) > 20 && town.count(DARK) == 0,
            "{keys}"
        );
    }
}

#[test]
fn a_burnt_prop_has_the_footprint_of_the_whole_one() {
    for (whole, burnt) in [
        ("tree", "charred-tree"),
        ("bush", "burnt-bush"),
        ("hedge", "burnt-hedge"),
        ("fence", "burnt-fence"),
        ("lamp", "broken-lamp"),
        ("barrel", "broken-barrel"),
        ("fruit-crate", "burnt-crate"),
        ("pot", "broken-pot"),
        ("kiosk", "burnt-stall"),
        ("fountain", "dry-fountain"),
        ("tuft", "dry-tuft"),
    ] {
        let [whole, burnt] = [whole, burnt].map(|name| VILLAGE.catalog.props.get(name).unwrap());
        assert_eq!(
            (whole.footprint, whole.stand),
            (burnt.footprint, burnt.stand)
        );
    }
}
