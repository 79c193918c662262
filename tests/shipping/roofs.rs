//! Flat roofs and cutaways: what they ship, how they are drawn, and what they cost in tiles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::files::checkout;
use crate::support::json::{cell, find_by, letters, list, number, text};
use crate::support::kits::{pixel_block, with_kit};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

const WALKED: &str = "roof_shape = 'flat'\nstair = 'east'\nto = 'x'";
const CUTAWAY: &str = "cutaway = true";

/// A town with one building, whose top left cell is [2, 4].
fn town_with(keys: &str) -> String {
    format!("size = [38, 26]\narrival = [0, 0]\n[[buildings]]\nid = 'b'\nat = [2, 4]\n{keys}\n")
}

fn fixture() -> Sandbox {
    let project = Sandbox::empty();
    project.copy_folder(&checkout("tests/rooftops"), ".");
    project
}

/// Rows 3 to 9 and columns 1 to 8 of some rows of letters.
fn excerpt(rows: &Value) -> Vec<&str> {
    list(rows)[3..10]
        .iter()
        .map(|row| &text(row)[1..9])
        .collect()
}

#[test]
fn a_walked_roof_ships_as_letters_and_heights() {
    let map = Sandbox::town(&town_with(WALKED)).shipped("a");
    let expected = [
        "........", ".RRRRR..", ".RRRRRS.", ".RRRRRS.", ".XXXXXS.", ".XXEXXS.", "........",
    ];
    assert_eq!(excerpt(&map["letters"]), expected);
    let expected = [
        "00000000", "01111100", "01111110", "01111110", "00000010", "000000^0", "00000000",
    ];
    assert_eq!(excerpt(&map["heights"]), expected);
}

#[test]
fn a_cutaway_ships_its_room_and_a_cover_over_it() {
    let map = Sandbox::town(&town_with(&format!("{CUTAWAY}\nwidth = 4"))).shipped("a");
    let expected = [
        "........", ".XXXX...", ".XAAX...", ".XFFX...", ".XFFX...", ".XFFX...", ".XXEX...",
    ];
    assert_eq!(excerpt(&map["letters"]), expected);
    assert!(list(&map["warps"]).is_empty() && map["heights"].is_null());
    let inside = json!([[3, 6], [4, 6], [3, 7], [4, 7], [3, 8], [4, 8], [4, 9]]);
    assert_eq!(find_by(&map["objects"], "kind", "cover")["inside"], inside);
    assert_eq!(map["spots"]["b"], json!([4, 10]));
}

#[test]
fn a_floor_takes_a_letter_that_the_kit_and_the_doors_leave() {
    let kit = "extends = 'village'\n[terrain.moss]\nfrom = 'terrain.grass'\nletter = 'R'";
    let map = with_kit(kit, &town_with(&format!("{WALKED}\nletter = 'S'"))).shipped("a");
    let meaning = |x: usize, y: usize| &map["legend"][&letters(&map)[y][x..=x]]["is"];
    assert_eq!(
        [meaning(2, 4), meaning(7, 7), meaning(4, 8)],
        ["roof", "roof-stair", "door"]
    );
    assert!(map["legend"]["R"].is_null());
}

#[test]
fn what_is_placed_by_rule_keeps_off_floors_and_a_spoke_leads_to_a_doorway() {
    let spec = "size = [20, 12]\narrival = [9, 9]\nborder = 'fence'\n\
                areas = [{ terrain = 'path', rect = [1, 10, 18, 1] }]\n\
                scatter = [{ kind = 'flowers', rect = [0, 0, 20, 12], density = 1 }]\n\
                buildings = [{ id = 'r', at = [0, 0], roof_shape = 'flat', stair = 'east', door = false },\n\
                { id = 'c', at = [12, 1], cutaway = true }]";
    let map = Sandbox::town(spec).shipped("a");
    let rows = letters(&map);
    assert_eq!([&rows[0][..7], &rows[1][..7]], ["RRRRRff", "RRRRRS."]);
    assert_eq!([&rows[7][13..16], &rows[9][13..16]], [".p.", ".p."]);
    let flowers = list(&map["objects"])
        .iter()
        .filter(|object| object["kind"] == "flowers");
    let letter_under = |object: &Value| {
        let (x, y) = cell(&object["at"]);
        rows[y as usize].as_bytes()[x as usize]
    };
    assert_eq!(
        flowers.map(letter_under).collect::<BTreeSet<_>>(),
        [b'.'].into()
    );
}

#[test]
fn parapets_are_drawn_behind_and_before_what_is_on_the_roof() {
    let props = "[[props]]\nkind = 'flowers'\nat = [3, 4]\n[[props]]\nkind = 'barrel'\nat = [3, 6]";
    let map = Sandbox::town(&(town_with(WALKED) + props)).shipped("a");
    let kinds: Vec<&str> = list(&map["objects"])
        .iter()
        .map(|object| text(&object["kind"]))
        .collect();
    assert_eq!(
        kinds,
        [
            "parapet", "flowers", "barrel", "parapet", "building", "stair"
        ]
    );
}

#[test]
fn a_prop_casts_its_shadow_on_a_roof_and_in_a_room() {
    for keys in [WALKED, CUTAWAY] {
        let floor_under = |props: &str| {
            let project = Sandbox::town(&(town_with(keys) + props));
            project.ok("town --scale 1 --inside");
            project.picture("preview/a.png").crop(5 * 16, 6 * 16, 2, 10)
        };
        let bare = floor_under("[[props]]\nkind = 'flowers'\nat = [0, 9]");
        assert!(
            bare != floor_under("[[props]]\nkind = 'shelf'\nat = [3, 6]"),
            "{keys}"
        );
    }
}

/// With the cover on, neither the room nor its lamp may show by a pixel.
#[test]
fn a_cover_of_any_form_hides_its_room() {
    for form in [
        "",
        "roof_shape = 'hipped'",
        "roof_shape = 'flat'",
        "roof_shape = 'battlement'",
        "roof_shape = 'front-gable'\nstoreys = 2\njetty = true",
        "roof_shape = 'gambrel'\ngables = 2",
        "roof_shape = 'front-gable'\nterrace = true",
        "roof = 'thatch'",
        "roof = 'thatch'\nroof_shape = 'hipped'",
        "storeys = 3\ndepth = 6",
    ] {
        let preview = |room: &str, option: &str| {
            let project =
                Sandbox::town(&town_with(&format!("{CUTAWAY}\nwidth = 8\n{form}\n{room}")));
            project.ok(&format!("town --scale 1 {option}"));
            ["a", "a.night"].map(|name| project.picture(&format!("preview/{name}.png")))
        };
        let row = if form.contains("depth") { 10 } else { 7 };
        let other = format!(
            "wallpaper = 'cave'\nfloor = 'marble'\n[[props]]\nkind = 'lantern'\nat = [3, {row}]"
        );
        assert!(preview("", "") == preview(&other, ""), "{form}");
        assert!(
            preview("", "--inside") != preview(&other, "--inside"),
            "{form}"
        );
    }
}

#[test]
fn a_wider_or_taller_building_adds_few_tiles() {
    for keys in ["roof_shape = 'flat'\nto = 'x'", WALKED, CUTAWAY] {
        let count = |width: i32, storeys: i32| {
            let size = format!("{keys}\nwidth = {width}\nstoreys = {storeys}");
            number(&Sandbox::town(&town_with(&size)).shipped("a")["atlas"]["count"])
        };
        let (middling, largest) = (count(12, 3), count(32, 8));
        assert!(largest <= middling + 8, "{keys}: {middling} and {largest}");
    }
}

#[test]
fn a_kit_supplies_the_paving_the_coping_and_the_steps() {
    let part = |table: &str, color: &str| {
        format!(
            "[{table}]\nkey = {{ a = '{color}' }}\n{}",
            pixel_block("a", 16, 16)
        )
    };
    let kit = format!(
        "extends = 'village'\n[ramps]\nteal = ['#001111', '#002222', '#003333', '#004444', '#005555']\n\
         [walls.w]\nfrom = 'walls.brick'\ncoping = 'teal'\n{}\
         [roofs.r]\nfrom = 'sheets.r'\nslice = [1, 1, 1, 1]\n{}{}",
        part("walls.w.steps", "#010203"),
        part("roofs.r.flat", "#040506"),
        part("sheets.r", "#070809"),
    );
    let project = with_kit(
        &kit,
        &town_with(&format!("{WALKED}\nwall = 'w'\nroof = 'r'")),
    );
    project.ok("town --scale 1 --deny-warnings");
    let picture = project.picture("preview/a.png");
    for color in [[1, 2, 3, 255], [4, 5, 6, 255], [0, 0x55, 0x55, 255]] {
        assert!(picture.count(color) > 100, "{color:?}");
    }
    project.ok("kit --eject copy");
    project.edit("forge.toml", "mine", "copy");
    project.ok("town --scale 1");
    assert!(project.picture("preview/a.png") == picture);
}

#[test]
fn floors_are_drawn_with_tiles_of_any_size() {
    for tile in [8, 11, 24, 32] {
        let project = fixture();
        project.write(
            "kits/village/kit.toml",
            format!("extends = 'village'\ntile = {tile}"),
        );
        assert_output_is_sound(&project);
    }
}

#[test]
fn the_export_for_tiled_can_be_checked_again() {
    let game = fixture();
    assert_output_is_sound(&game);
    for ending in ["tmx", "tmj"] {
        let settings = format!("start = 'a'\n[tiled]\nmaps = ['*.{ending}']");
        let importer = Sandbox::new(&[("forge.toml", &settings)]);
        importer.copy_folder(&game.path("out/tiled"), ".");
        // The warps are on the roof and in the room. Parapets are rims, which are thin shapes.
        assert_eq!(
            importer.run("check --message-format json").codes("warning"),
            ["unread".to_owned()].into()
        );
        assert!(importer.ok("check").stdout.contains("2 warps"));
    }
}

#[test]
fn a_style_makes_cutaways_of_the_buildings_that_can_be_one() {
    let others = "[[buildings]]\nid = 't'\nat = [20, 12]\ntower = 'cone'\n[styles.default]\ncutaway = true\nto = 'x'";
    let map = Sandbox::town(&town_with(others)).shipped("a");
    assert_eq!(find_by(&map["objects"], "kind", "cover")["id"], "b");
    assert_eq!(list(&map["warps"]).len(), 1);
}

#[test]
fn ground_that_comes_and_goes_does_not_show_on_a_floor() {
    let floors_with = |area: &str| {
        let project = fixture();
        project.edit("towns/a.toml", "areas = [", &format!("areas = [{area}"));
        assert_output_is_sound(&project);
        project.ok("town --scale 1 --inside --set fair");
        let picture = project.picture("preview/a.png");
        [(1, 2, 5), (9, 3, 6), (18, 3, 2)]
            .map(|(x, y, width)| picture.crop(x * 16, y * 16, width * 16, 3 * 16))
    };
    let snow = "{ terrain = 'sand', rect = [0, 0, 22, 7], when = 'fair' }, ";
    assert!(floors_with(snow) == floors_with(""));
}
