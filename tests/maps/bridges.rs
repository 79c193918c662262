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
            "{ terrain = 'wood-bridge', height = 0, rect = [2, 2, 5, 1] }, \
             { terrain = 'wood-bridge', height = 1, rect = [4, 2, 1, 1] }",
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

/// The same river between banks at two heights, with a warp on the east bank.
fn gorge([west, east]: [u8; 2], areas: &str) -> String {
    let banks = format!(
        "{{ height = {west}, rect = [0, 0, 3, 6] }}, {{ height = {east}, rect = [6, 0, 3, 6] }}"
    );
    river(&format!("{banks}, {areas}")) + "warps = [{ at = [8, 2], to = 'x' }]"
}

#[test]
fn a_structure_with_no_height_takes_that_of_its_banks() {
    let dry = "{ terrain = 'sand', rect = [3, 0, 3, 6] }, ";
    for terrain in ["wood-bridge", "stone-bridge", "pier"] {
        for (bed, rect) in [
            ("", "[3, 2, 3, 2]"),
            ("", "[2, 2, 5, 1]"),
            (dry, "[3, 1, 3, 4]"),
        ] {
            let shipped = |height: &str| {
                let areas = format!("{bed}{{ terrain = '{terrain}', rect = {rect}{height} }}");
                let project = Sandbox::town(&gorge([2, 2], &areas));
                assert_eq!(project.warnings(), [""; 0], "{areas}");
                project.shipped("a")
            };
            assert_eq!(shipped(""), shipped(", height = 2"), "{terrain} {rect}");
        }
    }
    let plain = gorge([2, 2], "{ terrain = 'bridge', rect = [3, 2, 3, 2] }");
    Sandbox::town(&plain).refuses(&["unreachable-warp"]);
}

#[test]
fn a_pier_goes_by_the_land_at_its_end_and_not_by_that_beside_it() {
    for (land, height) in [
        ("{ terrain = 'quay', height = 1, rect = [0, 0, 8, 3] }", '1'),
        ("{ terrain = 'quay', height = 1, rect = [0, 0, 8, 2] }", '1'),
        ("{ terrain = 'quay', height = 1, rect = [5, 0, 3, 9] }", '0'),
    ] {
        let town = format!(
            "size = [8, 9]\narrival = [0, 0]\nwarps = [{{ at = [3, 6], to = 'x' }}]\n\
             areas = [{{ terrain = 'sea', rect = [0, 4, 8, 5] }}, {land}, \
             {{ terrain = 'pier', rect = [3, 2, 2, 5] }}]"
        );
        let map = Sandbox::town(&town).shipped("a");
        let row = map["heights"][6].as_str().unwrap();
        assert_eq!(row.chars().nth(3), Some(height), "{land}");
    }
}

#[test]
fn a_bridge_between_uneven_banks_asks_for_a_height() {
    for rect in ["[3, 2, 3, 1]", "[2, 2, 5, 1]"] {
        let bridge = format!("{{ terrain = 'wood-bridge', rect = {rect} }}");
        let project = Sandbox::town(&gorge([1, 2], &bridge).replace("[8, 2]", "[0, 5]"));
        let warnings = project.warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains("joins land at heights 1 and 2"),
            "{warnings:?}"
        );
        assert!(project.ok("check").stderr.contains("the `height` of one"));
    }
    let with_stairs = "{ terrain = 'wood-bridge', rect = [3, 2, 3, 1] }, { terrain = 'stairs', rect = [6, 2, 1, 1] }";
    let project = Sandbox::town(&gorge([1, 2], with_stairs));
    assert_eq!(project.warnings(), [""; 0]);
}

#[test]
fn a_swimmer_cannot_climb_through_a_rail() {
    let swimming = |more: &str| {
        let bridge = "{ terrain = 'stone-bridge', rect = [2, 2, 5, 1] }";
        let project = Sandbox::town(&(river(bridge) + more));
        let settings = "external = ['x']\nkeys.swim = { at = 'game', opens = 'water' }";
        project.write("forge.toml", settings);
        project
    };
    let map = swimming("").shipped("a");
    assert_eq!(letters(&map)[1..4], ["..fffff..", "..=====..", "..fffff.."]);

    // The picture is the same as where nobody swims.
    let dry = Sandbox::town(&river("{ terrain = 'stone-bridge', rect = [2, 2, 5, 1] }"));
    let dry = dry.shipped("a");
    assert_eq!(
        [&map["ground"], &map["objects"]],
        [&dry["ground"], &dry["objects"]]
    );

    let boat = swimming("props = [{ kind = 'rowing-boat', at = [3, 3] }]");
    assert_eq!(boat.errors(), [""; 0]);
    swimming("props = [{ kind = 'barrel', at = [3, 3] }]").refuses(&["the rail of a bridge"]);
}

#[test]
fn messages_name_the_rail() {
    for when in ["", ", when = 'built'"] {
        for placed in [
            "props = [{ kind = 'bush', at = [2, 1] }]",
            "entities = [{ id = 'guard', kind = 'npc', at = [2, 1], solid = true }]",
        ] {
            let bridge = format!("{{ terrain = 'wood-bridge', rect = [2, 2, 5, 1]{when} }}");
            let project = Sandbox::town(&(river(&bridge) + placed));
            project.write("forge.toml", "flags.built = 'game'");
            project.refuses(&["stands on the rail of a bridge at [2, 1]"]);
            let text = project.run("check").stderr;
            assert!(
                text.contains("further off") && !text.contains("`solid`"),
                "{text}"
            );
        }
    }
    let town = river("{ terrain = 'wood-bridge', rect = [2, 2, 5, 1] }");
    Sandbox::town(&town.replace("[0, 0]", "[2, 1]")).refuses(&["is on bridge rail"]);
}
