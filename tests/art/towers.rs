//! Round towers and battlements.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::json::{letters, list, number};
use crate::support::kits::{pixel_block, with_kit};
use crate::support::picture::Picture;
use crate::support::redraw::{at_time, redraw};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

const KINDS: [&str; 5] = ["cone", "keep", "lighthouse", "silo", "windmill"];
const BATTLEMENT: &str = "roof_shape = 'battlement', wall = 'ashlar', door = false";

/// A town with one building, whose top left cell is [6, 20].
fn spec(keys: &str) -> String {
    format!(
        "size = [44, 40]\narrival = [0, 39]\nbuildings = [{{ id = 'b', at = [6, 20], {keys} }}]"
    )
}

fn town(keys: &str) -> Sandbox {
    Sandbox::town(&spec(keys))
}

fn preview(project: &Sandbox) -> [Picture; 2] {
    project.ok("town a --scale 1");
    ["preview/a.png", "preview/a.night.png"].map(|path| project.picture(path))
}

fn cells(map: &Value) -> &[Value] {
    list(&map["objects"][0]["cells"])
}

fn tile_count(keys: &str) -> usize {
    let map = town(keys).shipped("a");
    let tiles: BTreeSet<i32> = cells(&map).iter().map(|cell| number(&cell[2])).collect();
    tiles.len()
}

#[test]
fn a_tower_blocks_its_base_and_rises_above_it() {
    for (width, base) in [
        (2, vec!["XX"]),
        (3, vec!["XXX", "XEX"]),
        (7, vec!["XXXXXXX", "XXXXXXX", "XXXXXXX", ".XXEXX."]),
    ] {
        let door = if width > 2 { ", to = 'x'" } else { "" };
        let map = town(&format!("tower = 'cone', width = {width}{door}")).shipped("a");
        let rows = letters(&map);
        let built: Vec<&str> = rows
            .iter()
            .filter(|row| row.contains('X'))
            .map(|row| &row[6..6 + width])
            .collect();
        assert_eq!(built, base);
        assert!(rows[20].contains('X'));
        assert!(cells(&map).iter().any(|cell| number(&cell[1]) < 16));
    }
}

#[test]
fn tiles_level_off_as_a_tower_grows() {
    let towers = KINDS.map(|kind| format!("tower = '{kind}'"));
    for form in towers.iter().map(String::as_str).chain([BATTLEMENT]) {
        let [wide, wider] = [20, 32].map(|width| tile_count(&format!("{form}, width = {width}")));
        assert!(wider <= wide + 2 && wide <= 175, "{form}: {wide}, {wider}");
    }
    for form in ["tower = 'cone'", "tower = 'keep'", "tower = 'silo'"] {
        let [low, tall] = [2, 8].map(|storeys| tile_count(&format!("{form}, storeys = {storeys}")));
        assert!(tall == low && low <= 35, "{form}: {low}, {tall}");
    }
}

#[test]
fn sails_turn_in_eight_frames_and_leave_the_door_alone() {
    let project = town("tower = 'windmill', to = 'x'");
    let map = project.shipped("a");
    assert_output_is_sound(&project);
    assert!(cells(&map).iter().any(|cell| number(&cell[0]) < 5));
    let atlas = project.picture("out/maps/a.png");
    let frames: Vec<Picture> = (0..=8)
        .map(|frame| redraw(&at_time(&map, frame * 110), &atlas))
        .collect();
    let door = |picture: &Picture| picture.crop(7 * 16, 21 * 16, 16, 16);
    for (index, frame) in frames.iter().enumerate().skip(1) {
        assert!(*frame != frames[index - 1]);
        assert_eq!(*frame == frames[0], index == 8);
        assert!(door(frame) == door(&frames[0]));
    }
}

#[test]
fn a_lighthouse_shines_only_at_night() {
    let map = town("tower = 'lighthouse'").shipped("a");
    let westmost = |cells: &[Value]| cells.iter().map(|cell| number(&cell[0])).min();
    assert!(westmost(cells(&map)) >= Some(5));
    assert!(westmost(list(&map["windows"])) <= Some(3));
    assert_eq!(map["lights"][0]["radius"], 5);
}

#[test]
fn every_key_that_a_tower_takes_changes_its_picture() {
    let plain = preview(&town("tower = 'cone', to = 'x'"));
    for key in [
        "wall = 'log'",
        "roof = 'thatch'",
        "color = 'pink'",
        "roof_rows = 2",
        "storeys = 3",
        "door_style = 'door-red'",
        "windows = []",
        "trims = ['hanging@1']",
        "trims = ['sconce@0']",
        "trims = ['box@1']",
        "trims = ['ivy@0']",
        "trims = ['dormer@1']",
        "trims = ['porch@1']",
    ] {
        let project = town(&format!("tower = 'cone', to = 'x', {key}"));
        assert!(preview(&project)[0] != plain[0], "{key}");
    }
}

#[test]
fn a_key_that_cannot_work_gets_a_message() {
    for (keys, words) in [
        ("tower = 'spire'", "no tower"),
        ("tower = 'cone', width = 1", "`width`"),
        ("tower = 'cone', wings = [{ bay = 0 }]", "square buildings"),
        ("tower = 'cone', passage = [1]", "square buildings"),
        ("tower = 'cone', depth = 2", "square buildings"),
        ("tower = 'cone', cutaway = true", "square buildings"),
        ("tower = 'silo', to = 'x'", "`width` of 3"),
        (
            "tower = 'cone', width = 7, door = 1, to = 'x'",
            "from 2 to 4",
        ),
        ("tower = 'cone', trims = ['chimney@1']", "a ridge"),
        ("tower = 'keep', trims = ['dormer@1']", "a wide roof"),
        (
            "tower = 'keep', windows = [], trims = ['box@1']",
            "no window",
        ),
        (
            "tower = 'keep', storeys = 1, to = 'x', trims = ['hanging@1']",
            "cover the door",
        ),
        (
            &format!("{BATTLEMENT}, trims = ['dormer@1']"),
            "needs a roof",
        ),
    ] {
        town(keys).refuses(&[words]);
    }
    for keys in [
        "tower = 'keep', color = 'red'",
        "tower = 'cone', door_style = 'door-red'",
        &format!("{BATTLEMENT}, roof_rows = 2, roof = 'slate'"),
    ] {
        let warnings = town(keys).warnings();
        assert!(
            matches!(&warnings[..], [only] if only.starts_with("no-effect")),
            "{keys}: {warnings:?}"
        );
    }
}

#[test]
fn a_tower_passes_over_the_square_keys_of_its_styles() {
    let styles = "styles.default = { roof_shape = 'hipped', depth = 3, cutaway = true }\n";
    let styled = Sandbox::town(&format!("{styles}{}", spec("tower = 'cone'")));
    assert!(preview(&styled) == preview(&town("tower = 'cone'")));
}

#[test]
fn a_battlement_has_a_roof_inside_only_if_it_is_given_one() {
    let [bare, _] = preview(&town(BATTLEMENT));
    let [roofed, _] = preview(&town(&format!("{BATTLEMENT}, roof = 'slate'")));
    let changed = bare.differences(&roofed);
    assert!(changed.len() > 1000);
    assert!(changed.iter().all(|(_, y)| *y < 23 * 16 + 4));
}

#[test]
fn a_kits_own_tower_is_drawn_at_any_tile_size_and_ejects() {
    let sliced = |table: &str, color: &str| {
        let pixels = pixel_block("a", 6, 6);
        format!("[{table}.whole]\nslice = [2, 2, 2, 2]\nkey = {{ a = '{color}' }}\n{pixels}")
    };
    let pieces = sliced("walls", "#123456")
        + &sliced("roofs", "#654321")
        + "[towers.mine]\ncap = 'dome'\nwall = 'whole'\nroof = 'whole'\ntaper = 8\ninset = 4\n\
           [props.mine]\nrampart = 'whole'\nfrom = 'fittings.wall-walk'\n";
    let mut spec = "size = [50, 16]\narrival = [0, 15]\n\
        props = [{ kind = 'mine', line = [[0, 12], [49, 12], [49, 4]] }]\nbuildings = [\n"
        .to_owned();
    for (index, kind) in KINDS.iter().chain(&["mine"]).enumerate() {
        let x = 2 + 6 * index;
        spec += &format!("{{ id = '{kind}', tower = '{kind}', at = [{x}, 12] }},\n");
    }
    spec += &format!("{{ id = 'gate', at = [40, 8], passage = [2], {BATTLEMENT} }}]");
    for tile in [8, 16, 21] {
        let project = with_kit(
            &format!("extends = 'village'\ntile = {tile}\n{pieces}"),
            &spec,
        );
        let before = preview(&project);
        for color in [[0x12, 0x34, 0x56, 0xff], [0x65, 0x43, 0x21, 0xff]] {
            assert!(before[0].count(color) > tile * tile / 2, "{tile}");
        }
        project.ok("kit --eject copy");
        project.write("forge.toml", "kit = 'copy'\n");
        assert!(preview(&project) == before, "{tile}");
    }
}

#[test]
fn a_kits_tower_or_castle_wall_with_a_wrong_key_gets_a_message() {
    let lantern = "lantern = { frame = 'grey', glass = 'glass', lamp = 'glow' }";
    let project =
        |piece: &str| with_kit(&format!("extends = 'village'\n{piece}"), &spec(BATTLEMENT));
    for (piece, words) in [
        ("[towers.t]\nwall = 'mud'", "no wall"),
        ("[towers.t]\ntaper = 9", "`taper`"),
        ("[towers.t]\nsails = { cloth = 'plaster' }", "`spar`"),
        (
            &format!("[towers.t]\ncap = 'battlement'\n{lantern}"),
            "needs a roof",
        ),
        (
            "[props.p]\nfrom = 'props.bush'\nrampart = 'brick'\nwalk = true",
            "takes no `walk`",
        ),
    ] {
        project(piece).refuses(&[words]);
    }
    for keys in [
        "floor = { from = 'props.bush' }",
        "contrast = ['red', 'blue']",
        "cap = 'battlement'\ncolor = 'red'",
    ] {
        let warnings = project(&format!("[towers.t]\n{keys}")).warnings();
        assert!(
            warnings.iter().any(|text| text.contains("has no effect")),
            "{keys}"
        );
    }
}
