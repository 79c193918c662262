//! Cave mouths, against the player who tries everything.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::oracle::caves::CaveTown;
use crate::oracle::dice::Dice;
use crate::oracle::game::Game;
use crate::oracle::player::play;
use crate::oracle::shipped::Shipped;
use crate::oracle::states::States;
use crate::oracle::walker::Walker;
use crate::support::json::{Cell, cell, list, text};
use crate::support::random::seeded;
use crate::support::sandbox::Sandbox;

/// The index of the town among a game's maps.
const TOWN: usize = 0;

/// What came of a town. The test must meet each of these often, or it proves less than it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Misplaced,
    Unreachable,
    SoundWithNoCave,
    SoundWithACave,
    SoundWithACaveThatComesOrGoes,
}

const VERDICT_COUNT: usize = 5;

#[test]
fn a_cave_is_entered_from_the_foot_of_its_cliff_and_the_gate_knows_when() {
    let seeds = (0..seeded(300).cases).into_par_iter();
    let verdicts: Vec<Verdict> = seeds.map(try_town).collect();
    let mut counts = BTreeMap::<Verdict, u32>::new();
    for verdict in verdicts {
        *counts.entry(verdict).or_default() += 1;
    }
    println!("{counts:#?}");
    let meets_each = counts.len() == VERDICT_COUNT && counts.values().all(|count| *count >= 10);
    assert!(meets_each, "too few of some verdict: {counts:?}");
}

fn try_town(seed: u32) -> Verdict {
    let town = CaveTown::new(&mut Dice::from_seed(seed));
    let project = Sandbox::empty();
    project.write_all(town.files());
    let mut errors = project.run("ship --message-format json").records();
    errors.retain(|record| record["severity"] == "error");
    let story = format!("seed {seed}:\n{}\n{errors:?}", town.files()[1].1);

    let misplaced = errors.iter().filter(|error| error["code"] == "bad-ground");
    assert_eq!(misplaced.count(), town.misplaced_caves(), "{story}");
    if town.misplaced_caves() > 0 {
        return Verdict::Misplaced;
    }
    let model = town.model();
    let is_unreachable = |error| text(error).starts_with("unreachable-");
    assert!(
        errors.iter().all(|error| is_unreachable(&error["code"])),
        "{story}"
    );
    assert_eq!(errors.is_empty(), takes_every_warp(&model), "{story}");
    if !errors.is_empty() {
        return Verdict::Unreachable;
    }

    let moves = moves_in(&Shipped::read(&project));
    assert_eq!(moves, moves_in(&model), "{story}");
    let mouths = town.mouths();
    for step in moves.iter().filter(|step| step.map == TOWN) {
        if let Some((x, y)) = step.warp.filter(|cell| mouths.contains_key(cell)) {
            assert_eq!(step.from, (x, y + 1), "{story}");
        }
    }
    match mouths.values().max() {
        None => Verdict::SoundWithNoCave,
        Some(false) => Verdict::SoundWithACave,
        Some(true) => Verdict::SoundWithACaveThatComesOrGoes,
    }
}

/// Whether some play takes some cell of each of the town's warps.
fn takes_every_warp(model: &Shipped) -> bool {
    let warps = list(&model.maps["a"]["warps"]);
    let mut missed: BTreeSet<Cell> = warps.iter().map(|warp| cell(&warp["id"])).collect();
    for (map, index) in play(&Game::new(model)).taken {
        if map == TOWN {
            missed.remove(&cell(&warps[index]["id"]));
        }
    }
    missed.is_empty()
}

/// A move that some play makes.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    map: usize,
    from: Cell,
    /// The cell of the warp that it takes.
    warp: Option<Cell>,
    to: Option<Cell>,
}

fn moves_in(shipped: &Shipped) -> BTreeSet<Step> {
    let game = Game::new(shipped);
    let mut steps = BTreeSet::new();
    let first = Walker::starting_at(&game, &game.starts[0]);
    States::explore(&game, first, |_, walker, made| {
        steps.insert(Step {
            map: walker.position.map,
            from: walker.position.cell,
            warp: made
                .warp_index
                .map(|index| game.maps[made.map].warps[index].at),
            to: made.after.as_ref().map(|after| after.position.cell),
        });
    });
    steps
}
