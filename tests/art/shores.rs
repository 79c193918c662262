//! How beaches, the sea, quays, piers and arched bridges are drawn, and how few tiles they take.

use std::collections::HashSet;

use crate::support::json::number;
use crate::support::kits::with_kit;
use crate::support::picture::{Color, Picture};
use crate::support::redraw::{at_time, redraw, ship_and_redraw};
use crate::support::sandbox::Sandbox;

const TILE: u32 = 16;
/// Stops of the built-in ramps.
const EARTH: Color = [0x60, 0x40, 0x3c, 255];
const FOAM: Color = [0xd4, 0xf3, 0xfb, 255];
const SHALLOWS: Color = [0x58, 0xb6, 0xdc, 255];
const SEA: Color = [0x45, 0x98, 0xd8, 255];
const DEEP_SEA: Color = [0x35, 0x7c, 0xc4, 255];
const WEED: Color = [0x1f, 0x5a, 0x54, 255];

fn town(size: [i32; 2], areas: &[(&str, [i32; 4])]) -> String {
    let area =
        |(terrain, rect): &(&str, _)| format!("{{ terrain = '{terrain}', rect = {rect:?} }}");
    let areas: Vec<String> = areas.iter().map(area).collect();
    format!(
        "size = {size:?}\narrival = [0, 0]\nareas = [{}]",
        areas.join(", ")
    )
}

fn picture_of(size: [i32; 2], areas: &[(&str, [i32; 4])]) -> Picture {
    ship_and_redraw(&Sandbox::town(&town(size, areas)), "a")
}

fn cells(picture: &Picture, [x, y, width, height]: [u32; 4]) -> Picture {
    picture.crop(x * TILE, y * TILE, width * TILE, height * TILE)
}

/// Sand in the west and grass in the east, above water.
const SHORE: [(&str, [i32; 4]); 2] = [("sand", [0, 0, 5, 2]), ("water", [0, 2, 10, 2])];

#[test]
fn water_has_surf_on_its_beach_and_a_bank_elsewhere() {
    let picture = picture_of([10, 4], &SHORE);
    let (beach, bank) = (cells(&picture, [0, 1, 4, 2]), cells(&picture, [6, 1, 4, 2]));
    assert_eq!(beach.count(EARTH), 0);
    assert!(beach.count(FOAM) > 100);
    assert!(bank.count(EARTH) > 100);
    assert!(bank.count(FOAM) < 20);
}

#[test]
fn a_kit_says_what_is_a_beach() {
    let kit = "extends = 'village'\n[terrain.water]\nletter = 'w'\nwalk = false\npriority = 3\n\
               from = 'sheets.village-sea-ripples'\nedge = 'bank'\nbody = 'water'\nrim = 'brown'\nbeach = 'grass'";
    let picture = ship_and_redraw(&with_kit(kit, &town([10, 4], &SHORE)), "a");
    assert!(cells(&picture, [0, 1, 4, 2]).count(EARTH) > 100);
    assert_eq!(cells(&picture, [6, 1, 4, 2]).count(EARTH), 0);
}

#[test]
fn surf_goes_through_eight_frames_and_repeats_after_two_cells() {
    let project = Sandbox::town(&town([10, 4], &SHORE));
    let map = project.shipped("a");
    let atlas = project.picture("out/maps/a.png");
    let at = |frame: i32| redraw(&at_time(&map, 250 * frame), &atlas);
    let frames: HashSet<Picture> = (0..16).map(|it| cells(&at(it), [0, 1, 2, 2])).collect();
    assert_eq!(frames.len(), 8);
    let foam = |x: u32| -> Vec<bool> {
        let pixels = cells(&at(0), [x, 1, 1, 1]).pixels;
        pixels.iter().map(|color| *color == FOAM).collect()
    };
    assert!(foam(0) != foam(1) && foam(0) == foam(2));
}

#[test]
fn the_sea_is_pale_along_a_beach_and_dark_far_from_land() {
    let commonest = |land: &str, row: u32| {
        let picture = picture_of([4, 14], &[(land, [0, 0, 4, 2]), ("sea", [0, 2, 4, 12])]);
        let row = cells(&picture, [0, row, 4, 1]);
        row.colors().into_iter().max_by_key(|it| row.count(*it))
    };
    let depths = |land: &str| [3, 6, 12].map(|row| commonest(land, row).unwrap());
    assert_eq!(depths("sand"), [SHALLOWS, SEA, DEEP_SEA]);
    assert_eq!(depths("grass"), [SEA, SEA, DEEP_SEA]);
}

#[test]
fn no_bank_parts_a_river_from_the_sea_or_one_depth_from_another() {
    let waters = ["water", "sea", "shallows", "deep-sea", "water", "shallows"];
    let areas: Vec<_> = (0..)
        .zip(waters)
        .map(|(x, it)| (it, [x, 1, 1, 4]))
        .collect();
    let picture = picture_of([6, 5], &areas);
    assert_eq!(cells(&picture, [0, 2, 6, 3]).count(EARTH), 0);
    for x in 0..6 {
        assert!(cells(&picture, [x, 0, 1, 2]).count(EARTH) > 10);
    }
}

#[test]
fn a_quay_has_a_wall_only_on_water() {
    let picture = picture_of([10, 5], &[("sea", [5, 3, 5, 2]), ("quay", [1, 1, 8, 2])]);
    assert_eq!(cells(&picture, [0, 0, 5, 5]).count(WEED), 0);
    assert!(cells(&picture, [5, 3, 4, 1]).count(WEED) > 40);
}

#[test]
fn a_river_that_widens_below_a_bridge_does_not_move_its_arch() {
    let arch = |pool_width: i32| {
        let areas = [
            ("water", [3, 0, 4, 8]),
            ("water", [3, 5, pool_width, 3]),
            ("stone-bridge", [2, 3, 6, 2]),
        ];
        picture_of([10, 8], &areas).crop(3 * TILE, 4 * TILE, 3 * TILE, TILE + 8)
    };
    assert!(arch(5) == arch(4));
}

#[test]
fn a_longer_shore_or_bridge_adds_no_tiles() {
    let count = |size: [i32; 2], areas: &[(&str, [i32; 4])]| {
        number(&Sandbox::town(&town(size, areas)).shipped("a")["atlas"]["count"])
    };
    for terrain in ["wood-bridge", "stone-bridge", "pier", "quay", "sand"] {
        let across = |n: i32| {
            let areas = [("water", [3, 0, n - 2, 9]), (terrain, [2, 3, n, 2])];
            count([n + 4, 9], &areas) - count([n + 4, 9], &areas[..1])
        };
        let upright = |n: i32| {
            let areas = [("water", [0, 3, 9, n - 2]), (terrain, [3, 2, 2, n])];
            count([9, n + 4], &areas) - count([9, n + 4], &areas[..1])
        };
        let counts = [across(23), upright(23)];
        assert_eq!([across(59), upright(59)], counts, "{terrain}");
        assert!(
            counts.iter().all(|it| (10..=260).contains(it)),
            "{terrain}: {counts:?}"
        );
    }
}

#[test]
fn an_ejected_kit_draws_the_same_shore_at_any_tile_size() {
    let areas = [
        ("sand", [0, 0, 2, 12]),
        ("sea", [2, 1, 18, 11]),
        ("quay", [12, 0, 5, 3]),
        ("pier", [14, 3, 2, 4]),
        ("stone-bridge", [1, 2, 8, 2]),
        ("wood-bridge", [1, 8, 8, 1]),
        ("stone-bridge", [18, 0, 1, 7]),
    ];
    for tile in [9, 16, 32] {
        let kit = format!("extends = 'village'\ntile = {tile}");
        let project = with_kit(&kit, &town([20, 12], &areas));
        let later = || {
            let map = at_time(&project.shipped("a"), 1250);
            redraw(&map, &project.picture("out/maps/a.png"))
        };
        let before = later();
        project.ok("kit --eject copy");
        project.write("forge.toml", "kit = 'copy'");
        assert!(later() == before, "{tile}");
    }
}

#[test]
fn a_key_of_the_shore_that_has_no_effect_says_so() {
    let water = "letter = 'W'\nwalk = false\npriority = 3\nfrom = 'terrain.water'\n";
    let bank = format!("{water}edge = 'bank'\nbody = 'water'\nrim = 'brown'\n");
    let floor = "from = 'terrain.soil'";
    for (keys, wanted) in [
        (format!("{water}beach = 'sand'"), "`beach` has no effect"),
        (format!("{water}shelf = 4"), "`shelf` has no effect"),
        (
            format!("{water}face = {{ {floor} }}"),
            "`face` has no effect",
        ),
        (format!("{bank}beach = 'cobble'"), "higher `priority`"),
        (format!("{bank}beach = 'meadow'"), "no border of its own"),
        (format!("{bank}shallows = 't'"), "this terrain has none"),
        (
            format!("{bank}beach = 'sand'\nshallows = 'sea'"),
            "another letter",
        ),
        (
            format!("{water}edge = 'quay'\nrim = 'stone'\nface = {{ {floor} }}"),
            "only the first 32 by 11 pixels",
        ),
        (
            format!("{water}structure = {{ form = 'piles', {floor} }}"),
            "`structure` has no effect",
        ),
        (
            format!("like = 'bridge'\nstructure = {{ form = 'piles', rim = 'wood', {floor} }}"),
            "`rim` has no effect",
        ),
        (
            format!(
                "like = 'bridge'\nfitting = 'bridge'\nstructure = {{ form = 'arches', {floor} }}"
            ),
            "`fitting` has no effect",
        ),
    ] {
        let kit = format!("extends = 'village'\n[terrain.t]\n{keys}");
        let warnings = with_kit(&kit, &town([2, 2], &[])).warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains(wanted),
            "{keys}\n{warnings:?}"
        );
    }
}
