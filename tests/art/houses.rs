//! Gables to the street, gambrels, jetties, thatch and terraces.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::support::json::{letters, list, number};
use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;
use crate::support::soundness::assert_output_is_sound;

const TILE: u32 = 16;
/// The row just south of every front in a [`street`].
const STREET_ROW: u32 = 14;
/// A ground of one colour, so that every pixel of a building can be told from it.
const FLAT_GROUND: &str = "extends = 'village'\n\
    [terrain.grass]\nletter = '.'\nkey = { a = '#ff00ff' }\npixels = 'a'\n";

const FORMS: [&str; 7] = [
    "roof_shape = 'front-gable'",
    "roof_shape = 'front-gable', roof = 'thatch'",
    "roof_shape = 'gambrel', roof = 'shingle', wall = 'barn'",
    "roof_shape = 'front-gable', roof = 'slate', terrace = true",
    "roof_shape = 'hipped', roof = 'thatch'",
    "roof = 'thatch', upper_wall = 'timber', jetty = true",
    "terrace = true",
];

/// Doorless houses of seven rows, each with its first column and its keys.
fn street(houses: &[(u32, &str)]) -> Sandbox {
    let mut spec = "size = [70, 16]\narrival = [0, 15]\n\
        styles.default = { door = false, storeys = 2, roof_rows = 3 }\nbuildings = [\n"
        .to_owned();
    for (index, (x, keys)) in houses.iter().enumerate() {
        let y = STREET_ROW - if keys.contains("storeys = 3") { 9 } else { 7 };
        writeln!(spec, "{{ id = 'b{index}', at = [{x}, {y}], {keys} }},").unwrap();
    }
    let project = Sandbox::town(&(spec + "]\n"));
    project.write("kits/village/kit.toml", FLAT_GROUND);
    project
}

fn preview(project: &Sandbox) -> Picture {
    project.ok("town a --scale 1");
    project.picture("preview/a.png")
}

/// Whether a pixel is the ground, lit or in shadow.
fn is_ground(picture: &Picture, x: u32, y: u32) -> bool {
    let [red, green, blue, _] = picture.pixel(x, y);
    green < 40 && red > 120 && blue > 120
}

/// How many pixels of a cell are a building's.
fn covered(picture: &Picture, column: u32, row: u32) -> usize {
    let cell = picture.crop(column * TILE, row * TILE, TILE, TILE);
    let pixels = cell.coordinates();
    pixels.filter(|&(x, y)| !is_ground(&cell, x, y)).count()
}

/// Columns of pixels, from the street up to the eave of two storeys.
fn walls(picture: &Picture, left: u32, width: u32) -> Picture {
    picture.crop(left, (STREET_ROW - 4) * TILE, width, 4 * TILE)
}

#[track_caller]
fn assert_only_warning(project: &Sandbox, code: &str) {
    let warnings = project.warnings();
    assert!(
        matches!(&warnings[..], [only] if only.starts_with(code)),
        "{warnings:?}"
    );
}

fn tile_count(houses: &[(u32, &str)]) -> usize {
    let map = street(houses).shipped("a");
    let cells = list(&map["objects"])
        .iter()
        .flat_map(|object| list(&object["cells"]));
    let tiles: BTreeSet<i32> = cells.map(|item| number(&item[2])).collect();
    tiles.len()
}

#[test]
fn every_form_covers_its_footprint_and_rises_little_above_it() {
    for form in FORMS {
        let keys =
            [3, 4, 6, 7, 12, 20].map(|width| format!("{form}, width = {width}, ridge = 'blocked'"));
        let houses: Vec<_> = [1, 5, 10, 17, 25, 38]
            .into_iter()
            .zip(keys.iter().map(String::as_str))
            .collect();
        let project = street(&houses);
        let picture = preview(&project);
        let map = project.shipped("a");
        for (row, text) in (0..).zip(letters(&map)) {
            for (column, letter) in (0..).zip(text.chars()) {
                let pixels = covered(&picture, column, row);
                if letter == 'X' {
                    // A back corner may be cut off, as that of a hipped roof is.
                    let least = if row == STREET_ROW - 7 { 100 } else { 128 };
                    assert!(pixels >= least, "{form}: {pixels} at {column}, {row}");
                } else if !(STREET_ROW - 10..STREET_ROW - 7).contains(&row) {
                    assert_eq!(pixels, 0, "{form}: at {column}, {row}");
                }
            }
        }
    }
}

#[test]
fn tiles_level_off_as_a_house_grows() {
    for form in FORMS {
        let [wide, wider, taller] = ["width = 16", "width = 32", "width = 16, storeys = 3"]
            .map(|size| format!("{form}, {size}"));
        let alone = tile_count(&[(1, &wide)]);
        assert!(alone <= 75, "{form}: {alone}");
        let with_wider = tile_count(&[(1, &wide), (20, &wider)]);
        assert!(
            with_wider <= alone + 8,
            "{form}: {with_wider} after {alone}"
        );
        let with_taller = tile_count(&[(1, &wide), (20, &taller)]);
        assert!(
            with_taller <= alone + 10,
            "{form}: {with_taller} after {alone}"
        );
    }
}

#[test]
fn each_gable_has_a_window_that_is_lit_at_night() {
    for (keys, gables) in [
        ("width = 7", 1),
        ("width = 15", 2),
        ("width = 15, gables = 5", 5),
    ] {
        let project = street(&[(1, &format!("roof_shape = 'front-gable', {keys}"))]);
        assert_output_is_sound(&project);
        let map = project.shipped("a");
        let in_gables = list(&map["windows"])
            .iter()
            .filter(|window| number(&window[1]) < STREET_ROW as i32 - 4);
        let columns: BTreeSet<i32> = in_gables.map(|window| number(&window[0])).collect();
        let runs = columns.iter().filter(|x| !columns.contains(&(*x - 1)));
        assert_eq!(runs.count(), gables, "{keys}");
    }
}

#[test]
fn a_jetty_stands_out_and_an_upper_wall_leaves_the_ground_storey_alone() {
    let [plain, timbered, jettied] =
        ["", ", upper_wall = 'timber'", ", jetty = true"].map(|keys| {
            walls(
                &preview(&street(&[(1, &format!("wall = 'brick'{keys}"))])),
                TILE,
                5 * TILE,
            )
        });
    let west_edge = |walls: &Picture, y| (0..TILE).find(|&x| !is_ground(walls, x, y));
    assert_eq!([16, 48].map(|y| west_edge(&plain, y)), [Some(3), Some(3)]);
    assert_eq!([16, 48].map(|y| west_edge(&jettied, y)), [Some(3), Some(7)]);
    let changed = plain.differences(&timbered);
    assert!(changed.len() > 1000 && changed.iter().all(|(_, y)| *y < 2 * TILE));
}

#[test]
fn houses_of_a_terrace_have_one_wall_between_them_and_no_gap() {
    const HOUSE: &str = "terrace = true, wall = 'barn', windows = []";
    let joint = 6 * TILE;
    let tall = format!("{HOUSE}, storeys = 3");
    let stepped = format!("{HOUSE}, roof_shape = 'front-gable'");
    for pair in [
        [HOUSE, HOUSE],
        [HOUSE, &tall],
        [&tall, HOUSE],
        [&stepped, HOUSE],
        [&stepped, &stepped],
    ] {
        let picture = preview(&street(&[(1, pair[0]), (6, pair[1])]));
        let row = walls(&picture, TILE, 10 * TILE);
        assert!(
            row.coordinates().all(|(x, y)| !is_ground(&row, x, y)),
            "{pair:?}"
        );
        // Across the ground storey, all but the party wall is red.
        let y = (STREET_ROW - 1) * TILE;
        let party_wall = (joint - 10..joint + 10).filter(|&x| {
            let [red, green, ..] = picture.pixel(x, y);
            u32::from(red) * 2 < u32::from(green) * 3
        });
        assert_eq!(party_wall.count(), 5, "{pair:?}");
    }
}

#[test]
fn a_house_keeps_its_end_beside_one_that_may_be_gone() {
    let east_house = |west_keys: &str| {
        let project = street(&[(1, west_keys), (6, "terrace = true")]);
        project.write("forge.toml", "flags = { built = 'game' }\n");
        let picture = preview(&project);
        walls(&picture, 6 * TILE, 5 * TILE)
    };
    let alone = east_house("width = 3");
    assert!(east_house("terrace = true, storeys = 3") != alone);
    assert!(east_house("terrace = true, storeys = 3, when = 'built'") == alone);
}

#[test]
fn a_door_behind_a_gable_is_reported() {
    let town = |shape: &str| {
        Sandbox::town(&format!(
            "size = [11, 14]\narrival = [0, 13]\nbuildings = [\
             {{ id = 'back', door_at = [5, 4], to = 'x' }},\
             {{ id = 'front', at = [1, 6], width = 9, roof_shape = '{shape}', door = false }}]"
        ))
    };
    assert_only_warning(&town("gambrel"), "invisible");
    assert!(town("front-gable").warnings().is_empty());
}

#[test]
fn a_key_that_cannot_work_gets_a_message() {
    for keys in [
        "gables = 2",
        "storeys = 1, jetty = true",
        "storeys = 1, upper_wall = 'log'",
    ] {
        assert_only_warning(&street(&[(1, keys)]), "no-effect");
    }
    let gable_only = "storeys = 1, upper_wall = 'log', roof_shape = 'gambrel'";
    assert!(street(&[(1, gable_only)]).warnings().is_empty());
    street(&[(1, "roof_shape = 'gambrel', gables = 2")]).refuses(&["bad-building", "room for 1"]);
    street(&[(1, "roof_shape = 'gambrel', gables = 0")]).refuses(&["bad-building", "from 1"]);
    street(&[(1, "upper_wall = 'timbre'")]).refuses(&["unknown-name", "timbre"]);
}

#[test]
fn an_artists_sliced_roof_and_wall_take_every_form_at_any_tile() {
    const PIECES: &str = "[roofs.own]\nslice = [1, 1, 1, 1]\nkey = { a = '#00c000' }\n\
        pixels = \"aaaa\\naaaa\\naaaa\\naaaa\"\n\
        [walls.own]\nslice = [1, 1, 1, 1]\nkey = { a = '#00c0c0' }\n\
        pixels = \"aaaa\\naaaa\\naaaa\\naaaa\"\n";
    for tile in [8, 16, 27] {
        for form in [
            "'gambrel'",
            "'front-gable', jetty = true",
            "'front-gable', terrace = true",
        ] {
            let keys =
                format!("roof = 'own', wall = 'own', trims = ['belfry@1'], roof_shape = {form}");
            let project = street(&[(1, &keys)]);
            project.write(
                "kits/village/kit.toml",
                format!("tile = {tile}\n{FLAT_GROUND}{PIECES}"),
            );
            let picture = preview(&project);
            // No ground shows between the roof and the wall of any column.
            for x in tile * 3 / 2..tile * 11 / 2 {
                let rows = (0..STREET_ROW * tile)
                    .skip_while(|&y| picture.pixel(x, y) != [0, 0xc0, 0, 255]);
                let holes = rows.filter(|&y| is_ground(&picture, x, y));
                assert_eq!(holes.count(), 0, "{form} at {tile}, column {x}");
            }
            assert!(picture.count([0, 0xc0, 0, 255]) as u32 > 3 * tile * tile);
        }
    }
}

#[test]
fn an_ejected_kit_draws_every_form_alike() {
    let keys =
        FORMS.map(|form| format!("{form}, width = 7, wings = [{{ bay = 1 }}], tiered = true"));
    let houses: Vec<_> = (1..)
        .step_by(8)
        .zip(keys.iter().map(String::as_str))
        .collect();
    let project = street(&houses);
    let before = preview(&project);
    project.ok("kit --eject copy");
    project.write("forge.toml", "kit = 'copy'\n");
    assert!(preview(&project) == before);
}
