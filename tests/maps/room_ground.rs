//! What terrain, heights and scatter do to an interior's letters and pictures.

use serde_json::{Value, json};

use crate::support::json::{cell, letters, list, text};
use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

const TILE: u32 = 16;
/// Two halls with a thin wall between them, which a doorway pierces far to the south.
const HALLS: &str = "plan = '''
#CCCCCCCCC#
#AAAAAAAAA#
#....#....#
#....#....#
#....#....#
#....#....#
#....#....#
#....#....#
#....#....#
#....d....#
##D########
'''
";

/// A town whose one warp leads to the interior `room`, which has this spec.
fn cellar(room: &str) -> Sandbox {
    let project =
        Sandbox::town("size = [3, 1]\narrival = [0, 0]\nwarps = [{ at = [2, 0], to = 'room' }]");
    project.write("interiors/room.toml", room);
    project
}

fn name_at(map: &Value, x: usize, y: usize) -> &str {
    text(&map["legend"][&letters(map)[y][x..=x]]["is"])
}

/// Some cells of the room's preview.
fn picture_of(project: &Sandbox, [x, y, width, height]: [u32; 4]) -> Picture {
    project.ok("interiors room --scale 1");
    let whole = project.picture("preview/room.png");
    whole.crop(x * TILE, y * TILE, width * TILE, height * TILE)
}

#[test]
fn terrain_lies_on_the_floor_alone() {
    let project = cellar(
        "plan = '''\n#CCCCCC#\n#AAAAAA#\n#.rr.O.#\n#......#\n#......#\n###D####\n'''\n\
         areas = [{ terrain = 'sand', rect = [0, 0, 8, 6] }, { terrain = 'water', rect = [0, 0, 8, 4] }]",
    );
    assert_eq!(
        letters(&project.shipped("room")),
        [
            "#CCCCCC#", "#AAAAAA#", "#wrrwOw#", "#wwwwww#", "#nnnnnn#", "###D####"
        ]
    );
    assert_output_is_sound(&project);
}

#[test]
fn a_terrain_with_a_letter_of_the_plan_takes_a_spare_one() {
    let project = cellar(
        "size = [8, 6]\nzones = [{ id = 'z', kind = 'z', terrain = 'soil' }]\nareas = [\n\
         { terrain = 'grass', rect = [1, 2, 1, 1] }, { terrain = 'soil', rect = [2, 2, 1, 1] },\n\
         { terrain = 'slime', rect = [3, 2, 1, 1] }, { terrain = 'goo', rect = [4, 2, 1, 1] }]",
    );
    project.write("forge.toml", "kit = 'mine'");
    project.write(
        "kits/mine/kit.toml",
        "extends = 'village'\n\
         terrain.slime = { letter = 'D', walk = false, from = 'terrain.sand' }\n\
         terrain.goo = { letter = '0', from = 'terrain.sand' }",
    );
    let map = project.shipped("room");
    assert_eq!(letters(&map)[2], "#1320..#");
    let names: Vec<&str> = (1..6).map(|x| name_at(&map, x, 2)).collect();
    assert_eq!(names, ["grass", "soil", "slime", "goo", "floor"]);
    assert_eq!(map["legend"]["2"]["walk"], false);
    assert_eq!(map["zones"][0]["cells"], json!([[2, 2]]));
    assert!(
        list(&map["warps"])
            .iter()
            .all(|warp| cell(&warp["at"]).1 == 5)
    );
}

#[test]
fn mats_stairs_and_walls_are_level_with_the_floor_before_them() {
    let project = cellar(
        "plan = '''\n#CCC#\n#AUA#\n#...#\n#...#\n#...#\n##D##\n'''\n\
         heights = '''\n00000\n00000\n03330\n01110\n01110\n00000\n'''\n\
         areas = [{ terrain = 'stairs', rect = [2, 3, 1, 1] }]\n\
         warps = [{ at = [2, 1], to = 'a' }]",
    );
    let heights = &project.shipped("room")["heights"];
    assert_eq!(heights[1], "33333");
    assert_eq!(heights[3], "11^11");
    assert_eq!(heights[5], "11111");
}

#[test]
fn a_layout_hands_down_its_ground_and_a_floor_replaces_that() {
    let project = cellar("layout = 'base'\nareas = [{ terrain = 'path', rect = [2, 2, 2, 1] }]");
    project.write(
        "interiors/base.toml",
        "draft = true\nsize = [8, 6]\nground = 'rock'\n\
         groups = [{ at = [1, 2], areas = [{ terrain = 'water', rect = [0, 0, 2, 1] }] }]\n\
         areas = [{ terrain = 'sand', rect = [3, 2, 2, 1] }]",
    );
    assert_eq!(letters(&project.shipped("room"))[2], "#wwpnkk#");
    project.edit("interiors/room.toml", "areas", "floor = 'tile'\nareas");
    assert_eq!(letters(&project.shipped("room"))[2], "#wwpn..#");
}

#[test]
fn a_bank_is_drawn_against_the_floor_which_is_else_as_it_was() {
    let pool = "areas = [{ terrain = 'water', rect = [2, 4, 2, 2] }]";
    let drawn = |floor: &str, areas: &str, cells| {
        picture_of(
            &cellar(&format!("{HALLS}floor = '{floor}'\n{areas}")),
            cells,
        )
    };
    let south = [0, 7, 11, 4];
    assert!(drawn("tile", pool, south) == drawn("tile", "", south));
    let corner = [2, 4, 1, 1];
    assert!(drawn("tile", pool, corner) != drawn("boards", pool, corner));
}

#[test]
fn nothing_shows_across_a_thin_wall() {
    let east = [6, 0, 5, 7];
    let bare = picture_of(&cellar(HALLS), east);
    for paint in ["terrain = 'water'", "height = 2"] {
        for when in ["", ", when = 'flood'"] {
            let project = cellar(&format!(
                "{HALLS}areas = [{{ {paint}, rect = [0, 0, 6, 5]{when} }}]"
            ));
            project.write(
                "forge.toml",
                "flags.flood = true\nlints.never-happens = 'allow'",
            );
            assert!(picture_of(&project, east) == bare, "{paint}{when}");
        }
    }
}

#[test]
fn a_cliff_face_stops_at_a_wall() {
    let project = cellar(
        "plan = '''\n#CCCCCC#\n#AAAAAA#\n#......#\n#####..#\n#......#\n#......#\n#......#\n#D######\n'''\n\
         cliff_rows = 3\nareas = [{ height = 1, rect = [1, 2, 6, 1] }]",
    );
    assert_eq!(
        letters(&project.shipped("room"))[3..6],
        ["#####%%#", "#...%%%#", "#...%%%#"]
    );
}

#[test]
fn scatter_keeps_clear_of_doorways_and_landings() {
    let project = cellar(
        "plan = '''\n#CCCCCCCCC#\n#AAAAAAAAA#\n#.........#\n#.........#\n#.........#\n#.........#\n\
         ##ddddddd##\n#.........#\n#.........#\n#.........#\n#.........#\n#####D#####\n'''\n\
         scatter = [{ kind = 'barrel', rect = [0, 0, 11, 12], density = 1 }]",
    );
    let barrels = |project: &Sandbox| -> Vec<(usize, usize)> {
        let map = project.shipped("room");
        let cells = (0..12).flat_map(|y| (0..11).map(move |x| (x, y)));
        cells
            .filter(|(x, y)| name_at(&map, *x, *y) == "solid")
            .collect()
    };
    let before = barrels(&project);
    assert!(before.iter().all(|(_, y)| [3, 9].contains(y)), "{before:?}");
    let (x, y) = before[0];
    project.edit("towns/a.toml", "'room'", &format!("'room#{x},{y}'"));
    assert_eq!(barrels(&project), before[1..]);
}

#[test]
fn a_wallpaper_chooses_the_cliff_and_the_stairs_of_its_rooms_alone() {
    let plateau = "areas = [{ height = 1, rect = [0, 0, 8, 4] }, { terrain = 'stairs', rect = [5, 4, 1, 1] }]";
    let project = cellar(&format!("size = [8, 8]\n{plateau}"));
    let town = format!(
        "size = [8, 8]\narrival = [0, 7]\nwarps = [{{ at = [2, 7], to = 'room' }}]\n{plateau}"
    );
    project.write("towns/a.toml", town);
    let drawn = || {
        project.ok("town a --scale 1 --deny-warnings");
        let [cliff, stairs] = [2, 5].map(|x| picture_of(&project, [x, 4, 1, 1]));
        let middle = stairs.crop(6, 4, 4, 8);
        (project.picture("preview/a.png"), cliff, middle)
    };
    let (town, cliff, stairs) = drawn();

    project.write("forge.toml", "kit = 'mine'");
    project.write(
        "kits/mine/kit.toml",
        "extends = 'village'\n\
         wallpapers.stripe = { from = 'wallpapers.sprig', top = 'wood', cliff = 'ice', fittings.stairs = 'slide' }\n\
         cliffs.ice = { from = 'cliffs.rock', swap.brown = 'blue', rim = 'blue' }\n\
         fittings.slide = { from = 'fittings.stairs', layout = 'quarters', swap.stone = 'blue' }",
    );
    let (same_town, ice, slide) = drawn();
    assert!(town == same_town && cliff != ice && stairs != slide);
}
