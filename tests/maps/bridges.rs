//! Piers and arched bridges: their letters, their objects and their messages.

use serde_json::{Value, json};

use crate::support::json::{letters, list, number};
use crate::support::kits::with_kit;
use crate::support::sandbox::Sandbox;

/// A river three cells wide, from north to south, with further areas.
fn river(areas: &str) -> String {
    format!(
        "size = [9, 6]\narrival = [0, 0]\n\
         areas = [{{ terrain = 'water', rect = [3, 0, 3, 6] }}, {areas}]\n"
    )
}

fn objects_of<'a>(map: &'a Value, kind: &str) -> Vec<&'a Value> {
    let objects = list(&map["objects"]).iter();
    objects.filter(|object| object["kind"] == kind).collect()
}

#[test]
fn rails_block_the_ground_beside_an_arched_bridge_only() {
    for (terrain, beside) in [
        ("wood-bridge", "..fwwwf.."),
        ("stone-bridge", "..fwwwf.."),
        ("pier", "...www..."),
        ("bridge", "...www..."),
    ] {
        let town = river(&format!("{{ terrain = '{terrain}', rect = [2, 2, 5, 2] }}"));
        let project = Sandbox::town(&town);
        assert_eq!(project.warnings(), [""; 0]);
        let deck = "..=====..";
        let wanted = ["...www...", beside, deck, deck, beside, "...www..."];
        assert_eq!(letters(&project.shipped("a")), wanted, "{terrain}");
    }
}

#[test]
fn a_bridge_that_is_wider_than_long_still_crosses_its_stream() {
    let town = "size = [7, 8]\narrival = [0, 0]\nareas = [{ terrain = 'water', rect = [3, 0, 1, 8] }, \
                { terrain = 'stone-bridge', rect = [2, 2, 3, 4] }]";
    let map = Sandbox::town(town).shipped("a");
    assert_eq!(letters(&map)[1..3], ["..fwf..", "..===.."]);
}

#[test]
fn the_gate_knows_of_the_rails() {
    let bridge = "{ terrain = 'wood-bridge', rect = [2, 2, 5, 2] }";
    let lamp = "props = [{ kind = 'lamp', at = [2, 1] }]";
    Sandbox::town(&(river(bridge) + lamp)).refuses(&["bad-ground", "lamp"]);

    // The only way onto the bridge would be from the side.
    let shut_in = |terrain: &str| {
        let areas = format!(
            "{{ terrain = 'void', rect = [0, 1, 2, 5] }}, {{ terrain = '{terrain}', rect = [2, 2, 5, 2] }}"
        );
        Sandbox::town(&(river(&areas) + "warps = [{ at = [8, 2], to = 'x' }]")).errors()
    };
    assert_eq!(shut_in("pier"), [""; 0]);
    assert_eq!(shut_in("wood-bridge").len(), 1);
}

#[test]
fn the_near_rail_is_sorted_after_every_walker_on_the_bridge() {
    // The second lies along the bottom of the map.
    for (y, rows) in [(2, 2), (5, 1)] {
        let bridge = format!("{{ terrain = 'stone-bridge', rect = [2, {y}, 5, {rows}] }}");
        let map = Sandbox::town(&river(&bridge)).shipped("a");
        let rails = objects_of(&map, "rail");
        let bases: Vec<i32> = rails.iter().map(|rail| number(&rail["base"])).collect();
        assert_eq!(bases, [y, y + rows]);
        let covers = |rail: &Value, row: i32| {
            let mut cells = list(&rail["cells"]).iter();
            cells.any(|cell| cell[0] == 4 && cell[1] == row)
        };
        assert!(covers(rails[1], y + rows - 1));
        assert!(covers(rails[0], y - 1) && !covers(rails[0], y));
    }
}

#[test]
fn a_raised_structure_has_the_heights_and_decks_of_a_plain_bridge() {
    let shipped = |terrain: &str| {
        let town = format!(
            "size = [9, 5]\narrival = [0, 0]\nareas = [{{ height = 1, rect = [0, 0, 3, 5] }}, \
             {{ height = 1, rect = [6, 0, 3, 5] }}, {{ terrain = '{terrain}', height = 1, rect = [3, 2, 3, 1] }}]"
        );
        Sandbox::town(&town).shipped("a")
    };
    let decks = |map: &Value| -> Vec<Value> {
        let decks = objects_of(map, "deck").into_iter();
        decks
            .map(|deck| json!([deck["at"], deck["height"], !list(&deck["cells"]).is_empty()]))
            .collect()
    };
    let plain = shipped("bridge");
    assert_eq!(decks(&plain).len(), 3);
    for terrain in ["wood-bridge", "stone-bridge", "pier"] {
        let map = shipped(terrain);
        assert_eq!(map["letters"], plain["letters"]);
        assert_eq!(map["heights"], plain["heights"]);
        assert_eq!(decks(&map), decks(&plain), "{terrain}");
    }
}

#[test]
fn a_bridge_that_cannot_be_arched_says_why() {
    let bridge = "{ terrain = 'wood-bridge', rect = [2, 2, 5, 1] }";
    for (other, why) in [
        (
            "{ terrain = 'wood-bridge', rect = [4, 3, 1, 1] }",
            "it is not a rectangle",
        ),
        (
            "{ terrain = 'pier', rect = [4, 3, 1, 2] }",
            "its rail would cut off the bridge at [4, 3]",
        ),
        (
            "{ height = 1, rect = [6, 0, 3, 6] }",
            "its cells are at different heights",
        ),
    ] {
        let project = Sandbox::town(&river(&format!("{bridge}, {other}")));
        let wanted =
            format!("no-effect: the wood-bridge at [2, 2] is drawn flat, with no rails: {why}");
        assert_eq!(project.warnings(), [wanted]);
        let map = project.shipped("a");
        assert!(objects_of(&map, "rail").is_empty() && !letters(&map).concat().contains('f'));
    }
}

#[test]
fn the_terrains_of_the_shore_take_no_letter() {
    let town = "size = [6, 2]\narrival = [0, 1]\nareas = [\
        { terrain = 'sea', rect = [0, 0, 1, 1] }, { terrain = 'deep-sea', rect = [1, 0, 1, 1] }, \
        { terrain = 'shallows', rect = [2, 0, 1, 1] }, { terrain = 'quay', rect = [3, 0, 1, 1] }, \
        { terrain = 'pier', rect = [4, 0, 1, 1] }]";
    assert_eq!(letters(&Sandbox::town(town).shipped("a"))[0], "wwws=.");

    // They follow whatever a kit makes of the terrains that they are like.
    let kit = "extends = 'village'\n[terrain.cobble]\nlike = 'path'\nfrom = 'terrain.rock'\n\
               [terrain.bridge]\nletter = 'b'\nfrom = 'terrain.soil'\n\
               [terrain.shallows]\nletter = 'h'\nfrom = 'terrain.sand'";
    let project = with_kit(kit, town);
    assert_eq!(project.warnings(), [""; 0]);
    assert_eq!(letters(&project.shipped("a"))[0], "wwhpb.");
}

#[test]
fn a_structure_with_a_letter_of_its_own_is_laid_by_a_plan() {
    let kit = "extends = 'village'\n[terrain.logs]\nletter = 'L'\noverlay = 'bridge'\n\
               structure = { form = 'trestles', from = 'terrain.soil' }";
    let project = with_kit(
        kit,
        "arrival = [0, 0]\nplan = '''\n..w..\n.LLL.\n..w..\n'''",
    );
    assert_eq!(project.warnings(), [""; 0]);
    assert_eq!(letters(&project.shipped("a")), [".fwf.", ".LLL.", ".fwf."]);
}
