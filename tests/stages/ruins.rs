//! A town before and after a fire.

use serde_json::Value;

use crate::support::json::list;
use crate::support::manual::code_blocks_in;
use crate::support::picture::Picture;
use crate::support::redraw::{redraw, ship_and_redraw};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;
use crate::support::stage::Stage;

/// They stand close together, so that their ash overlaps.
const BUILDINGS: [&str; 4] = [
    "at = [1, 4], to = 'room', lock = 'brass', wings = [{ bay = 4 }], width = 7, door = 2",
    "at = [9, 4], width = 6, cutaway = true",
    "at = [16, 4], roof_shape = 'flat', stair = 'east', door = false",
    "at = [23, 7], tower = 'lighthouse'",
];

/// A town with the `BUILDINGS` once for each of `keys`, and a lever that sets it on fire.
fn project(keys: &[&str]) -> Sandbox {
    let mut buildings = String::new();
    for (copy, keys) in keys.iter().enumerate() {
        for (index, building) in BUILDINGS.iter().enumerate() {
            buildings += &format!("{{ id = 'b{index}-{copy}', {building}, {keys} }},\n");
        }
    }
    let town = format!(
        "size = [28, 15]\narrival = [0, 14]\nareas = [{{ terrain = 'path', rect = [0, 12, 28, 1] }}]\n\
         props = [{{ id = 'torch', kind = 'lever', at = [3, 14], sets = 'fire' }}]\n\
         scatter = [{{ kind = 'pebbles', rect = [0, 0, 28, 12], density = 0.2 }}]\n\
         buildings = [\n{buildings}]"
    );
    let settings = "exports = ['tiled', 'godot']\nflags = { fire = false, flood = false }\nkeys.brass = 'game'";
    Sandbox::new(&[
        ("forge.toml", settings),
        ("towns/a.toml", &town),
        ("interiors/room.toml", "size = [6, 6]"),
    ])
}

fn stage(is_burnt: bool) -> Stage {
    let mut stage = Stage::default();
    stage.values.insert("fire".into(), is_burnt.into());
    stage
}

/// Without the row of the lever, which shows the flag.
fn above_lever(town: &Picture) -> Picture {
    town.crop(0, 0, town.width, 13 * 16)
}

fn assert_stages_are_the_plain_towns(project: &Sandbox) -> Value {
    assert_eq!(project.warnings(), [""; 0]);
    let map = project.shipped("a");
    assert_output_is_sound(project);
    let atlas = project.picture("out/maps/a.png");
    for (is_burnt, sheet) in [(false, "door-wood"), (true, "door-wood-ruined")] {
        let stage = stage(is_burnt);
        let staged = stage.of(&map);
        let plain = self::project(&[&format!("ruined = {is_burnt}")]);
        let drawn = above_lever(&redraw(&staged, &atlas));
        let differences = drawn.differences(&above_lever(&ship_and_redraw(&plain, "a")));
        assert!(differences.is_empty(), "{is_burnt}: {differences:?}");
        assert_eq!(list(&staged["lights"]).is_empty(), is_burnt);
        assert_eq!(list(&staged["windows"]).is_empty(), is_burnt);
        let mut warps = list(&map["warps"]).to_vec();
        warps.retain(|warp| stage.allows(&warp["when"]));
        assert_eq!(warps.len(), 1);
        assert_eq!(warps[0]["door"], sheet);
        assert!(map["doors"][sheet].is_object());
    }
    map
}

#[test]
fn a_condition_changes_the_pictures_and_nothing_that_is_walked() {
    let map = assert_stages_are_the_plain_towns(&project(&["ruined = 'fire'"]));
    let plain = project(&["ruined = false"]).shipped("a");
    for field in ["letters", "heights", "spots", "changes"] {
        assert_eq!(map[field], plain[field], "{field}");
    }
}

#[test]
fn a_ruin_may_take_turns_with_a_whole_building() {
    let project = project(&["when = 'not fire'", "when = 'fire', ruined = true"]);
    // The seed goes by the `id`.
    let town = project.read("towns/a.toml");
    let town = town.replace("-0'", "-whole'").replace("-1'", "-0'");
    project.write("towns/a.toml", town);
    assert_stages_are_the_plain_towns(&project);
}

#[test]
fn a_door_that_was_unlocked_stays_so_through_the_fire() {
    let project = project(&["ruined = 'fire'"]);
    project.edit("forge.toml", "'game'", "{ at = 'game', spent = true }");
    let map = project.shipped("a");
    let [whole, burnt] = [0, 1].map(|index| &map["warps"][index]["lock_id"]);
    assert!(whole.is_number() && whole == burnt);
}

#[test]
fn a_condition_that_cannot_work_gets_a_message() {
    for (keys, words) in [
        ("ruined = 'fier'", "did you mean `fire`?"),
        ("ruined = 1", "`true`, `false` or a condition"),
        ("ruined = 'flood'", "no play makes `flood` true"),
        ("ruined = 'fire', when = 'not fire'", "never true while"),
    ] {
        let stderr = project(&[keys]).run("check").stderr;
        assert!(stderr.contains(words), "{stderr}");
    }
}

#[test]
fn the_hamlet_of_the_reference_burns_but_for_its_chapel() {
    let blocks = code_blocks_in("specs.md", "toml");
    let block = |text: &str| blocks.iter().find(|block| block.contains(text)).unwrap();
    let project = Sandbox::new(&[
        ("forge.toml", block("flags.fire")),
        ("towns/a.toml", block("towns/hamlet.toml")),
    ]);
    assert_eq!(project.warnings(), [""; 0]);
    let map = project.shipped("a");
    let doors: Vec<&Value> = list(&map["warps"])
        .iter()
        .map(|warp| &warp["door"])
        .collect();
    assert_eq!(doors, ["door-wood", "door-wood-ruined", "door-wood"]);
}
