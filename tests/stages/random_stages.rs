//! In any stage, the shipped files redraw the preview, and that is the picture of a project with no
//! story that has just what is there.

use rayon::prelude::*;
use serde_json::Value;

use super::exports::{assert_tiled_collides_as, redraw_tiled};
use super::random_project::RandomProject;
use crate::oracle::dice::Dice;
use crate::support::night::redraw_by_night;
use crate::support::picture::Picture;
use crate::support::random::seeded;
use crate::support::redraw::{at_time, redraw, redraw_whole};
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

const STAGES_A_PROJECT: usize = 3;
/// A time at which no animation is at its first frame, in milliseconds.
const LATER: i32 = 750;

#[test]
fn every_stage_redraws_from_the_shipped_files() {
    let cases = seeded(4).cases;
    let patch_counts: Vec<_> = (0..cases).into_par_iter().filter_map(try_project).collect();
    assert!(
        patch_counts.len() * 2 > cases as usize,
        "too few projects are sound"
    );
    for (map, least) in [20, 5].into_iter().enumerate() {
        let patches: usize = patch_counts.iter().map(|counts| counts[map]).sum();
        assert!(patches > least * patch_counts.len(), "{patch_counts:?}");
    }
}

/// Gives how many patches the project's town and its cellar have.
fn try_project(seed: u32) -> Option<[usize; 2]> {
    let dice = &mut Dice::from_seed(seed);
    let project = RandomProject::new(dice)?;
    let story = &project.sandbox;
    let maps = ["a", "cellar"].map(|name| story.shipped(name));
    for _ in 0..STAGES_A_PROJECT {
        let stage = project.random_stage(dice);
        story.ok(&format!("town a room cellar --scale 1 {}", options(&stage)));
        let plain = project.without_story(&stage);
        plain.ok("ship a room cellar --scale 1");
        for (name, path) in [
            ("a", "towns/a.toml"),
            ("room", "interiors/room.toml"),
            ("cellar", "interiors/cellar.toml"),
        ] {
            let case = format!("seed {seed}, {}\n{}", options(&stage), story.read(path));
            assert_draws_alike(story, &plain, name, &stage, &case);
            assert_tiled_collides_as(story, &plain, name, &stage, &case);
        }
    }
    Some(maps.map(|map| map["patches"].as_array().map_or(0, Vec::len)))
}

/// The options that preview a stage.
pub(super) fn options(stage: &Stage) -> String {
    let values = stage.values.iter().map(|(name, value)| match value {
        0 => format!("--set {name}=false"),
        1 => format!("--set {name}"),
        _ => format!("--set {name}={value}"),
    });
    let used = stage.used.iter().map(|id| format!("--used {id}"));
    values.chain(used).collect::<Vec<_>>().join(" ")
}

/// Both projects are shipped and previewed.
pub(super) fn assert_draws_alike(
    story: &Sandbox,
    plain: &Sandbox,
    name: &str,
    stage: &Stage,
    case: &str,
) {
    let assert_same = |what: &str, drawn: Picture, wanted: &Picture| {
        let wrong = drawn.normalized().differences(&wanted.clone().normalized());
        assert!(
            wrong.is_empty(),
            "{what}: {} pixels from {:?} on differ in {case}",
            wrong.len(),
            wrong[0]
        );
    };
    let pictures = |project: &Sandbox, folder: &str| {
        ["png", "night.png"].map(|ending| project.picture(&format!("{folder}/{name}.{ending}")))
    };
    let shipped = |project: &Sandbox| -> Value { project.json(&format!("out/maps/{name}.json")) };

    let map = stage.of(&shipped(story));
    let [day_atlas, night_atlas] = pictures(story, "out/maps");
    let [day, night] = pictures(story, "preview");
    assert_same(
        "the JSON by day",
        redraw_whole(story, &map, &day_atlas),
        &day,
    );
    assert_same(
        "the JSON by night",
        redraw_by_night(story, &map, &day_atlas, &night_atlas),
        &night,
    );
    let tiled = redraw_tiled(story, name, stage, &day_atlas);
    assert_same("the Tiled export", tiled, &day);

    let [plain_day, plain_night] = pictures(plain, "preview");
    assert_same("the plain project by day", plain_day, &day);
    assert_same("the plain project by night", plain_night, &night);
    let [plain_atlas, _] = pictures(plain, "out/maps");
    let plain_later = redraw(&at_time(&shipped(plain), LATER), &plain_atlas);
    assert_same(
        "a later frame",
        redraw(&at_time(&map, LATER), &day_atlas),
        &plain_later,
    );
}
