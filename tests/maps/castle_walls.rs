//! Castle walls, and how they meet towers and gates.

use proptest::prelude::*;
use runtime::{Cell, Grid, Rect, Size};
use serde_json::Value;

use crate::support::json::{letters, list, number};
use crate::support::random::seeded;
use crate::support::redraw::redraw;
use crate::support::sandbox::Sandbox;

const TILE: u32 = 16;
const GATEHOUSE: &str = "{ id = 'gate', at = [18, 26], width = 4, roof_shape = 'battlement', \
    wall = 'ashlar', depth = 2, passage = [1, 2] }";

/// A ring of wall from [8, 12] to [31, 30].
fn castle(props: &str, buildings: &str) -> String {
    format!(
        "size = [44, 40]\narrival = [0, 39]\nspokes = false\n\
        props = [{{ kind = 'castle-wall', ring = [8, 12, 24, 19] }}, {props}]\nbuildings = [{buildings}]\n"
    )
}

/// Whether open cells lead from outside the ring to its middle.
fn is_breached(map: &Value) -> bool {
    let rows = letters(map);
    let open = Grid::from_fn(Size::new(44, 40), |cell| {
        rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.'
    });
    let parts = open.connected_parts(|is_open| is_open);
    let mut with_middle = parts
        .iter()
        .filter(|part| part.contains(&Cell::new(20, 21)));
    with_middle.any(|part| part.contains(&Cell::new(0, 0)))
}

/// Whether the ground shows all the way from the north-west corner of the map to the ring's middle.
fn shows_a_gap(project: &Sandbox, map: &Value) -> bool {
    let mut objects_only = map.clone();
    for row in objects_only["ground"].as_array_mut().unwrap() {
        row.as_array_mut().unwrap().fill((-1).into());
    }
    let picture = redraw(&objects_only, &project.picture("out/maps/a.png"));
    let nothing = picture.pixel(0, 0);
    let clear = Grid::from_fn(Size::new(44, 40) * TILE as i32, |point| {
        picture.pixel(point.x as u32, point.y as u32) == nothing
    });
    let middle = Cell::new(20, 18) * TILE as i32;
    assert!(clear[middle]);
    clear.connected_parts(|is_clear| is_clear)[0].contains(&middle)
}

proptest! {
    #![proptest_config(seeded(10))]

    /// Each building stands somewhere astride one side of the ring, or at its corner.
    #[test]
    fn a_ring_stays_closed_through_any_buildings(
        picks in prop::array::uniform4((0..5usize, 3..10i32, 0..10i32, 0..5i32))
    ) {
        let mut buildings = String::new();
        for ((x, y), (form, width, across, down)) in [(8, 21), (31, 21), (20, 12), (8, 30)].into_iter().zip(picks) {
            let tower_rows = (width.min(8) + 1) / 2;
            let (keys, rows) = [
                ("tower = 'cone'", tower_rows),
                ("tower = 'keep', storeys = 1", tower_rows),
                ("tower = 'lighthouse'", tower_rows),
                ("roof_shape = 'battlement', door = false", 5),
                ("roof_rows = 3, door = false", 5),
            ][form];
            let (x, y) = (x - across % width.min(7), y - down % rows);
            buildings += &format!("{{ id = '{x} {y}', at = [{x}, {y}], width = {width}, {keys} }},");
        }
        let project = Sandbox::town(&castle("", &buildings));
        let map = project.shipped("a");
        prop_assert!(!is_breached(&map), "{buildings}");
        prop_assert!(!shows_a_gap(&project, &map), "{buildings}");
    }
}

#[test]
fn a_missing_cell_is_a_breach_and_shows() {
    let open_ring = castle("", "").replace(
        "ring = [8, 12, 24, 19]",
        "line = [[19, 12], [8, 12], [8, 30], [31, 30], [31, 12], [21, 12]]",
    );
    let project = Sandbox::town(&open_ring);
    let map = project.shipped("a");
    assert!(is_breached(&map) && shows_a_gap(&project, &map));
}

#[test]
fn a_wall_leaves_a_passage_open_and_a_portcullis_locks_it() {
    assert!(is_breached(
        &Sandbox::town(&castle("", GATEHOUSE)).shipped("a")
    ));

    let portcullis =
        "{ kind = 'portcullis', line = [[19, 30], [20, 30]], id = 'bars', lock = 'seal' }";
    let spots = "spots = { inside = [20, 20], outside = [3, 3] }\n\
        warps = [{ at = [20, 21], to = 'x' }]\n";
    let project = Sandbox::town(&(castle(portcullis, GATEHOUSE) + spots));
    let settings = |spot: &str| format!("external = ['x']\nkeys.seal = 'a#{spot}'");
    project.write("forge.toml", settings("outside"));
    assert_eq!(project.errors(), Vec::<String>::new());
    project.write("forge.toml", settings("inside"));
    assert_ne!(project.errors(), Vec::<String>::new());
}

#[test]
fn a_wall_stands_in_for_a_tower_that_is_not_there() {
    let tower = "{ id = 't', tower = 'keep', at = [7, 20], when = 'built' }";
    let project = Sandbox::town(&castle("", tower));
    project.write("forge.toml", "flags.built = 'game'");
    let map = project.shipped("a");
    let on_plot = list(&map["objects"]).iter().filter(|object| {
        object["kind"] == "castle-wall" && object["at"] == serde_json::json!([8, 21])
    });
    let whens: Vec<&Value> = on_plot.map(|object| &object["when"]).collect();
    assert_eq!(whens, [&serde_json::json!({ "not": { "flag": "built" } })]);
}

#[test]
fn plain_walls_may_cross_and_one_that_is_all_built_on_is_reported() {
    let crossing = "{ kind = 'castle-wall', line = [[20, 8], [20, 16]] }";
    assert_eq!(
        Sandbox::town(&castle(crossing, "")).warnings(),
        Vec::<String>::new()
    );
    let named = crossing.replace("line", "id = 'spur', line");
    Sandbox::town(&castle(&named, "")).refuses(&["overlap"]);
    let hidden = "{ kind = 'castle-wall', at = [18, 29] }";
    let warnings = Sandbox::town(&castle(hidden, GATEHOUSE)).warnings();
    assert!(matches!(&warnings[..], [only] if only.contains("built on already")));
}

#[test]
fn a_longer_wall_adds_no_tile() {
    let count = |side: i32| {
        let spec = format!(
            "size = [60, 60]\narrival = [0, 0]\nprops = [{{ kind = 'castle-wall', ring = [4, 8, {side}, {side}] }}]"
        );
        let map = Sandbox::town(&spec).shipped("a");
        number(&map["atlas"]["count"])
    };
    assert_eq!(count(8), count(50));
    assert!(count(8) <= 55);
}

/// Every pixel that a wall fills alone is filled with a building on it too, and a floor is left clear.
#[test]
fn a_wall_looks_whole_behind_a_low_building() {
    let objects = |line: &str, buildings: &str| {
        let project = Sandbox::town(&format!(
            "size = [16, 20]\narrival = [0, 19]\nspokes = false\nbuildings = [{buildings}]\n\
            props = [{{ kind = 'castle-wall', line = {line} }}]"
        ));
        let mut map = project.shipped("a");
        for row in map["ground"].as_array_mut().unwrap() {
            row.as_array_mut().unwrap().fill((-1).into());
        }
        let picture = redraw(&map, &project.picture("out/maps/a.png"));
        Grid::from_fn(Size::new(16, 20) * TILE as i32, |point| {
            picture.pixel(point.x as u32, point.y as u32) != picture.pixel(0, 0)
        })
    };
    for line in ["[[0, 8], [15, 8]]", "[[0, 9], [15, 9]]", "[[7, 4], [7, 8]]"] {
        let alone = objects(line, "");
        for keys in [
            "door = false",
            "door = false, roof_shape = 'hipped'",
            "door = false, roof_shape = 'front-gable'",
            "door = false, roof_shape = 'battlement', passage = [1, 2]",
            "door = false, roof_shape = 'flat', stair = 'east'",
            "tower = 'keep', storeys = 1",
        ] {
            let built = objects(line, &format!("{{ id = 'h', at = [5, 8], {keys} }}"));
            let is_walked = keys.contains("stair");
            let rows = if is_walked { 8 } else { 9 };
            let mut above = Rect::new(0, 0, 16 * TILE as i32, rows * TILE as i32).cells();
            let hole = above.find(|point| alone[*point] && !built[*point]);
            assert_eq!(hole, None, "{line}, {keys}");
            let on_roof = Cell::new(7, 8) * TILE as i32 + Cell::new(8, 10);
            assert_eq!(built[on_roof], !is_walked, "{line}, {keys}");
        }
    }
}
