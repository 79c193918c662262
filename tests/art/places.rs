//! The built-in props of harbours, farms, markets and the wild: what they block, and how gates meet fences.

use serde_json::Value;

use crate::support::json::{cell, find_by, letters, list, number};
use crate::support::kits::{KIT_LAWN, with_kit};
use crate::support::sandbox::Sandbox;

/// Each gate, with its size in cells.
const GATES: [(&str, [i32; 2]); 4] = [
    ("field-gate", [2, 1]),
    ("field-gate-east", [1, 2]),
    ("iron-gate", [3, 1]),
    ("iron-gate-east", [1, 2]),
];

/// A town of 9 by 9 cells that a `fence` cuts in two, but for a gate at [3, 3] with the further `keys`.
fn divided(fence: &str, (gate, [width, height]): (&str, [i32; 2]), keys: &str) -> String {
    let [before, after] = if width > height {
        [[0, 3, 3, 1], [3 + width, 3, 6 - width, 1]]
    } else {
        [[3, 0, 1, 3], [3, 3 + height, 1, 6 - height]]
    };
    format!(
        "size = [9, 9]\narrival = [0, 0]\nwarps = [{{ at = [8, 8], to = 'x' }}]\n\
         props = [{{ kind = '{fence}', rect = {before:?} }}, {{ kind = '{fence}', rect = {after:?} }}, \
         {{ kind = '{gate}', at = [3, 3], {keys} }}]"
    )
}

#[test]
fn a_gate_is_a_lock_that_opens_only_from_the_side_of_its_key() {
    for gate in GATES {
        let project = Sandbox::town(&divided("fence", gate, "id = 'g', lock = 'k'"));
        project.write("forge.toml", "external = ['x']\nkeys.k = 'a#1,1'");
        let map = project.shipped("a");
        let looks = list(&map["objects"])
            .iter()
            .filter(|object| object["id"] == "g");
        let [shut, open] = looks.collect::<Vec<_>>()[..] else {
            panic!("{} should have two pictures", gate.0);
        };
        assert_ne!(shut["cells"], open["cells"]);
        assert_eq!(number(&shut["base"]).min(number(&open["base"])), 3);

        project.edit("forge.toml", "a#1,1", "a#7,7");
        project.refuses(&["unreachable"]);
    }
}

/// The tiles of the object whose footprint starts on a cell.
fn tiles_at(map: &Value, at: [i32; 2]) -> Vec<i32> {
    let mut objects = list(&map["objects"]).iter();
    let object = objects.find(|object| cell(&object["at"]) == at.into());
    let tiles = list(&object.unwrap()["cells"]).iter();
    tiles.map(|tile| number(&tile[2])).collect()
}

#[test]
fn a_fence_runs_up_to_a_gate_as_it_would_to_more_fence() {
    for fence in ["fence", "dry-wall", "railing", "hedge"] {
        for gate in GATES {
            let map = Sandbox::town(&divided(fence, gate, "id = 'g'").replace("[8, 8]", "[1, 1]"))
                .shipped("a");
            let [width, height] = gate.1;
            let [middle, before, after] = if width > height {
                [[1, 3], [2, 3], [3 + width, 3]]
            } else {
                [[3, 1], [3, 2], [3, 3 + height]]
            };
            for end in [before, after] {
                assert_eq!(
                    tiles_at(&map, end),
                    tiles_at(&map, middle),
                    "{fence}, {gate:?}"
                );
            }
        }
    }
}

#[test]
fn a_fence_does_not_join_the_front_of_a_gate_nor_a_prop_that_is_no_gateway() {
    let props = "props = [{ kind = 'fence', at = [[1, 1], [4, 2], [3, 5], [6, 1]] }, \
                 { kind = 'field-gate', at = [4, 1] }, { kind = 'bench', at = [4, 5] }]";
    let map = Sandbox::town(&format!("{KIT_LAWN}{props}")).shipped("a");
    let alone = tiles_at(&map, [1, 1]);
    assert_eq!(tiles_at(&map, [4, 2]), alone);
    assert_eq!(tiles_at(&map, [3, 5]), alone);
    assert_ne!(tiles_at(&map, [6, 1]), alone);
}

#[test]
fn a_fence_ends_by_itself_once_a_kits_gateway_has_vanished() {
    let kit = "extends = 'village'\n[props.bars]\nfrom = 'props.crate'\ngateway = true";
    let fence = "{ kind = 'fence', at = [2, 2] }";
    let preview = |props: &str, options: &str| {
        let project = with_kit(kit, &format!("{KIT_LAWN}props = [{props}]"));
        project.write("forge.toml", "kit = 'mine'\nkeys.k = 'a#0,0'");
        project.ok(&format!("town --scale 1 {options}"));
        project.picture("preview/a.png").crop(32, 32, 16, 16)
    };
    let both = format!("{fence}, {{ id = 'g', kind = 'bars', at = [3, 2], lock = 'k' }}");
    let alone = preview(fence, "");
    assert!(preview(&both, "") != alone);
    assert!(preview(&both, "--used g") == alone);
}

#[test]
fn boats_float_on_any_water_block_it_and_move() {
    let boats = "rowing-boat rowing-boat-east rowing-boat-north rowing-boat-south sailing-boat \
                 sailing-boat-east ship ship-east buoy sea-rock";
    for water in ["water", "sea"] {
        let mut town = format!(
            "size = [12, 42]\narrival = [0, 0]\nareas = [{{ terrain = '{water}', rect = [1, 1, 11, 41] }}]\n"
        );
        for (index, boat) in boats.split(' ').enumerate() {
            let y = 2 + 4 * index;
            town += &format!("[[props]]\nid = '{boat}'\nkind = '{boat}'\nat = [3, {y}]\n");
        }
        let map = Sandbox::town(&town).shipped("a");
        let moving: Vec<&Value> = list(&map["animations"])
            .iter()
            .map(|item| &item["tile"])
            .collect();
        for boat in boats.split(' ') {
            let object = find_by(&map["objects"], "id", boat);
            let y = cell(&object["at"]).1 as usize;
            assert_eq!(&letters(&map)[y][3..4], "o", "{boat} on {water}");
            let mut tiles = list(&object["cells"]).iter();
            assert!(tiles.any(|tile| moving.contains(&&tile[2])), "{boat}");
        }
    }
}

#[test]
fn what_is_walked_under_blocks_only_with_its_feet() {
    for (kind, row, blocked) in [
        ("ruined-arch", 4, ".o.o....."),
        ("washing-line", 4, ".o.o....."),
        ("bunting", 4, ".o...o..."),
        ("tent", 5, ".o.o....."),
    ] {
        let town = format!("{KIT_LAWN}props = [{{ kind = '{kind}', at = [1, 4] }}]");
        assert_eq!(letters(&Sandbox::town(&town).shipped("a"))[row], blocked);
    }
}

#[test]
fn fires_and_lanterns_glow_and_give_light() {
    for kind in [
        "brazier",
        "campfire",
        "lantern-post",
        "stone-lantern",
        "ship",
    ] {
        let town = format!("{KIT_LAWN}props = [{{ kind = '{kind}', at = [1, 6] }}]");
        let map = Sandbox::town(&town).shipped("a");
        assert_eq!(list(&map["lights"]).len(), 1, "{kind}");
        assert!(!list(&map["windows"]).is_empty(), "{kind}");
    }
}
