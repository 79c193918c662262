//! What the story's keys come to on a laid-out map, and how what forge places makes room for them.

use runtime::{Cell, Rect, When};
use world::{Map, Section, WarpKind, condition_text};

use crate::support::layout::{sound_town, story};
use crate::support::sandbox::Sandbox;

fn map(text: &str) -> Map {
    sound_town(text, &story(["fire", "ice"], &["gem"])).map
}

fn text(when: &When) -> String {
    when.as_deref().map(condition_text).unwrap_or_default()
}

/// The cells of the objects that one section has placed.
fn cells_of(map: &Map, section: Section) -> Vec<Cell> {
    let objects = map
        .objects
        .iter()
        .filter(|object| object.entry.section == section);
    objects
        .flat_map(|object| object.footprint.cells())
        .collect()
}

#[test]
fn a_thing_is_a_whole_entry_and_its_rules_stay_off_its_warp() {
    let map = map("size = [9, 9]
        props = [{ id = 'gate', kind = 'fence', line = [[1, 1], [3, 1]], when = 'FIRE', needs = 'not ice', \
                   lock = ' Gem', takes = ['gem', 'gem'], toggles = 'ice', to = 'b' }]");
    let [thing] = &map.story.things.raw[..] else {
        panic!("{:?}", map.story.things)
    };
    assert_eq!(
        thing.cells,
        Rect::new(1, 1, 3, 1).cells().collect::<Vec<_>>()
    );
    assert_eq!(
        serde_json::to_string(&thing.rules).unwrap(),
        r#"{"when":{"flag":"fire"},"needs":{"not":{"flag":"ice"}},"lock":"gem","takes":["gem","gem"],"toggles":["ice"]}"#
    );
    for object in &map.objects {
        assert_eq!(text(&object.blocks_when()), "fire and not gate is used");
    }
    let warp = &map.warps[thing.warp.unwrap()];
    assert_eq!(warp.kind, WarpKind::Thing("gate".into()));
    assert!(
        warp.cells.is_empty() && warp.when.is_none() && warp.needs.is_none() && warp.lock.is_none()
    );
}

#[test]
fn a_building_takes_its_wings_and_its_door_with_it() {
    let map = map("size = [9, 9]
        styles.default = { when = 'not fire', sets = 'ice' }
        buildings = [{ id = 'inn', at = [1, 1], wings = [{ bay = 1 }], to = 'b', needs = 'gem' }]");
    let whens: Vec<String> = map
        .objects
        .iter()
        .map(|object| text(&object.when))
        .collect();
    assert_eq!(whens, ["not fire", "not fire"]);
    let door = &map.warps.raw[0];
    assert_eq!([text(&door.when), text(&door.needs)], ["not fire", "gem"]);
    assert_eq!(door.flags.sets, ["ice".into()]);
    assert_eq!(map.collision.letters, map.terrain);
}

#[test]
fn scatter_goes_round_every_stage() {
    let town = |when: &str| {
        map(&format!(
            "size = [30, 30]
            areas = [{{ terrain = 'water', rect = [3, 20, 5, 5]{when} }}, {{ terrain = 'path', rect = [0, 27, 30, 1]{when} }}, {{ terrain = 'path', rect = [0, 16, 30, 1]{when} }},
                     {{ height = 1, rect = [10, 10, 6, 1]{when} }}]
            buildings = [{{ id = 'inn', at = [3, 3], door = false{when} }}]
            scatter = [{{ kind = 'tree', rect = [0, 0, 30, 30], density = 0.5 }}]"
        ))
    };
    let always = town("");
    let sometimes = town(", when = 'fire'");
    let trees = cells_of(&sometimes, Section::Scatter);
    assert!(trees.len() > 10);
    assert_eq!(trees, cells_of(&always, Section::Scatter));
}

#[test]
fn a_border_is_open_wherever_a_stage_needs_that() {
    let map = map("size = [7, 3]
        border = 'fence'
        areas = [{ terrain = 'water', rect = [1, 0, 1, 1], when = 'fire' }, { terrain = 'sand', rect = [2, 0, 1, 1], when = 'fire' }]
        props = [{ id = 'gate', kind = 'barrel', at = [3, 0], lock = 'gem' }, { kind = 'barrel', at = [4, 0], when = 'ice' }]
        warps = [{ at = [5, 0], to = 'b', when = 'ice' }]");
    let posts = cells_of(&map, Section::Border);
    let columns: Vec<i32> = posts
        .iter()
        .filter(|cell| cell.y == 0)
        .map(|cell| cell.x)
        .collect();
    assert_eq!(columns, [0, 2, 6]);
}

const STREET: &str = "size = [9, 11]\nbuildings = [{ id = 'inn', door_at = [4, 4], to = 'b' }]\n";
const ROAD: &str = "{ terrain = 'cobble', rect = [0, 10, 9, 1] }";

#[test]
fn a_spoke_goes_round_what_comes_and_goes_or_else_under_it() {
    let spoke = |guard: [i32; 2]| {
        let map = map(&format!(
            "{STREET}areas = [{ROAD}]
            entities = [{{ id = 'guard', kind = 'k', at = {guard:?}, solid = true, when = 'fire' }}]"
        ));
        assert_eq!(map.terrain[Cell::new(4, 5)], b'p');
        map.terrain[guard.into()] == b'p'
    };
    assert!(!spoke([4, 7]));
    assert!(spoke([4, 5]));
}

#[test]
fn a_spoke_lies_on_an_area_that_comes_and_goes() {
    let map = map(&format!(
        "{STREET}areas = [{ROAD}, {{ terrain = 'sand', rect = [3, 7, 3, 1], when = 'fire' }}]"
    ));
    assert_eq!(map.terrain[Cell::new(4, 7)], b'p');
    let changed: Vec<_> = map
        .story
        .ground
        .iter()
        .flat_map(|change| &change.cells)
        .collect();
    assert_eq!(changed, [&Cell::new(3, 7), &Cell::new(5, 7)]);
}

#[test]
fn the_spot_of_a_prop_is_open_in_every_stage_if_it_can_be() {
    let spot = |size: &str| {
        let map = map(&format!(
            "size = {size}
            areas = [{{ terrain = 'water', rect = [0, 1, 1, 1], when = 'fire' }}]
            props = [{{ id = 'keg', kind = 'barrel', at = [0, 0] }}]"
        ));
        map.spots.get("keg").unwrap().cell.unwrap()
    };
    assert_eq!(spot("[2, 2]"), Cell::new(1, 0));
    assert_eq!(spot("[1, 2]"), Cell::new(0, 1));
}

#[test]
fn a_zone_keeps_to_the_cells_that_can_have_its_terrain_while_it_is_there() {
    let map = map("plan = 'gg..'
        areas = [{ terrain = 'sand', rect = [0, 0, 1, 1], when = 'fire' }, { terrain = 'tall-grass', rect = [2, 0, 1, 1], when = 'fire' }]
        zones = [
          { id = 'ever', kind = 'k', terrain = 'tall-grass' },
          { id = 'before', kind = 'k', terrain = 'tall-grass', when = 'not fire' },
          { id = 'after', kind = 'k', terrain = 'tall-grass', when = 'fire' },
        ]");
    let columns: Vec<Vec<i32>> = map
        .zones
        .iter()
        .map(|zone| zone.cells.iter().map(|cell| cell.x).collect())
        .collect();
    assert_eq!(columns, [vec![0, 1, 2], vec![0, 1], vec![1, 2]]);
}

#[test]
fn a_mat_is_its_own_warp_while_no_other_replaces_it() {
    let project = Sandbox::new(&[
        ("forge.toml", "external = ['x']\nflags.late = 'game'"),
        (
            "towns/a.toml",
            "size = [3, 1]\narrival = [0, 0]\nwarps = [{ at = [2, 0], to = 'room' }]",
        ),
        (
            "interiors/room.toml",
            "size = [6, 5]\nwarps = [{ at = [2, 4], to = 'x', when = 'late' }]",
        ),
    ]);
    project.ok("ship");
    let room: runtime::MapData = serde_json::from_str(&project.read("out/maps/room.json")).unwrap();
    let warps: Vec<String> = room
        .warps
        .iter()
        .map(|warp| format!("{} {} {}", warp.at, warp.to, text(&warp.when)))
        .collect();
    assert_eq!(
        warps,
        ["[2, 4] x late", "[2, 4] leave not late", "[3, 4] leave "]
    );
}
