//! Cliffs of crags: where their rock lies, what they cost, and a kit's own.

use serde_json::Value;

use crate::oracle::dice::Dice;
use crate::support::json::{letters, number};
use crate::support::kits::{pixel_block, with_kit};
use crate::support::picture::{Color, Picture, coordinates};
use crate::support::redraw::{at_time, redraw, ship_and_redraw};
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

const TILE: u32 = 16;
/// The built-in ramp `brown`, which the cliff is drawn in and grass is not.
const ROCK: [Color; 5] = [
    [0x3a, 0x28, 0x33, 255],
    [0x60, 0x40, 0x3c, 255],
    [0x87, 0x60, 0x4a, 255],
    [0xad, 0x84, 0x5e, 255],
    [0xd0, 0xad, 0x80, 255],
];
/// The built-in ramp `ink`, which is the dark of a cave.
const DARK: Color = [0x1a, 0x16, 0x26, 255];
const RED: Color = [255, 0, 0, 255];

/// Of a cell's 256 pixels, how many are rock: on a face at least, and on open ground that has any, on
/// average.
const FACE_ROCK: usize = 176;
const GROUND_ROCK: usize = 96;

/// A plateau along the top of a town, with a warp at the foot of its face.
const CAVE_TOWN: &str = "size = [9, 8]\narrival = [0, 7]\ncliff_rows = 2\n\
    areas = [{ height = 1, rect = [1, 1, 7, 2] }]\nwarps = [{ at = [4, 4], to = 'x' }]";

fn tile_at(picture: &Picture, x: u32, y: u32) -> Picture {
    picture.crop(x * TILE, y * TILE, TILE, TILE)
}

fn rock_in(picture: &Picture) -> usize {
    ROCK.iter().map(|color| picture.count(*color)).sum()
}

/// Heights in patches of `grain` cells, from noise to broad plateaus.
fn random_heights(dice: &mut Dice, grain: u32) -> String {
    const SIDE: u32 = 20;
    let mut heights = vec![vec![b'0'; SIDE as usize]; SIDE as usize];
    for _ in 0..SIDE * SIDE / (grain * grain) {
        let [left, top] = [0; 2].map(|_| dice.below(SIDE as usize));
        let level = dice.pick(b"00112359");
        for row in heights.iter_mut().skip(top).take(grain as usize) {
            let end = (left + grain as usize).min(SIDE as usize);
            row[left..end].fill(level);
        }
    }
    // The walker starts here, where no face can hang.
    heights[0][0] = b'9';
    let plan = String::from_utf8(heights.join(&b'\n')).unwrap();
    format!("arrival = [0, 0]\nheights = '''\n{plan}\n'''")
}

#[test]
fn rock_keeps_off_a_walkers_feet_and_covers_what_it_blocks() {
    let mut dice = Dice::new();
    let (mut beside_rock, mut rock_beside) = (0, 0);
    for (rows, grain) in coordinates(4, 3).map(|(x, y)| (x + 1, [1, 3, 6][y as usize])) {
        let spec = format!("cliff_rows = {rows}\n{}", random_heights(&mut dice, grain));
        let project = Sandbox::town(&spec);
        let picture = ship_and_redraw(&project, "a");
        let map = project.json("out/maps/a.json");
        assert_paths_are_clear(&map, &picture);
        for (row, y) in letters(&map).into_iter().zip(0..) {
            for (letter, x) in row.chars().zip(0..) {
                let tile = tile_at(&picture, x, y);
                let rock = rock_in(&tile);
                if letter == '%' {
                    assert!(
                        rock >= FACE_ROCK,
                        "the face at {x}, {y} has {rock}:\n{spec}"
                    );
                } else if rock > 0 {
                    // The legs and shoes of the kit's walker.
                    assert_eq!(rock_in(&tile.crop(4, 9, 8, 5)), 0, "at {x}, {y}:\n{spec}");
                    beside_rock += 1;
                    rock_beside += rock;
                }
            }
        }
    }
    assert!(beside_rock > 1000);
    assert!(
        rock_beside / beside_rock <= GROUND_ROCK,
        "{rock_beside} pixels on {beside_rock} cells"
    );
}

/// Asserts that no rock lies between two cells that a walker can step between.
fn assert_paths_are_clear(map: &Value, picture: &Picture) {
    let square = |x: u32, y: u32| {
        let at = |rows: &Value| rows[y as usize].as_str()?.chars().nth(x as usize);
        (at(&map["letters"]), at(&map["heights"]))
    };
    for (x, y) in coordinates(picture.width / TILE, picture.height / TILE) {
        let own = square(x, y);
        let rock = |left, top, width, height| {
            rock_in(&picture.crop(x * TILE + left, y * TILE + top, width, height))
        };
        if own.0 == Some('.') {
            assert!(
                square(x + 1, y) != own || rock(8, 9, TILE, 5) == 0,
                "east of {x}, {y}"
            );
            assert!(
                square(x, y + 1) != own || rock(5, 12, 6, TILE) == 0,
                "south of {x}, {y}"
            );
        }
    }
}

#[test]
fn a_plateau_one_cell_wide_keeps_its_turf() {
    let spec = "size = [5, 9]\narrival = [0, 0]\nareas = [{ height = 1, rect = [2, 1, 1, 6] }]";
    let picture = ship_and_redraw(&Sandbox::town(spec), "a");
    assert_eq!(
        rock_in(&picture.crop(2 * TILE + 1, 2 * TILE, TILE - 2, 4 * TILE)),
        0
    );
    assert!(rock_in(&picture.crop(2 * TILE - 3, 2 * TILE, 3, 4 * TILE)) > 2 * 4 * TILE as usize);
}

#[test]
fn a_side_stands_far_into_water_unless_a_key_opens_that() {
    let spec = "size = [6, 8]\narrival = [5, 0]\nground = 'water'\n\
        areas = [{ height = 1, terrain = 'grass', rect = [3, 0, 3, 8] }]";
    let project = Sandbox::town(spec);
    let rock_mid_water =
        || rock_in(&ship_and_redraw(&project, "a").crop(2 * TILE, 0, 11, 8 * TILE));
    assert!(rock_mid_water() > 200);
    project.write("forge.toml", "keys.raft = { at = 'game', opens = 'water' }");
    assert_eq!(rock_mid_water(), 0);
}

#[test]
fn the_tiles_of_a_cliff_level_off() {
    let count = |shape: &str, [width, height]: [i32; 2]| {
        let spec = format!(
            "size = [130, 90]\narrival = [0, 0]\ncliff_rows = 2\n\
             areas = [{{ height = 1, {shape} = [2, 2, {width}, {height}] }}]"
        );
        number(&Sandbox::town(&spec).shipped("a")["atlas"]["count"])
    };
    assert_eq!(count("rect", [12, 12]), count("rect", [120, 80]));
    assert!(count("rect", [120, 80]) <= 80);
    assert!(count("ellipse", [120, 80]) <= 160);
}

#[test]
fn the_ground_of_a_plateau_goes_on_to_its_lip() {
    const SAND: Color = [0xf3, 0xe3, 0xb4, 255];
    let spec = "size = [12, 12]\narrival = [5, 5]\nground = 'water'\n\
        areas = [{ height = 1, terrain = 'sand', ellipse = [1, 1, 10, 8] }]";
    let project = Sandbox::town(spec);
    let picture = ship_and_redraw(&project, "a");
    let is_blue = |color: &Color| color[2].saturating_sub(color[0]) > 40;
    let map = project.json("out/maps/a.json");
    let mut sand_on_faces = 0;
    for (row, y) in letters(&map).into_iter().zip(0..) {
        for (letter, x) in row.chars().zip(0..) {
            let tile = tile_at(&picture, x, y);
            match letter {
                '%' => sand_on_faces += tile.count(SAND),
                'n' => assert!(
                    !tile.crop(4, 7, 8, 9).pixels.iter().any(is_blue),
                    "at {x}, {y}"
                ),
                _ => assert_eq!(tile.count(SAND), 0, "at {x}, {y}"),
            }
        }
    }
    assert!(sand_on_faces > 0, "the diagonals are not cut");
}

#[test]
fn water_falls_over_a_face_and_stairs_cut_through_one() {
    let spec = "size = [12, 8]\narrival = [0, 7]\ncliff_rows = 2\nareas = [\
        { height = 1, rect = [0, 0, 12, 3] }, { terrain = 'water', rect = [2, 0, 3, 8] }, \
        { terrain = 'stairs', rect = [7, 3, 3, 2] }]";
    let project = Sandbox::town(spec);
    let map = project.shipped("a");
    let atlas = project.picture("out/maps/a.png");
    let [now, later] = [0, 250].map(|ms| redraw(&at_time(&map, ms), &atlas));
    for y in 2..6 {
        assert_eq!(rock_in(&tile_at(&now, 3, y)), 0);
        assert_eq!(rock_in(&tile_at(&now, 8, y)), 0);
    }
    assert!(
        tile_at(&now, 3, 3)
            .differences(&tile_at(&later, 3, 3))
            .len()
            > 50
    );
    assert!(
        rock_in(&tile_at(&now, 7, 3)) > 0,
        "no boulder stands over the side of the stairs"
    );
}

#[test]
fn a_cave_is_drawn_while_its_warp_is_there() {
    let project = Sandbox::town(&CAVE_TOWN.replace("to = 'x'", "to = 'x', when = 'dug'"));
    project.write("forge.toml", "external = ['x']\nflags.dug = 'game'");
    assert_output_is_sound(&project);
    let mouth = |args: &str| {
        project.ok(&format!("town --scale 1 {args}"));
        tile_at(&project.picture("preview/a.png"), 4, 4)
    };
    assert_eq!(mouth("").count(DARK), 0);
    assert!(mouth("--set dug").count(DARK) > 100);
}

#[test]
fn a_cave_in_a_waterfall_is_a_dark_mouth_behind_the_water() {
    let fall = "2] }, { terrain = 'water', rect = [3, 1, 3, 4], when = 'thaw' }]";
    let project = Sandbox::town(&CAVE_TOWN.replace("2] }]", fall));
    project.write("forge.toml", "external = ['x']\nflags.thaw = 'game'");
    assert_output_is_sound(&project);
    let draw = |args: &str| {
        project.ok(&format!("town --scale 1 {args}"));
        project.picture("preview/a.png")
    };
    assert!(tile_at(&draw(""), 4, 4).count(DARK) > 100);
    let with_cave = draw("--set thaw");
    let dark = tile_at(&with_cave, 4, 4).count(DARK);
    assert!((128..=240).contains(&dark), "{dark}");

    // Beside the mouth the water falls as it would without a cave.
    project.edit("towns/a.toml", "at = [4, 4]", "at = [0, 0]");
    let without = draw("--set thaw");
    for (x, y) in [(3, 3), (3, 4), (5, 3), (5, 4)] {
        assert!(tile_at(&with_cave, x, y) == tile_at(&without, x, y));
    }
}

#[test]
fn a_cave_behind_a_wall_is_invisible() {
    for when in ["", ", when = 'dug'"] {
        let warnings = |wall: &str| {
            let project = Sandbox::town(&format!(
                "size = [9, 8]\narrival = [0, 4]\nareas = [{{ height = 1, rect = [0, 0, 9, 3] }}]\n\
                 warps = [{{ rect = [4, 3, 2, 1], to = 'x'{when} }}]\n\
                 props = [{{ kind = 'castle-wall', line = {wall} }}]"
            ));
            let flags = if when.is_empty() {
                ""
            } else {
                "flags.dug = 'game'"
            };
            project.write("forge.toml", format!("external = ['x']\n{flags}"));
            project.warnings()
        };
        let hidden = warnings("[[2, 5], [7, 5]]");
        let wanted = "invisible: the cave mouth at [4, 3] is wholly hidden behind the castle-wall";
        assert!(
            hidden.len() == 1 && hidden[0].starts_with(wanted),
            "{hidden:?}"
        );
        assert_eq!(warnings("[[2, 5], [4, 5]]"), [""; 0]);
    }
}

#[test]
fn a_wide_cave_is_open_all_the_way_across() {
    for rows in [1, 2] {
        let spec = CAVE_TOWN
            .replace("cliff_rows = 2", &format!("cliff_rows = {rows}"))
            .replace("at = [4, 4]", &format!("rect = [3, {}, 3, 1]", 2 + rows));
        let picture = ship_and_redraw(&Sandbox::town(&spec), "a");
        let line = picture.crop(3 * TILE, (2 + rows) * TILE + 8, 3 * TILE, 1);
        assert_eq!(line.count(DARK), 3 * TILE as usize);
    }
}

/// A kit whose cliff is blue, with more keys.
fn blue_cliff(keys: &str) -> String {
    let face = pixel_block("b", 16, 16);
    format!(
        "extends = 'village'\n[cliffs.mine]\nrim = 'grey'\nkey = {{ b = 'blue.2', r = '#ff0000' }}\n{face}{keys}"
    )
}

/// A `crags` table of so many rows, each of one red block.
fn red_crags(rows: usize, width: usize) -> String {
    let crag = format!("{}\n", "r".repeat(width)).repeat(12);
    let gap = format!("{}\n", ".".repeat(width));
    format!(
        "[cliffs.mine.crags]\npixels = '''\n{}'''\n",
        vec![crag; rows].join(&gap)
    )
}

#[test]
fn a_cliff_of_strips_draws_its_face_and_a_plain_cave() {
    const BLUE: Color = [0x46, 0x6d, 0xb4, 255];
    const DARKEST_GREY: Color = [0x27, 0x2a, 0x3d, 255];
    let project = with_kit(&blue_cliff(""), CAVE_TOWN);
    let picture = ship_and_redraw(&project, "a");
    assert!(tile_at(&picture, 2, 3).count(BLUE) > 200);
    assert!(tile_at(&picture, 4, 4).count(DARKEST_GREY) > 200);
    assert_eq!(rock_in(&picture), 0);
}

#[test]
fn a_kits_own_crags_and_cave_are_drawn_and_ejected() {
    let cave = format!(
        "[cliffs.mine.cave]\nkey = {{ k = 'ink.0' }}\n{}",
        pixel_block("k", 20, 30)
    );
    for tile in [16, 8, 24] {
        let kit = format!("tile = {tile}\n{}", blue_cliff(&(red_crags(7, 15) + &cave)));
        let project = with_kit(&kit, CAVE_TOWN);
        assert_eq!(project.warnings(), [""; 0]);
        let picture = ship_and_redraw(&project, "a");
        assert!(picture.crop(2 * tile, 4 * tile, tile, tile).count(RED) > 0);
        assert_eq!(
            picture.crop(4 * tile, 4 * tile, tile, tile).count(DARK),
            (tile * tile) as usize
        );
        assert_eq!(rock_in(&picture), 0);

        project.ok("kit --eject copy");
        project.edit("forge.toml", "'mine'", "'copy'");
        assert!(ship_and_redraw(&project, "a") == picture);
    }
}

#[test]
fn crags_and_caves_that_do_not_fit_are_refused() {
    let with = |keys: &str| with_kit(&blue_cliff(keys), CAVE_TOWN);
    with(&red_crags(6, 15)).refuses(&["bad-picture", "needs 7 rows", "has 6"]);
    with(&red_crags(7, 16)).refuses(&["bad-picture", "slabs may be 15 by 32", "16 by 12"]);
    let low_cave = format!("[cliffs.mine.low_cave]\n{}", pixel_block("r", 20, 21));
    with(&low_cave).refuses(&["bad-picture", "may be 48 by 20"]);

    let side = format!("[cliffs.mine.side]\n{}", pixel_block("r", 4, 4));
    let warnings = with(&(red_crags(7, 15) + &side)).warnings();
    assert!(
        warnings.len() == 1 && warnings[0].contains("`side` has no effect"),
        "{warnings:?}"
    );
}
