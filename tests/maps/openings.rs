//! What `passage`, `doors`, wide doors and a kit's `solid` come to.

use serde_json::json;

use crate::support::json::{letters, list};
use crate::support::kits::{pixel_block, with_kit};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

/// A town of 9 by 6 with one building of 9 by 4.
fn building(keys: &str) -> String {
    format!(
        "size = [9, 6]\narrival = [0, 5]\nspokes = false\n\
         [[buildings]]\nid = 'b'\nat = [0, 1]\nwidth = 9\nroof_rows = 2\n{keys}\n"
    )
}

fn front_row(keys: &str) -> String {
    letters(&Sandbox::town(&building(keys)).shipped("a"))[4].to_owned()
}

#[test]
fn a_passage_is_open_from_front_to_back_and_the_ground_shows_in_it() {
    let project = Sandbox::town(&building(
        "passage = [3, 4]\n[[areas]]\nterrain = 'sand'\nrect = [3, 0, 2, 6]",
    ));
    assert_eq!(
        letters(&project.shipped("a"))[1..5],
        ["...nn....", "XXXnnXXXX", "XXXnnXXXX", "XXXnnXXXX"]
    );
    assert_output_is_sound(&project);

    let in_the_arch = || {
        project.ok("town a --scale 1");
        project.picture("preview/a.png").pixel(64, 72)
    };
    let on_sand = in_the_arch();
    project.edit("towns/a.toml", "sand", "cobble");
    assert_ne!(in_the_arch(), on_sand);
}

#[test]
fn the_main_door_makes_way_and_is_there_only_if_it_leads_somewhere() {
    assert_eq!(front_row("passage = [3, 4]"), "XXX..XXXX");
    assert_eq!(front_row("passage = [3, 4]\nto = 'x'"), "XXX..XEXX");
    assert_eq!(front_row("doors = [{ bay = 4, to = 'x' }]"), "XXXXEXXXX");
    assert_eq!(
        front_row("to = 'x'\ndoors = [{ bay = 4, to = 'x', letter = 'Q' }]"),
        "XXXEQXXXX"
    );
}

#[test]
fn each_door_has_its_own_keys_and_spot() {
    let map = Sandbox::town(&building(
        "to = 'x'\nhours = [9, 17]\ndoor_style = 'door-red'\n\
         doors = [{ bay = 1, id = 'side', to = 'a#b', one_way = true, properties.bell = true }]",
    ))
    .shipped("a");
    let [main, side] = list(&map["warps"]) else {
        panic!("{}", map["warps"]);
    };
    assert_eq!(main["hours"], json!([9, 17]));
    assert_eq!(
        *side,
        json!({ "at": [1, 4], "to": "a#b", "door": "door-red", "map": "a", "land": [4, 5],
                "facing": "north", "one_way": true, "properties": { "bell": true } })
    );
    assert_eq!(map["spots"]["side"], json!([1, 5]));
}

#[test]
fn a_wide_door_is_a_warp_on_each_cell_and_one_wide_sheet() {
    let project = Sandbox::town(&building("to = 'x'\ndoor_style = 'door-barn'"));
    let map = project.shipped("a");
    assert_eq!(letters(&map)[4], "XXXXEEXXX");
    assert!(map["warps"][0].get("door_column").is_none());
    assert_eq!(map["warps"][1]["door_column"], 1);
    assert_eq!(map["doors"]["door-barn"]["width"], 2);
    assert_eq!(project.picture("out/doors/door-barn.png").size(), (96, 32));
}

#[test]
fn openings_that_cannot_be_built_are_refused() {
    for (keys, words) in [
        ("passage = [0]", "clear of the corners"),
        ("passage = [3]\nwings = [{ bay = 3 }]", "corner of a wing"),
        (
            "passage = [3]\ndoor = 4\nto = 'x'",
            "between it and the passage",
        ),
        ("passage = [3]\nshop_windows = [3]", "bay 3 has the passage"),
        (
            "passage = [3]\ntrims = ['sign@3']",
            "would cover the passage",
        ),
        (
            "door = 2\nto = 'x'\ndoors = [{ bay = 2, to = 'x' }]",
            "two doors share bay 2",
        ),
        (
            "door = 7\nto = 'x'\ndoor_style = 'door-barn'",
            "from 1 to 6",
        ),
        ("doors = [{ to = 'x' }]", "`bay`"),
        ("doors = [{ bay = 2 }]", "`to`"),
        (
            "doors = [{ bay = 2, to = 'x', id = 'B' }]",
            "duplicate-name",
        ),
    ] {
        Sandbox::town(&building(keys)).refuses(&[words]);
    }
    let project = Sandbox::town(&building("hours = [1, 2]\ndoors = [{ bay = 2, to = 'x' }]"));
    assert!(project.warnings()[0].contains("for the main door"));
}

#[test]
fn an_error_names_the_door_that_is_cut_off() {
    Sandbox::town(&building(
        "to = 'x'\ndoors = [{ bay = 7, to = 'x' }]\n[[props]]\nkind = 'barrel'\nat = [7, 5]",
    ))
    .refuses(&["unreachable-door", "the door at [7, 4] of the building `b`"]);
}

fn arch_kit(keys: &str) -> String {
    format!("extends = 'village'\n[props.arch]\nfrom = 'props.boulder'\n{keys}")
}

#[test]
fn a_prop_blocks_and_claims_only_its_solid_cells() {
    let town = "size = [4, 3]\narrival = [3, 2]\nareas = [{ terrain = 'water', rect = [1, 0, 1, 1] }]\n\
                props = [{ kind = 'arch', at = [0, 0] }, { kind = 'fence', at = [1, 1] }]";
    let project = with_kit(&arch_kit("solid = ['X.X', ' x.. ']"), town);
    assert_eq!(letters(&project.shipped("a")), ["owo.", "of..", "...."]);
    project.edit("towns/a.toml", "at = [1, 1]", "at = [0, 1]");
    project.refuses(&["overlap"]);

    for (keys, words) in [
        ("solid = ['X?X']", "not `?`"),
        ("solid = ['X.X', 'X']", "the first has 3"),
        ("solid = ['...']", "at least one"),
        ("solid = []", "at least one"),
        ("solid = ['X.X']\nfootprint = [2, 1]", "`footprint`"),
        ("solid = ['X.X']\nwalk = true", "`stand`"),
    ] {
        with_kit(&arch_kit(keys), town).refuses(&["bad-spec", words]);
    }
}

#[test]
fn a_stamp_stands_on_the_rows_of_its_solid() {
    let kit = format!(
        "extends = 'village'\n[stamps.mill]\nsolid = ['.XXX.', '.X.X.']\nkey.a = 'red.2'\n{}",
        pixel_block("a", 80, 64)
    );
    let town = "size = [5, 5]\narrival = [0, 0]\nspokes = false\n\
                buildings = [{ id = 'b', at = [0, 0], stamp = 'mill', to = 'x' }]";
    let project = with_kit(&kit, town);
    assert_eq!(
        letters(&project.shipped("a")),
        [".....", ".....", ".XXX.", ".XEX.", "....."]
    );
    project.write(
        "towns/a.toml",
        format!("{town}\nprops = [{{ kind = 'barrel', at = [2, 3] }}]"),
    );
    project.refuses(&["overlap"]);
    project.write("towns/a.toml", town.replace("to =", "depth = 3, to ="));
    assert!(project.warnings()[0].contains("`solid`"));
    project.edit("kits/mine/kit.toml", "['.XXX.', '.X.X.']", "['XXX']");
    project.refuses(&["bad-spec", "rows of 5"]);
}

#[test]
fn a_gate_that_its_building_hides_is_invisible() {
    let with_gate = |keys: &str, y: i32| {
        Sandbox::town(&format!(
            "size = [8, 9]\narrival = [0, 8]\nprops = [{{ kind = 'gate', at = [3, {y}] }}]\n\
             buildings = [{{ id = 'h', at = [1, 1], width = 6, passage = [2, 3]{keys} }}]"
        ))
    };
    for (keys, front) in [("", 5), (", wings = [{ bay = 1, width = 4 }]", 6)] {
        let hidden = with_gate(keys, 3);
        assert_eq!(
            hidden.warnings(),
            ["invisible: the gate at [3, 3] is wholly hidden in the passage of the building `h`"]
        );
        let help = format!("front row, where y is {front}");
        assert!(hidden.ok("check").stderr.contains(&help), "{keys}");
        // One row in, it shows through the arch.
        for y in [front - 1, front] {
            assert_eq!(with_gate(keys, y).warnings(), [""; 0], "{keys} {y}");
        }
    }
}
