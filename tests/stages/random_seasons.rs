//! In any season and any stage, the one JSON with that season's atlas redraws that season's preview. And
//! seasons change nothing that a walker reads.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::exports::{assert_tiled_collides_as, redraw_tiled};
use super::random_project::RandomProject;
use super::random_stages::options;
use crate::oracle::dice::Dice;
use crate::support::json::{list, number};
use crate::support::night::redraw_by_night;
use crate::support::picture::Picture;
use crate::support::random::seeded;
use crate::support::redraw::{at_time, redraw, redraw_whole};
use crate::support::sandbox::Sandbox;
use crate::support::seasons::{all_atlas_pictures, atlas_pictures, built_in_seasons};
use crate::support::soundness::assert_atlas_is_tight;
use crate::support::stage::Stage;

const STAGES_A_PROJECT: usize = 2;
const OWN_SEASONS: [&str; 2] = ["odd", "even"];
/// Times in milliseconds, in the first loop of every animation and well past it.
const TIMES: [i32; 2] = [450, 4_900];

/// `[atlas]` tables, which the projects take in turn.
const PACKINGS: [&str; 3] = ["", "shared = true", "extrude = 1\ncolumns = 7"];

/// A season of the project's own takes one table of each group, or none.
const CHANGES: [&[&str]; 11] = [
    &["[ramps]\ngrass = ['#8090b0', '#a0b0d0', '#c0d0e0', '#e0e8f0', '#ffffff']"],
    // Other cells, another shadow, a light that comes or goes, and a picture for a prop that would vanish.
    &[
        "[props.tree]\nfrom = 'props.pine'\nopen.from = 'props.vase'",
        "[props.tree]\nfrom = 'props.floor-lamp'",
    ],
    &["[props.bench]\nfrom = 'props.floor-lamp'\nopen.from = 'props.crate'"],
    &["[props.lamp]\nfrom = 'props.tree'"],
    &["[props.vase]\nfrom = 'props.floor-lamp'\nopen.from = 'props.barrel'"],
    // Looks that fall apart or together.
    &[
        "[props.box]\nopen.from = 'props.tree'",
        "[props.box]\non.from = 'props.vase'",
        "[props.box]\nopen.from = 'props.barrel'\non.from = 'props.barrel'",
    ],
    &[
        "[props.fence]\nfrom = 'props.crate'",
        "[props.hedge]\nfrom = 'props.crate'",
    ],
    &[
        "[props.woods]\nfrom = 'props.crate'",
        "[props.woods]\ngrove = ['vase', 'pine']",
    ],
    // What moves stands still or moves otherwise, and what is still moves.
    &[
        "[props.spring]\nkey = { a = 'red.1' }\npixels = 'aaaaaa'",
        "[props.spring]\nframes = 3\nms = 250\nkey = { a = 'red.1', b = 'red.3' }\npixels = 'aabbab'",
        "[props.stain]\nframes = 5\nms = 400\nkey = { a = 'red.1', b = 'red.3' }\npixels = 'aabbabbaa.'",
    ],
    &[
        "[terrain.water]\nkey = { a = 'blue.4' }\npixels = 'a'",
        "[terrain.grass]\nframes = 2\nms = 500\nkey = { a = 'red.1', b = 'red.3' }\npixels = 'ab'",
    ],
    // Ground that can be seen through has other patches than ground that cannot.
    &[
        "[terrain.glass]\nkey = { a = 'blue.1' }\npixels = 'a'",
        "[terrain.cobble]\nkey = { a = '#40404080' }\npixels = 'a'",
    ],
];

/// How the shipped town differs from the one with no seasons. Some project must show each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    Objects,
    Patches,
    Windows,
    Frames,
}

#[test]
fn every_season_redraws_from_the_one_json_in_every_stage() {
    let seeds = (0..seeded(6).cases).into_par_iter();
    let differences: BTreeSet<Difference> = seeds.filter_map(try_project).flatten().collect();
    assert_eq!(differences.len(), 4, "only {differences:?} were tried");
}

fn try_project(seed: u32) -> Option<Vec<Difference>> {
    let dice = &mut Dice::from_seed(seed);
    let random = RandomProject::new(dice)?;
    let project = &random.sandbox;
    let mut case = format!("seed {seed}\n{}", project.read("towns/a.toml"));
    // A box then has one usual picture, and several only in a season.
    let box_pictures = "open.from = 'props.barrel'\non.from = 'props.lamp'";
    let alike = "open.from = 'props.crate'\non.from = 'props.crate'";
    project.edit("kits/mine/kit.toml", box_pictures, alike);
    for season in OWN_SEASONS {
        let file = random_season(dice);
        case += &format!("# {season}\n{file}\n");
        project.write(&format!("kits/mine/seasons/{season}.toml"), file);
    }
    let has_built_in = seed % 2 == 1;
    let mut seasons = OWN_SEASONS.map(str::to_owned).to_vec();
    if has_built_in {
        seasons.extend(built_in_seasons());
    }

    let plain = project.fresh_copy();
    let plain_town = plain.shipped("a");
    let packing = PACKINGS[seed as usize % PACKINGS.len()];
    let settings = project.read("forge.toml");
    let settings = format!("seasons = {seasons:?}\n{settings}[atlas]\n{packing}");
    project.write("forge.toml", settings);
    let town = project.shipped("a");
    assert_walks_alike(project, &plain, &case);
    if !packing.contains("shared") {
        assert_atlas_is_tight(&town, &all_atlas_pictures(project, &town));
    }

    let mut stages = Vec::new();
    for _ in 0..STAGES_A_PROJECT {
        let stage = random.random_stage(dice);
        let case = format!("{}, {case}", options(&stage));
        assert_objects_keep_their_promises(&town, &stage, &case);
        assert_redraws(project, "a", None, &stage, &case);
        assert_redraws(project, "room", None, &stage, &case);
        for season in &seasons {
            assert_redraws(project, "a", Some(season), &stage, &case);
        }
        let without_story = random.without_story(&stage);
        without_story.ok("ship");
        assert_tiled_collides_as(project, &without_story, "a", &stage, &case);
        stages.push(stage);
    }
    // Only the speeds of `CHANGES` are sure to stay within the limit on frames.
    if !has_built_in {
        assert_moves_as(project, None, &plain, &stages, &case);
        let spec = plain.read("towns/a.toml");
        for season in &seasons {
            plain.write("towns/a.toml", format!("season = '{season}'\n{spec}"));
            assert_moves_as(project, Some(season), &plain, &stages, &case);
        }
    }
    Some(differences(&town, &plain_town))
}

fn random_season(dice: &mut Dice) -> String {
    let mut tables = Vec::new();
    for group in CHANGES {
        if !dice.one_in(3) {
            tables.push(dice.pick(group));
        }
    }
    tables.join("\n")
}

fn differences(town: &Value, plain: &Value) -> Vec<Difference> {
    let count = |map: &Value, field: &str| map[field].as_array().map_or(0, Vec::len);
    let lengths = |map: &Value| -> BTreeSet<usize> {
        let animations = list(&map["animations"]).iter();
        animations.map(|item| count(item, "frames")).collect()
    };
    let mut found = Vec::new();
    for (field, difference) in [
        ("objects", Difference::Objects),
        ("patches", Difference::Patches),
        ("windows", Difference::Windows),
    ] {
        if count(town, field) != count(plain, field) {
            found.push(difference);
        }
    }
    if lengths(town) != lengths(plain) {
        found.push(Difference::Frames);
    }
    found
}

#[track_caller]
fn assert_same(what: &str, drawn: Picture, wanted: Picture, case: &str) {
    let wrong = drawn.normalized().differences(&wanted.normalized());
    assert!(
        wrong.is_empty(),
        "{what}: {} pixels from {:?} on differ in {case}",
        wrong.len(),
        wrong[0]
    );
}

/// Both maps are previewed, since the stage names the things of both.
fn assert_redraws(project: &Sandbox, name: &str, season: Option<&str>, stage: &Stage, case: &str) {
    let (option, stem) = match season {
        Some(season) => (format!("--season {season}"), format!("{name}.{season}")),
        None => (String::new(), name.to_owned()),
    };
    project.ok(&format!(
        "town a room --scale 1 {option} {}",
        options(stage)
    ));
    let day = project.picture(&format!("preview/{stem}.png"));
    let night = project.picture(&format!("preview/{stem}.night.png"));

    let map = stage.of(&project.json(&format!("out/maps/{name}.json")));
    let [day_atlas, night_atlas] = atlas_pictures(project, &map, season);
    let case = format!("{stem}, {case}");
    assert_same(
        "by day",
        redraw_whole(project, &map, &day_atlas),
        day.clone(),
        &case,
    );
    let by_night = redraw_by_night(project, &map, &day_atlas, &night_atlas);
    assert_same("by night", by_night, night, &case);
    let tiled = redraw_tiled(project, name, stage, &day_atlas);
    assert_same("for Tiled", tiled, day, &case);
}

/// `single` is the same town in that one look, and is shipped here. A preview has only first frames.
fn assert_moves_as(
    project: &Sandbox,
    season: Option<&str>,
    single: &Sandbox,
    stages: &[Stage],
    case: &str,
) {
    let (town, single_town) = (project.json("out/maps/a.json"), single.shipped("a"));
    let [atlas, _] = atlas_pictures(project, &town, season);
    let [single_atlas, _] = atlas_pictures(single, &single_town, None);
    for (stage, ms) in stages.iter().zip(TIMES) {
        assert_same(
            &format!("{season:?} after {ms} ms"),
            redraw(&at_time(&stage.of(&town), ms), &atlas),
            redraw(&at_time(&stage.of(&single_town), ms), &single_atlas),
            case,
        );
    }
}

/// All but the pictures is the same, in the manifest and in both maps.
fn assert_walks_alike(project: &Sandbox, plain: &Sandbox, case: &str) {
    const OF_PICTURES: [&str; 9] = [
        "seasons",
        "files",
        "atlas",
        "ground",
        "patches",
        "objects",
        "windows",
        "animations",
        "doors",
    ];
    for path in ["out/manifest.json", "out/maps/a.json", "out/maps/room.json"] {
        let [with, without] = [project, plain].map(|project| {
            let mut data = project.json(path);
            let fields = data.as_object_mut().unwrap();
            fields.retain(|field, _| !OF_PICTURES.contains(&field.as_str()));
            data
        });
        assert_eq!(with, without, "{path} in {case}");
    }
}

/// One look of a thing is there at a time, objects go by base row, and a patch is there only with its
/// object.
fn assert_objects_keep_their_promises(town: &Value, stage: &Stage, case: &str) {
    let objects = list(&town["objects"]);
    assert!(objects.is_sorted_by_key(|object| number(&object["base"])));
    let mut present = BTreeSet::new();
    for object in objects {
        if object["id"].is_string() && stage.allows(&object["when"]) {
            let prop = json!([object["id"], object["kind"], object["at"]]).to_string();
            assert!(present.insert(prop), "{object} is there twice in {case}");
        }
    }
    for patch in town["patches"].as_array().into_iter().flatten() {
        if let Some(index) = patch["object"].as_u64()
            && stage.allows(&patch["when"])
        {
            let is_there = stage.allows(&objects[index as usize]["when"]);
            assert!(is_there, "{patch} has no object in {case}");
        }
    }
}

#[test]
fn the_atlas_of_another_season_would_be_noticed() {
    let project = Sandbox::town("size = [4, 4]\narrival = [0, 0]");
    project.write("forge.toml", "seasons = ['odd']\nexports = ['tiled']");
    project.write("interiors/room.toml", "draft = true\nsize = [5, 5]");
    project.write("kits/village/seasons/odd.toml", CHANGES[0][0]);
    project.ok("ship");
    let check = || assert_redraws(&project, "a", Some("odd"), &Stage::default(), "");
    check();
    project.write("out/maps/a.odd.png", project.bytes("out/maps/a.png"));
    assert!(std::panic::catch_unwind(check).is_err());
}
