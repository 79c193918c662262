//! Piers and arched bridges that come and go, or whose banks do.

use rayon::prelude::*;

use super::exports::assert_tiled_collides_as;
use super::random_stages::{assert_draws_alike, options};
use crate::oracle::dice::Dice;
use crate::support::json::list;
use crate::support::random::seeded;
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

const FLAGS: [&str; 3] = ["f", "g", "h"];
const GROUNDS: [&str; 5] = ["water", "water", "sand", "quay", "grass"];
const BRIDGES: [&str; 6] = [
    "wood-bridge",
    "wood-bridge",
    "stone-bridge",
    "stone-bridge",
    "pier",
    "bridge",
];

/// An area's keys, and the flag that it needs, if any.
type Area = (String, Option<&'static str>);

#[test]
fn every_stage_has_the_rails_and_the_picture_of_a_plain_town() {
    let seeds = 0..seeded(6).cases;
    let rails_with_a_when: usize = seeds.into_par_iter().map(try_town).sum();
    assert!(rails_with_a_when > 10);
}

fn try_town(seed: u32) -> usize {
    let dice = &mut Dice::from_seed(seed);
    let mut areas: Vec<Area> = Vec::new();
    for terrains in [
        &GROUNDS[..],
        &GROUNDS,
        &GROUNDS,
        &BRIDGES,
        &BRIDGES,
        &BRIDGES,
    ] {
        let (width, height) = (1 + dice.below(6), 1 + dice.below(5));
        let (x, y) = (2 + dice.below(13 - width), dice.below(11 - height));
        let terrain = dice.pick(terrains);
        let keys = format!("terrain = '{terrain}', rect = [{x}, {y}, {width}, {height}]");
        let flag = dice.pick(&FLAGS);
        areas.push((keys, if dice.one_in(3) { None } else { Some(flag) }));
    }
    let story = project(&areas);
    let map = story.shipped("a");
    for _ in 0..2 {
        let stage = Stage {
            values: FLAGS.map(|it| (it.to_owned(), dice.below(2) as i32)).into(),
            ..Stage::default()
        };
        story.ok(&format!("town a --scale 1 {}", options(&stage)));
        let mut present = areas.clone();
        present.retain(|(_, flag)| flag.is_none_or(|flag| stage.value(flag) > 0));
        for (_, flag) in &mut present {
            *flag = None;
        }
        let plain = project(&present);
        plain.ok("ship a --scale 1");
        let case = format!("{}\n{}", options(&stage), story.read("towns/a.toml"));
        assert_draws_alike(&story, &plain, "a", &stage, &case);
        assert_tiled_collides_as(&story, &plain, "a", &stage, &case);
    }
    let objects = list(&map["objects"]).iter();
    objects.filter(|rail| !rail["when"].is_null()).count()
}

fn project(areas: &[Area]) -> Sandbox {
    let mut town = "size = [14, 10]\narrival = [0, 0]\nareas = [\n".to_owned();
    for (keys, flag) in areas {
        let when = flag.map_or(String::new(), |flag| format!(", when = '{flag}'"));
        town += &format!("{{ {keys}{when} }},\n");
    }
    let flags = FLAGS.map(|flag| format!("{flag} = 'game'\n")).concat();
    // A preview would mark the bridges that cannot be arched.
    Sandbox::new(&[
        (
            "forge.toml",
            &format!("exports = ['tiled']\n[lints]\nno-effect = 'allow'\n[flags]\n{flags}"),
        ),
        ("towns/a.toml", &(town + "]")),
    ])
}
