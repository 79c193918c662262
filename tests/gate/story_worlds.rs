//! The gate against a player who tries everything, on random small worlds with a story. A world that
//! does not ship is played from the test's own model of its JSON, and one that does from both.
//!
//! `PROPTEST_CASES=20000 cargo test --test forge story_worlds -- --nocapture` plays that many, and
//! prints what came of them. `FIRST_SEED` gives the seed to begin at.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};

use rayon::prelude::*;
use townforge::{Code, Compilation, CompileOptions, MemoryFiles, Severity, compile, render};

use super::difference::{Difference, require};
use crate::oracle::findings::Findings;
use crate::oracle::game::Game;
use crate::oracle::player::play;
use crate::oracle::shipped::Shipped;
use crate::oracle::story_world::draft::Draft;
use crate::oracle::story_world::shrink::shrink;
use crate::oracle::story_world::story_world;
use crate::oracle::verdict::Verdict;
use crate::support::random::seeded;

/// What is true of a world. The test must meet each of these often, or it proves less than it seems
/// to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    SoundWithAGoal,
    SoundWithNoGoal,
    TrapWithAGoal,
    TrapWithNoGoal,
    Unwinnable,
    Unreachable,
    NeverHappens,
    /// It is refused, and would not be if its story shut no way.
    RefusedForItsStory,
}

const FACT_COUNT: usize = 8;

#[test]
fn the_gate_agrees_with_a_player_who_tries_every_order_of_play() {
    let first = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let cases = seeded(240).cases;
    let seeds = (first..first + cases).into_par_iter();
    let results: Vec<_> = seeds.map(try_seed).collect();

    let mut counts = BTreeMap::<Fact, u32>::new();
    let mut differing = BTreeMap::<&str, Vec<u32>>::new();
    let mut states = 0;
    for (seed, (state_count, facts, result)) in (first..).zip(results) {
        states += state_count;
        for fact in facts {
            *counts.entry(fact).or_default() += 1;
        }
        if let Err(difference) = result {
            differing.entry(difference.kind).or_default().push(seed);
        }
    }
    println!("{cases} worlds played, with {states} states in all: {counts:#?}");
    for (kind, seeds) in &differing {
        let some = &seeds[..seeds.len().min(20)];
        println!(
            "======== {kind}: {} worlds, among them the seeds {some:?}",
            seeds.len()
        );
        print_shrunk(seeds[0], kind);
    }
    assert!(differing.is_empty(), "forge and the player differ");
    let is_often = |count: &u32| *count >= cases / 30;
    let meets_each = counts.len() == FACT_COUNT && counts.values().all(is_often);
    assert!(
        meets_each || cases < 100,
        "too few of some kind: {counts:?}"
    );
}

/// How many states a world has, what is true of it, and whether forge agrees.
fn try_seed(seed: u32) -> (usize, Vec<Fact>, Result<(), Difference>) {
    let draft = story_world(seed);
    let played = Played::new(&draft);
    let facts = facts(&draft, &played.verdict);
    (
        played.findings.states.len(),
        facts,
        compare_or_catch(&draft, &played),
    )
}

/// Prints the smallest part of a world that still shows some kind of difference.
fn print_shrunk(seed: u32, kind: &str) {
    let difference = |draft: &Draft| compare_or_catch(draft, &Played::new(draft)).err();
    let has_fault = |draft: &Draft| difference(draft).is_some_and(|found| found.kind == kind);
    let draft = shrink(story_world(seed), has_fault);
    println!(
        "seed {seed}, shrunk: {}",
        difference(&draft).unwrap().details
    );
    for (path, text) in draft.files() {
        print!("--- {path}\n{text}");
    }
}

/// The model of a world, played.
struct Played {
    #[allow(dead_code)]
    game: Game,
    findings: Findings,
    verdict: Verdict,
}

impl Played {
    fn new(draft: &Draft) -> Self {
        let model = draft.model();
        let mut game = Game::new(&model);
        let findings = play(&game);
        let verdict = Verdict::new(draft, &model, &mut game, &findings);
        Self {
            game,
            findings,
            verdict,
        }
    }
}

/// A panic is one more kind of difference, so that it gets its seed and is shrunk.
fn compare_or_catch(draft: &Draft, played: &Played) -> Result<(), Difference> {
    let result = panic::catch_unwind(AssertUnwindSafe(|| compare(draft, played)));
    result.unwrap_or_else(|_| require(false, "a panic", "its message is above"))
}

fn compare(draft: &Draft, played: &Played) -> Result<(), Difference> {
    let expected = &played.verdict;
    let files = draft.files();
    let compilation = compiled(&files);
    compare_verdicts(&gate_verdict(&compilation, &files)?, expected)?;
    if expected.unreachable.is_empty() && !expected.is_unwinnable {
        let game = Game::new(&shipped(files)?);
        compare_findings(&play(&game), &played.findings)?;
    }
    Ok(())
}

fn facts(draft: &Draft, verdict: &Verdict) -> Vec<Fact> {
    let mut facts = vec![match (draft.goal.is_some(), verdict.has_trap) {
        _ if verdict.is_unwinnable => Fact::Unwinnable,
        _ if !verdict.unreachable.is_empty() => Fact::Unreachable,
        (true, true) => Fact::TrapWithAGoal,
        (false, true) => Fact::TrapWithNoGoal,
        (true, false) => Fact::SoundWithAGoal,
        (false, false) => Fact::SoundWithNoGoal,
    }];
    if !verdict.is_sound() {
        if Played::new(&draft.without_obstacles()).verdict.is_sound() {
            facts.push(Fact::RefusedForItsStory);
        }
    } else if !verdict.never_happens.is_empty() {
        facts.push(Fact::NeverHappens);
    }
    facts
}

fn compiled(files: &BTreeMap<String, String>) -> Compilation {
    let mut memory = MemoryFiles::default();
    for (path, text) in files {
        memory.insert(path.as_str(), text.as_str());
    }
    compile(&memory, &CompileOptions::default()).unwrap()
}

/// Fails on an error that no random world should earn.
fn gate_verdict(
    compilation: &Compilation,
    files: &BTreeMap<String, String>,
) -> Result<Verdict, Difference> {
    let mut verdict = Verdict::default();
    for diagnostic in compilation.report.diagnostics() {
        let source = &compilation.report.sources()[diagnostic.span.file];
        let (number, _) = source.place(diagnostic.span.start);
        let file = files.get(source.path.as_str());
        let line = file.and_then(|file| file.lines().nth(number - 1));
        let id = match (
            line.and_then(|line| line.rsplit_once(" # ")),
            &diagnostic.map,
        ) {
            (Some((_, id)), _) => id.to_owned(),
            (None, Some(map)) => map.to_string(),
            (None, None) => source.path.clone(),
        };
        match diagnostic.code {
            Code::UnreachableDoor | Code::UnreachableWarp | Code::UnreachableMap => {
                verdict.unreachable.insert(id);
            }
            Code::Unwinnable => verdict.is_unwinnable = true,
            Code::Trap => verdict.has_trap = true,
            Code::NeverHappens => drop(verdict.never_happens.insert(id)),
            code => {
                let is_expected =
                    diagnostic.severity == Severity::Warning && code != Code::UnusedMap;
                require(
                    is_expected,
                    "another code",
                    &format!("{code} at {id}: {}", diagnostic.message),
                )?;
            }
        }
    }
    Ok(verdict)
}

fn compare_verdicts(gate: &Verdict, player: &Verdict) -> Result<(), Difference> {
    let both = format!("the gate has {gate:?}, and the player {player:?}");
    let agree = |holds: bool, kind: &'static str| require(holds, kind, &both);
    let reaches_all = player.unreachable.is_empty();
    agree(gate.is_unwinnable == player.is_unwinnable, "unwinnable")?;
    // The gate names only the first of the warps that lie one behind another.
    agree(
        gate.unreachable.is_subset(&player.unreachable),
        "a false unreachable",
    )?;
    agree(
        reaches_all || !gate.unreachable.is_empty(),
        "a missed unreachable",
    )?;
    agree(player.has_trap || !gate.has_trap, "a false trap")?;
    // Other errors may hold back a trap.
    agree(
        gate.has_trap || !player.has_trap || !reaches_all,
        "a missed trap",
    )?;
    let none = BTreeSet::new();
    let warnings = if player.is_sound() {
        &player.never_happens
    } else {
        &none
    };
    agree(
        gate.never_happens.is_subset(warnings),
        "a false never-happens",
    )?;
    agree(
        gate.never_happens.is_superset(warnings),
        "a missed never-happens",
    )
}

/// What forge ships if traps are let through.
fn shipped(mut files: BTreeMap<String, String>) -> Result<Shipped, Difference> {
    *files.get_mut("forge.toml").unwrap() += "[lints]\ntrap = 'allow'\n";
    let mut compilation = compiled(&files);
    let said = format!("{:?}", compilation.report.diagnostics());
    require(compilation.world.is_ok(), "it does not ship", &said)?;
    let world = compilation.world.as_ref().unwrap();
    let artifacts = render(world, &mut compilation.report).unwrap().unwrap();
    Ok(Shipped::from_files(|path| {
        let mut files = artifacts.files().iter();
        let file = files.find(|file| file.path() == path).unwrap();
        serde_json::from_slice(file.bytes()).unwrap()
    }))
}

/// Holds the game that shipped to the model of it.
fn compare_findings(shipped: &Findings, model: &Findings) -> Result<(), Difference> {
    let summary = |findings: &Findings| {
        format!(
            "{} states, {} warps taken, {} things used, stranded on {:?}",
            findings.states.len(),
            findings.taken.len(),
            findings.used.len(),
            findings.stranded_on
        )
    };
    let (shipped, model) = (summary(shipped), summary(model));
    let both = format!("what shipped has {shipped}, and the model {model}");
    require(shipped == model, "what shipped plays otherwise", &both)
}
