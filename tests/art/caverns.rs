//! Natural walls: where their rock lies, what they cost, their ways out, and a kit's own.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::oracle::dice::Dice;
use crate::support::json::{letters, list, number};
use crate::support::kits::{pixel_block, with_kit};
use crate::support::manual::code_blocks_in;
use crate::support::picture::{Color, Picture, coordinates};
use crate::support::redraw::{at_time, redraw, ship_and_redraw};
use crate::support::sandbox::Sandbox;

const TILE: u32 = 16;
/// The built-in ramp `crag`, and then `ink`.
const ROCK: [Color; 6] = [
    [0x23, 0x1c, 0x34, 255],
    [0x3e, 0x31, 0x50, 255],
    [0x5e, 0x4a, 0x68, 255],
    [0x86, 0x6c, 0x80, 255],
    [0xb2, 0x96, 0x9a, 255],
    DARK,
];
const DARK: Color = [0x1a, 0x16, 0x26, 255];
const DAYLIGHT: Color = [0xff, 0xfc, 0xee, 255];
const LAVA: Color = [0xec, 0x64, 0x28, 255];
const RED: Color = [255, 0, 0, 255];
const BLUE: Color = [0, 0, 255, 255];

/// A hall whose faces are all by rule.
const HALL: &str = "#########\n#########\n#########\n#.......#\n#.......#\n#.......#\n#########";

/// A project with the one cave `a`, which has some further `keys`.
fn cave(plan: &str, keys: &str) -> Sandbox {
    let (y, x) = (0..)
        .zip(plan.lines())
        .filter_map(|(y, row)| Some((y, row.rfind('.')?)))
        .last()
        .unwrap();
    let spec = format!("wall = 'cave'\narrival = [{x}, {y}]\nplan = '''\n{plan}\n'''\n{keys}");
    Sandbox::new(&[
        ("forge.toml", "start = 'a'\nexternal = ['x']\n"),
        ("interiors/a.toml", &spec),
    ])
}

fn with_own_kit(project: Sandbox, keys: &str) -> Sandbox {
    project.edit("forge.toml", "start", "kit = 'mine'\nstart");
    project.write("kits/mine/kit.toml", format!("extends = 'village'\n{keys}"));
    project
}

/// Noise that is smoothed so many times.
fn random_plan(dice: &mut Dice, side: usize, smoothings: usize) -> String {
    let mut rock: Vec<bool> = (0..side * side).map(|_| dice.below(100) < 47).collect();
    for _ in 0..smoothings {
        let rock_round = |index: usize| {
            let near = |along: usize, step: u32| (along + step as usize).clamp(1, side) - 1;
            coordinates(3, 3)
                .filter(|(dx, dy)| rock[near(index / side, *dy) * side + near(index % side, *dx)])
                .count()
        };
        rock = (0..side * side)
            .map(|index| rock_round(index) > 4)
            .collect();
    }
    let letter = |is_rock: &bool| if *is_rock { '#' } else { '.' };
    let rows: Vec<String> = rock
        .chunks(side)
        .map(|row| row.iter().map(letter).collect())
        .collect();
    rows.join("\n")
}

fn tile_at(picture: &Picture, x: u32, y: u32) -> Picture {
    picture.crop(x * TILE, y * TILE, TILE, TILE)
}

fn rock_in(picture: &Picture) -> usize {
    ROCK.iter().map(|color| picture.count(*color)).sum()
}

fn distinct_ground(map: &Value) -> usize {
    let tiles = list(&map["ground"]).iter().flat_map(list).map(number);
    tiles.collect::<BTreeSet<_>>().len()
}

#[test]
fn rock_covers_the_middle_of_what_it_blocks_and_of_nothing_else() {
    let mut dice = Dice::new();
    for smoothings in [0, 1, 3] {
        let plan = random_plan(&mut dice, 32, smoothings);
        let picture = ship_and_redraw(&cave(&plan, ""), "a");
        for (y, row) in (0..).zip(plan.lines()) {
            for (x, letter) in (0..).zip(row.chars()) {
                let tile = tile_at(&picture, x, y);
                let (whole, middle) = (rock_in(&tile), rock_in(&tile.crop(5, 5, 6, 6)));
                let is_right = match letter {
                    '#' => middle == 36 && whole >= 150,
                    _ => middle == 0 && whole <= 140,
                };
                assert!(is_right, "[{x}, {y}] has {middle} and {whole} of\n{plan}");
            }
        }
    }
}

#[test]
fn the_tiles_level_off_as_a_cave_grows() {
    let [small, large] = [60, 180].map(|side| {
        let plan = random_plan(&mut Dice::new(), side, 4);
        distinct_ground(&cave(&plan, "").shipped("a"))
    });
    // Nine times the cells.
    assert!(large < 3 * small && large < 2000, "{small}, then {large}");
}

#[test]
fn the_rock_fades_into_the_dark_but_an_outcrop_stays_lit() {
    let mut rows = vec!["#####..........."; 13];
    rows[2..11].fill("#####..#######..");
    let picture = ship_and_redraw(&cave(&rows.join("\n"), ""), "a");
    assert_eq!(tile_at(&picture, 0, 5).count(DARK), 256);
    let lit = |x, y| tile_at(&picture, x, y).count(ROCK[3]);
    assert!(lit(10, 5) > 150, "{}", lit(10, 5));
    assert_eq!(lit(2, 5), 0);
}

#[test]
fn letters_for_faces_draw_what_the_rule_does() {
    let spelt_out = HALL.replace("#########\n#########\n#.", "-CCCCCCC-\n#AAAAAAA#\n#.");
    let [by_rule, by_letter] = [HALL, &spelt_out].map(|plan| ship_and_redraw(&cave(plan, ""), "a"));
    assert!(by_rule == by_letter);
}

#[test]
fn a_warp_on_a_face_or_in_a_niche_is_an_opening() {
    let warp = "warps = [{ rect = [3, 2, 2, 1], to = 'x' }]";
    let on_rock = cave(HALL, warp);
    assert_eq!(letters(&on_rock.shipped("a"))[2], "###EE####");
    let picture = ship_and_redraw(&on_rock, "a");
    assert_eq!(picture.crop(52, 32, 24, 6).count(DARK), 24 * 6);

    let in_niche = cave(&HALL.replace("#########\n#.", "###..####\n#."), warp);
    assert_eq!(letters(&in_niche.shipped("a"))[2], "###..####");
    assert!(ship_and_redraw(&in_niche, "a") == picture);
}

#[test]
fn a_warp_on_any_other_rock_is_not_reached() {
    for cell in ["[3, 1]", "[0, 4]", "[3, 6]"] {
        let project = cave(HALL, &format!("warps = [{{ at = {cell}, to = 'x' }}]"));
        project.refuses(&["unreachable-warp"]);
    }
    let built = cave(HALL, "warps = [{ at = [3, 2], to = 'x' }]");
    built.edit("interiors/a.toml", "'cave'", "'stripe'");
    built.refuses(&["unreachable-warp"]);
}

#[test]
fn an_opening_with_a_condition_is_shut_rock_until_that_holds() {
    let lever = "props = [{ kind = 'lever', id = 'l', at = [1, 4], sets = 'open' }]";
    let warp = "warps = [{ at = [4, 2], to = 'x', when = 'open' }]";
    let project = cave(HALL, &format!("{lever}\n{warp}"));
    project.edit("forge.toml", "start", "flags.open = false\nstart");
    assert_eq!(letters(&project.shipped("a"))[2], "#########");
    let dark = || tile_at(&ship_and_redraw(&project, "a"), 4, 2).count(DARK);
    assert_eq!(dark(), 0);
    project.edit("forge.toml", "false", "true");
    assert!(dark() > 100);
}

#[test]
fn a_prop_hangs_on_a_face_by_rule_and_on_no_other_rock() {
    let torch = |cell: &str| {
        cave(
            HALL,
            &format!("props = [{{ kind = 'torch', at = {cell} }}]"),
        )
    };
    assert_eq!(letters(&torch("[3, 2]").shipped("a"))[2], "###A#####");
    torch("[3, 6]").refuses(&["bad-ground", "must hang"]);
}

#[test]
fn a_ladder_needs_rock_above_it() {
    let warp = "warps = [{ at = [4, 2], to = 'x' }]";
    let plan = HALL.replace("#########\n#.", "####U####\n#.");
    assert!(cave(&plan, warp).errors().is_empty());
    let plan = plan.replace("#########\n####U", "####.####\n####U");
    cave(&plan, warp).refuses(&["bad-plan", "no rock"]);
}

#[test]
fn daylight_comes_in_from_the_open_side_of_a_mat() {
    for (plan, mat, outer, inner) in [
        ("#...#\n#...#\n##D##", [2, 2], [8, 14], [8, 1]),
        ("#####\n#####\nD...#\n#####", [0, 2], [1, 8], [14, 8]),
        ("#####\n#####\n#...D\n#####", [4, 2], [14, 8], [1, 8]),
    ] {
        let warp = format!("warps = [{{ at = {mat:?}, to = 'x' }}]");
        let tile = tile_at(&ship_and_redraw(&cave(plan, &warp), "a"), mat[0], mat[1]);
        assert_eq!(tile.pixel(outer[0], outer[1]), DAYLIGHT, "{plan}");
        assert_ne!(tile.pixel(inner[0], inner[1]), DAYLIGHT, "{plan}");
    }
}

#[test]
fn a_kit_has_its_own_rock_and_fittings_at_its_own_tile_size() {
    let kit = format!(
        "tile = 32\n[ramps]\nface = ['#800000', '#ff0000']\nice = ['#000080', '#0000ff']\n\
         [fittings.rope]\nkey = {{ a = '#00ff00' }}\n{}\
         [wallpapers.cave]\ntop = 'ice'\nfittings.stair-up = 'rope'\n\
         key = {{ a = 'face.1', b = 'ice.1' }}\n{}[wallpapers.cave.plates]\n{}",
        pixel_block("a", 3, 40),
        pixel_block("a", 32, 64),
        pixel_block("b", 32, 32),
    );
    let plan = "#######\n#######\n##U####\n#.....#\n#.....#\n#######";
    let project = with_own_kit(cave(plan, "warps = [{ at = [2, 2], to = 'x' }]"), &kit);
    assert_eq!(project.warnings(), [""; 0]);
    let picture = ship_and_redraw(&project, "a");
    assert_eq!(picture.pixel(4 * 32 + 16, 2 * 32 + 8), RED);
    assert_eq!(picture.pixel(4 * 32 + 16, 5 * 32 + 8), BLUE);
    assert_eq!(picture.count([0, 255, 0, 255]), 3 * 40);
}

#[test]
fn a_wallpapers_mistakes_are_reported() {
    let paper = "[wallpapers.w]\nfrom = 'wallpapers.stripe'\ntop = 'red'\n";
    let project = |keys: &str| with_own_kit(cave(HALL, ""), &format!("{paper}{keys}"));
    let plates = "plates.from = 'props.crate'\n";
    project(&format!("{plates}flutes = [9, 9]")).refuses(&["add up to 18"]);
    project(&format!("{plates}flutes = [0, 16]")).refuses(&["from 1 to 16"]);
    project("fittings.matt = 'rug'").refuses(&["unknown-name", "matt"]);
    project("fittings.mat = 'nothing'").refuses(&["unknown-name", "nothing"]);
    project("floor = 'mud'").refuses(&["unknown-name", "mud"]);
    assert_eq!(
        project("flutes = [16]\ndaylight = 'red'").warnings().len(),
        2
    );
}

const LAVA_TOWN: &str = "size = [16, 12]\narrival = [0, 0]\n\
    areas = [{ terrain = 'lava', rect = [1, 1, 14, 10] }]";

#[test]
fn lava_moves_glows_and_does_not_repeat() {
    let project = Sandbox::town(LAVA_TOWN);
    let map = project.shipped("a");
    let atlas = project.picture("out/maps/a.png");
    let picture = redraw(&map, &atlas);
    assert!(picture != redraw(&at_time(&map, 300), &atlas));
    let night = project.picture("out/maps/a.night.png");
    assert!(atlas.count(LAVA) > 1000 && night.count(LAVA) == atlas.count(LAVA));
    let repeats = coordinates(10, 8)
        .filter(|(x, y)| tile_at(&picture, x + 2, y + 2) == tile_at(&picture, x + 4, y + 2));
    assert!(repeats.count() < 16);
}

/// Whether a pixel is on one of some cells, or on the edge of the rock round it.
fn is_near(cells: &[(u32, u32)], x: u32, y: u32) -> bool {
    const EDGE: u32 = 4;
    let is_within =
        |pixel: u32, cell: u32| pixel + EDGE >= cell * TILE && pixel < (cell + 1) * TILE + EDGE;
    cells
        .iter()
        .any(|cell| is_within(x, cell.0) && is_within(y, cell.1))
}

#[test]
fn a_thin_wall_keeps_lava_and_water_from_its_dry_side() {
    // A ring of rock with square corners, and one with diagonal sides. `o` is inside it.
    let square = "#######\n#ooooo#\n#ooooo#\n#ooooo#\n#ooooo#\n#ooooo#\n#######";
    let diamond = "...#...\n..#o#..\n.#ooo#.\n#ooooo#\n.#ooo#.\n..#o#..\n...#...";
    for (ring, terrain) in [(square, "lava"), (square, "pool"), (diamond, "lava")] {
        let margin = "...........\n".repeat(2);
        let rows: String = ring.lines().map(|row| format!("..{row}..\n")).collect();
        let plan = format!("{margin}{rows}{margin}");
        let cells_of = |wanted: u8| -> Vec<(u32, u32)> {
            let letter = |x: u32, y: u32| plan.as_bytes()[(y * 12 + x) as usize];
            coordinates(11, 11)
                .filter(|(x, y)| letter(*x, *y) == wanted)
                .collect()
        };
        let draw = |wet: &[(u32, u32)]| {
            let area = |(x, y): &(u32, u32)| {
                format!("{{ terrain = '{terrain}', rect = [{x}, {y}, 1, 1] }},")
            };
            // The arrival stays dry.
            let areas: String = wet
                .iter()
                .filter(|cell| **cell != (10, 10))
                .map(area)
                .collect();
            let keys = format!("ground = 'earth'\nareas = [{areas}]");
            ship_and_redraw(&cave(plan.replace('o', ".").trim_end(), &keys), "a")
        };
        let all_dry = draw(&[]);
        for (wet, dry) in [(b'o', b'.'), (b'.', b'o')] {
            let (wet, dry) = (cells_of(wet), cells_of(dry));
            let picture = draw(&wet);
            assert!(picture != all_dry);
            for (x, y) in coordinates(11 * TILE, 11 * TILE) {
                let is_changed = picture.pixel(x, y) != all_dry.pixel(x, y);
                let is_leak = is_changed && is_near(&dry, x, y) && !is_near(&wet, x, y);
                assert!(!is_leak, "{terrain} at pixel [{x}, {y}] of\n{plan}");
            }
        }
    }
}

#[test]
fn lava_yields_its_letter_to_a_kit_and_to_a_door() {
    let project = Sandbox::town(LAVA_TOWN);
    assert_eq!(project.shipped("a")["legend"]["l"]["is"], "lava");

    let lawn = "extends = 'village'\n[terrain.lawn]\nletter = 'l'\nfrom = 'terrain.grass'";
    let town = format!("ground = 'lawn'\n{LAVA_TOWN}");
    let legend = &with_kit(lawn, &town).shipped("a")["legend"];
    assert_eq!([&legend["l"]["is"], &legend["0"]["is"]], ["lawn", "lava"]);

    let town = "size = [9, 9]\narrival = [0, 8]\n\
        buildings = [{ id = 'b', at = [1, 0], to = 'x', letter = 'l' }]\n";
    assert_eq!(
        Sandbox::town(town).shipped("a")["legend"]["l"]["is"],
        "door"
    );
    let with_lava = format!("{town}areas = [{{ terrain = 'lava', rect = [8, 8, 1, 1] }}]");
    Sandbox::town(&with_lava).refuses(&["already means lava"]);
}

#[test]
fn lava_falls_in_its_own_colours() {
    const WATER: [Color; 2] = [[0x45, 0x98, 0xd8, 255], [0x70, 0xc0, 0xea, 255]];
    let town = "size = [7, 8]\narrival = [0, 7]\ncliff_rows = 2\n\
        areas = [{ height = 1, rect = [0, 0, 7, 3] }, { terrain = 'lava', rect = [2, 0, 3, 8] }]";
    let picture = ship_and_redraw(&Sandbox::town(town), "a");
    assert_eq!(WATER.map(|color| picture.count(color)), [0, 0]);
    assert!(tile_at(&picture, 3, 4).count(LAVA) > 16);
}

#[test]
fn a_crystal_glows_in_the_colour_that_it_is_given() {
    const PINK: Color = [0xf5, 0xa3, 0xb5, 255];
    let project = cave(
        HALL,
        "props = [{ kind = 'crystal', at = [3, 4], color = 'pink' }]",
    );
    assert_eq!(list(&project.shipped("a")["lights"]).len(), 1);
    project.ok("interiors --scale 1");
    let [day, night] = ["a", "a.night"].map(|name| project.picture(&format!("preview/{name}.png")));
    assert!(day.count(PINK) > 10 && night.count(PINK) == day.count(PINK));
}

#[test]
fn the_den_of_the_underground_page_has_no_message() {
    let project =
        Sandbox::town("size = [3, 1]\narrival = [0, 0]\nwarps = [{ at = [2, 0], to = 'den' }]");
    let blocks = code_blocks_in("underground.md", "toml");
    for path in ["interiors/grotto.toml", "interiors/den.toml"] {
        let block = blocks.iter().find(|block| block.contains(path));
        project.write(path, block.unwrap());
    }
    assert_eq!(project.warnings(), [""; 0]);
    assert_eq!(letters(&project.shipped("den"))[2], "####E#A#######");
}
