//! The rules by which a season's snow lies on roofs and props, and the built-in winter.

use crate::support::picture::{CLEAR, Color, Picture};
use crate::support::sandbox::Sandbox;

/// A season that is nothing but a rule, in colours that no other art has.
const ASH: &str = "ramps.fall = ['#ff00f0', '#ff00f1', '#ff00f2', '#ff00f3', '#ff00f4']\n\
                   [snow]\nramp = 'fall'\n";
const SEASON: &str = "kits/mine/seasons/ash.toml";
const ICICLE: Color = [0, 255, 240, 255];
const PAINT: Color = [9, 99, 199, 255];
const TILES: Color = [199, 39, 9, 255];
const LAWN: &str = "size = [16, 16]\narrival = [0, 15]\nspokes = false\n";

fn project(kit: &str, town: &str) -> Sandbox {
    Sandbox::new(&[
        ("forge.toml", "kit = 'mine'\nexternal = ['x']"),
        ("kits/mine/kit.toml", &format!("extends = 'village'\n{kit}")),
        (SEASON, ASH),
        ("towns/a.toml", &format!("{LAWN}{town}")),
    ])
}

fn building(keys: &str) -> String {
    format!("buildings = [{{ id = 'b', at = [4, 6], to = 'x', {keys} }}]")
}

fn preview(project: &Sandbox, season: &str, options: &str) -> Picture {
    project.ok(&format!("town --season {season} --scale 1 {options}"));
    project.picture(&format!("preview/a.{season}.png"))
}

fn is_fallen(color: Color) -> bool {
    matches!(color, [255, 0, 240..=244, 255])
}

fn fallen(picture: &Picture) -> Vec<(u32, u32)> {
    let points = picture.coordinates();
    points
        .filter(|&(x, y)| is_fallen(picture.pixel(x, y)))
        .collect()
}

/// A town with the prop `p` at [4, 4], which is a block of `side` pixels in a colour that is on no ramp.
fn with_block(side: u32, keys: &str, top: &str) -> Sandbox {
    let kit = format!("{top}\n[props.p]\nimage = 'p.png'\nshadow = 'none'\n{keys}");
    let project = project(&kit, "props = [{ kind = 'p', at = [4, 4] }]");
    project.write_picture("kits/mine/p.png", &Picture::filled(side, side, PAINT));
    project
}

#[test]
fn snow_lies_on_every_form_of_roof_and_leaves_its_door_and_its_panes() {
    let forms = [
        "roof_shape = 'gabled'",
        "roof_shape = 'hipped', roof = 'slate'",
        "roof_rows = 1",
        "roof = 'thatch'",
        "roof = 'thatch', roof_shape = 'front-gable'",
        "roof_shape = 'front-gable'",
        "roof_shape = 'gambrel', width = 6",
        "width = 9, wings = [{ bay = 0 }], storeys = 2, tiered = true",
        "roof_shape = 'flat'",
        "roof_shape = 'flat', stair = 'east'",
        "roof_shape = 'battlement'",
        "tower = 'cone'",
        "tower = 'keep'",
        "tower = 'lighthouse'",
        "tower = 'silo', width = 3",
        "tower = 'windmill'",
    ];
    for form in forms {
        let project = project("", &building(form));
        let (bare, snowy) = (
            preview(&project, "summer", ""),
            preview(&project, "ash", ""),
        );
        let changed = bare.differences(&snowy);
        let top = changed.iter().map(|(_, y)| *y).min().unwrap();
        // Sills and plinths alone would be far from the top, and far fewer.
        let on_roof = fallen(&snowy).iter().filter(|(_, y)| *y < top + 40).count();
        assert!(on_roof > 100, "{form}: {on_roof}");

        let night = |season: &str| project.picture(&format!("preview/a.{season}.night.png"));
        let (bare_night, snowy_night) = (night("summer"), night("ash"));
        for (x, y) in bare_night.differences(&snowy_night) {
            let [red, green, ..] = bare_night.pixel(x, y);
            assert!(red < 240 || green < 180, "{form}: a lit pane at {x}, {y}");
        }
        let map = project.shipped("a");
        let at = |axis: usize| map["warps"][0]["at"][axis].as_u64().unwrap() as u32 * 16;
        let door = |picture: &Picture| picture.crop(at(0) + 3, at(1) - 4, 10, 18);
        assert!(door(&bare) == door(&snowy), "{form}");
    }
}

#[test]
fn icicles_hang_only_in_a_season_that_names_their_ramp() {
    let project = project("", &building("width = 6"));
    assert_eq!(preview(&project, "ash", "").count(ICICLE), 0);
    project.write(
        SEASON,
        format!("ramps.drip = ['#00fff0']\n{ASH}icicles = 'drip'"),
    );
    assert!(preview(&project, "ash", "").count(ICICLE) > 10);
}

#[test]
fn an_artists_prop_takes_snow_on_its_top_at_any_tile_size() {
    for tile in [8, 16, 24, 32, 64] {
        let side = tile * 3 / 4;
        let project = with_block(side, "", &format!("tile = {tile}"));
        let picture = preview(&project, "ash", "");
        let top = 5 * tile - side;
        let rows: Vec<u32> = fallen(&picture).iter().map(|(_, y)| *y).collect();
        assert!(rows.len() as u32 >= side * tile / 8, "{tile}");
        assert!(rows.iter().all(|y| *y < top + side / 2), "{tile}");
        assert!(picture.count(PAINT) as u32 > side * side / 3, "{tile}");
    }
}

#[test]
fn a_piece_sets_its_own_depth_or_refuses_snow() {
    let amount = |keys: &str| fallen(&preview(&with_block(14, keys, ""), "ash", "")).len();
    assert_eq!(amount("snow = false"), 0);
    assert_eq!(amount("snow = 0"), 0);
    assert!(amount("snow = 1") < amount(""));
    assert!(amount("") < amount("snow = 8"));
    let flat = with_block(14, "snow = 5\nstand = 'flat'", "").warnings();
    assert!(flat.len() == 1 && flat[0].contains("`snow`"), "{flat:?}");
    with_block(14, "snow = -1", "").refuses(&["`snow`"]);
}

#[test]
fn the_lit_leaves_of_an_artists_tree_hold_snow() {
    let [light, dark] = [[150, 220, 90, 255], [20, 70, 40, 255]];
    let project = with_block(32, "", "");
    let crown = Picture::from_fn(32, 32, |_, y| if y % 8 < 3 { light } else { dark });
    project.write_picture("kits/mine/p.png", &crown);
    assert!(preview(&project, "ash", "").count(light) > 0);
    project.write(SEASON, format!("{ASH}evergreen = ['leaf']"));
    let picture = preview(&project, "ash", "");
    assert_eq!((picture.count(light), picture.count(dark)), (0, 32 * 20));
}

#[test]
fn winter_passes_the_lints_of_a_kit() {
    Sandbox::town(LAWN).ok("kit --season winter");
}

#[test]
fn snow_never_covers_what_glows() {
    let project = with_block(14, "lit_image = 'p.png'", "");
    assert_eq!(preview(&project, "ash", "").count(PAINT), 14 * 14);
}

#[test]
fn snow_lies_on_each_frame_and_on_an_open_picture() {
    let kit =
        "[props.p]\nimage = 'p.png'\nframes = 2\nopen = { image = 'p.png', frames = 2, frame = 2 }";
    let project = project(
        kit,
        "props = [{ id = 't', kind = 'p', at = [4, 4], gives = 'k' }]",
    );
    project.write("forge.toml", "kit = 'mine'\nkeys.k = {}");
    project.edit("towns/a.toml", "size", "season = 'ash'\nsize");
    let colors = [PAINT, TILES];
    let frames = Picture::from_fn(24, 12, |x, _| colors[x as usize / 12]);
    project.write_picture("kits/mine/p.png", &frames);
    project.ok("ship");
    let atlas = project.picture("out/maps/a.png");
    let mut tiles = 0;
    for (x, y) in atlas
        .coordinates()
        .filter(|(x, y)| x % 16 == 0 && y % 16 == 0)
    {
        let tile = atlas.crop(x, y, 16, 16);
        if tile.count(PAINT) + tile.count(TILES) > 0 {
            assert!(!fallen(&tile).is_empty());
            tiles += 1;
        }
    }
    assert!(tiles >= 2);
}

#[test]
fn snow_runs_on_along_a_prop_that_joins() {
    let kit = "[props.p]\nimage = 'p.png'\nlayout = 'quarters'\nshadow = 'none'";
    let project = project(
        kit,
        "props = [{ kind = 'p', line = [[2, 4], [8, 4], [8, 10]] }]",
    );
    // Enclosed, an upright run, a level run, alone, and a cross.
    let sheet = Picture::from_fn(80, 16, |x, y| {
        let (is_narrow, is_low) = (matches!(x / 16, 1 | 3), matches!(x / 16, 2 | 3));
        let is_outside = (is_narrow && !(3..13).contains(&(x % 16))) || (is_low && y < 4);
        if is_outside { CLEAR } else { PAINT }
    });
    project.write_picture("kits/mine/p.png", &sheet);
    let picture = preview(&project, "ash", "");
    for x in 3 * 16..8 * 16 {
        assert!(is_fallen(picture.pixel(x, 4 * 16 + 4)), "{x}");
        assert_eq!(picture.pixel(x, 4 * 16 + 13), PAINT, "{x}");
    }
    for y in 5 * 16..10 * 16 {
        assert!(is_fallen(picture.pixel(8 * 16 + 8, y)), "{y}");
    }
}

#[test]
fn a_stamp_and_a_sliced_roof_take_snow_on_the_roof_and_not_on_the_wall() {
    let kit =
        "[stamps.hut]\nimage = 'hut.png'\n[roofs.own]\nimage = 'roof.png'\nslice = [4, 4, 4, 4]";
    for keys in ["stamp = 'hut'", "roof = 'own', width = 4"] {
        let project = project(kit, &building(keys));
        let hut = Picture::from_fn(64, 64, |_, y| if y < 32 { TILES } else { PAINT });
        project.write_picture("kits/mine/hut.png", &hut);
        project.write_picture("kits/mine/roof.png", &Picture::filled(16, 16, TILES));
        let (bare, snowy) = (
            preview(&project, "summer", ""),
            preview(&project, "ash", ""),
        );
        assert_eq!(bare.count(TILES), 64 * 32, "{keys}");
        assert!((100..64 * 16).contains(&snowy.count(TILES)), "{keys}");
        assert_eq!(bare.count(PAINT), snowy.count(PAINT), "{keys}");
    }
}

#[test]
fn a_season_shows_on_the_cover_of_a_cutaway_and_not_in_its_room() {
    let props = "props = [{ kind = 'barrel', at = [5, 7] }, { kind = 'bush', at = [6, 7], color = 'leaf' },\
                 { kind = 'plant', at = [7, 7] }, { kind = 'hedge', at = [8, 7] }]";
    let house = "buildings = [{ id = 'b', at = [4, 4], width = 7, storeys = 2, cutaway = true }]";
    let project = project("", &format!("{house}\n{props}"));
    let recolored = "ramps.wood = ['#000001', '#000002', '#000003', '#000004', '#000005']";
    project.write(SEASON, format!("extends = 'winter'\n{recolored}\n{ASH}"));
    assert!(fallen(&preview(&project, "ash", "")).len() > 1000);
    let room = |season| preview(&project, season, "--inside").crop(5 * 16, 5 * 16, 5 * 16, 5 * 16);
    assert_eq!(room("ash").differences(&room("summer")), []);
}

#[test]
fn a_later_file_of_a_season_changes_some_keys_of_its_snow() {
    let project = with_block(14, "", "");
    let usual = preview(&project, "winter", "").count(PAINT);
    project.write("kits/mine/seasons/winter.toml", "snow.depth = 8");
    assert!(preview(&project, "winter", "").count(PAINT) < usual);
    project.write("kits/mine/seasons/winter.toml", "snow.depth = 0");
    assert_eq!(preview(&project, "winter", "").count(PAINT), 14 * 14);
}

#[test]
fn a_bad_table_of_snow_is_reported() {
    let project = project("", "season = 'ash'");
    for (table, words) in [
        ("snow.depth = 2", "`ramp`"),
        ("snow.ramp = 'ston'", "ston"),
        ("snow = { ramp = 'stone', evergreen = ['lef'] }", "lef"),
        ("snow = { ramp = 'stone', icicles = 'glas' }", "glas"),
        ("snow = { ramp = 'stone', depth = 999 }", "`depth`"),
    ] {
        project.write(SEASON, table);
        project.refuses(&[words]);
    }
    project.write(SEASON, ASH);
    project.write("kits/mine/more.toml", "snow.ramp = 'stone'");
    let warnings = project.warnings();
    assert!(
        warnings.len() == 1 && warnings[0].contains("seasons/"),
        "{warnings:?}"
    );
}

#[test]
fn the_tiles_of_a_snowy_roof_level_off() {
    let tiles = |keys: &str, width: u32| {
        let project = project(
            "",
            &building(&format!("width = {width}, windows = [], {keys}")),
        );
        project.edit(
            "towns/a.toml",
            "size = [16, 16]",
            "season = 'winter'\nsize = [40, 16]",
        );
        project.shipped("a")["atlas"]["count"].as_u64().unwrap()
    };
    for shape in ["gabled", "hipped", "flat", "battlement"] {
        let keys = format!("roof_shape = '{shape}'");
        assert_eq!(tiles(&keys, 16), tiles(&keys, 32), "{shape}");
    }
}

#[test]
fn a_pond_freezes_and_the_sea_does_not() {
    for (terrain, moves) in [("water", false), ("sea", true)] {
        let town = format!(
            "season = 'winter'\nareas = [{{ terrain = '{terrain}', rect = [2, 2, 9, 9] }}]"
        );
        let map = project("", &town).shipped("a");
        let animations = map["animations"].as_array().map_or(0, Vec::len);
        assert_eq!(animations > 0, moves, "{terrain}");
    }
}
