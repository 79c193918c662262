//! Walked roofs and cutaways, against a model with parapets of its own and the player who tries everything.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::oracle::dice::Dice;
use crate::oracle::game::Game;
use crate::oracle::player::play;
use crate::oracle::rooftops::{Place, Rooftops};
use crate::oracle::shipped::Shipped;
use crate::oracle::side::Side;
use crate::oracle::walker::Action;
use crate::support::json::{cell, text};
use crate::support::sandbox::Sandbox;

const TOWNS: u32 = 250;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    WeakParapet,
    MissedDoor,
    MissedStair,
    /// It ships, and some play comes onto a roof.
    Climbed,
    Other,
}

#[test]
fn roofs_and_rooms_are_proved_and_walked_as_the_model_has_them() {
    let outcomes: Vec<Outcome> = (0..TOWNS).into_par_iter().map(try_town).collect();
    for wanted in [
        Outcome::WeakParapet,
        Outcome::MissedDoor,
        Outcome::MissedStair,
        Outcome::Climbed,
    ] {
        let count = outcomes
            .iter()
            .filter(|outcome| **outcome == wanted)
            .count();
        assert!(
            count > outcomes.len() / 20,
            "an outcome came only {count} times"
        );
    }
}

fn try_town(seed: u32) -> Outcome {
    let town = Rooftops::new(&mut Dice::from_seed(seed));
    let project = Sandbox::new(&[
        ("forge.toml", Rooftops::SETTINGS),
        ("towns/a.toml", &town.spec),
    ]);
    let mut errors = project.run("ship --message-format json").records();
    errors.retain(|record| record["severity"] == "error");
    let codes: BTreeSet<&str> = errors.iter().map(|record| text(&record["code"])).collect();
    let story = format!("seed {seed}: {errors:?}");

    if town.has_weak_parapet() {
        assert_eq!(codes, ["bad-height"].into(), "{story}");
        return Outcome::WeakParapet;
    }
    let (doors, stairs) = (town.missed_doors(), town.missed_stairs());
    if !doors.is_empty() || !stairs.is_empty() {
        assert!(!errors.is_empty(), "{story}");
        for record in &errors {
            let missed = match text(&record["code"]) {
                "unreachable-door" => &doors,
                "unreachable-warp" => &stairs,
                _ => panic!("{story}"),
            };
            assert!(missed.contains(&cell(&record["cells"][0])), "{story}");
        }
        return if doors.is_empty() {
            Outcome::MissedStair
        } else {
            Outcome::MissedDoor
        };
    }
    assert!(errors.is_empty(), "{story}");
    assert_plays_like(&town, &Shipped::read(&project), seed);
    let mut states = town.states().into_iter();
    if states.any(|state| matches!(town.bare_place(state), Place::Roof(_))) {
        Outcome::Climbed
    } else {
        Outcome::Other
    }
}

/// In every state of the shipped game, each step ends as in the model, and nothing is used over a parapet.
fn assert_plays_like(town: &Rooftops, shipped: &Shipped, seed: u32) {
    let game = Game::new(shipped);
    let mut states = BTreeSet::new();
    for walker in &play(&game).states {
        let lit = walker.story.flags & game.names.flag("lit") != 0;
        let state = (walker.position.cell, lit);
        states.insert(state);
        for side in Side::ALL {
            let end = game.step(walker.position, side, &walker.story, walker.instance);
            let end = end.map(|position| position.cell);
            assert_eq!(
                end,
                town.step(state, side),
                "seed {seed}: {side:?} from {state:?}"
            );
        }
        for made in walker.moves(&game) {
            let Action::Use(thing) = made.action else {
                continue;
            };
            let target = cell(&shipped.maps["a"]["things"][thing]["cells"][0]);
            let is_fair = match (town.bare_place(state), town.bare_place((target, lit))) {
                (Place::Roof(own), Place::Roof(other) | Place::Foot(other, _))
                | (Place::Foot(own, _), Place::Roof(other)) => own == other,
                (Place::Roof(_), _) | (_, Place::Roof(_)) => false,
                _ => true,
            };
            assert!(is_fair, "seed {seed}: {target:?} is used from {state:?}");
        }
    }
    assert_eq!(states, town.states(), "seed {seed}");
}
