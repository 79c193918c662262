//! The gate against a player who tries everything, on random small worlds with a story. A world that
//! does not ship is played from the test's own model of its JSON, and one that does from both.
//!
//! `PROPTEST_CASES=20000 cargo test --test forge story_worlds -- --nocapture` plays that many, and
//! prints what came of them. `FIRST_SEED` gives the seed to begin at.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use townforge::{Compilation, CompileOptions, MemoryFiles, compile, render};

use super::difference::{Difference, require};
use super::story_routes::{check_route_to, check_route_to_goal, check_traps};
use super::story_verdicts::{compare_verdicts, gate_verdict};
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
    RouteThatUsesSeveralThings,
    RouteToAPlace,
    PlayIntoATrap,
}

const FACT_COUNT: usize = 11;

#[test]
fn the_gate_agrees_with_a_player_who_tries_every_order_of_play() {
    let first = std::env::var("FIRST_SEED").map_or(0, |seed| seed.parse().unwrap());
    let cases = seeded(240).cases;
    let mut counts = BTreeMap::<Fact, u32>::new();
    let mut differing = BTreeMap::<&str, Vec<u32>>::new();
    let mut states = 0;
    for seed in first..first + cases {
        let draft = story_world(seed);
        let played = Played::new(&draft);
        states += played.findings.states.len();
        let mut facts = facts(&draft, &played.verdict);
        match compare_or_catch(&draft, &played) {
            Ok(more) => facts.extend(more),
            Err(difference) => differing.entry(difference.kind).or_default().push(seed),
        }
        for fact in facts {
            *counts.entry(fact).or_default() += 1;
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
fn compare_or_catch(draft: &Draft, played: &Played) -> Result<Vec<Fact>, Difference> {
    let result = panic::catch_unwind(AssertUnwindSafe(|| compare(draft, played)));
    result.unwrap_or_else(|_| {
        Err(Difference {
            kind: "a panic",
            details: "its message is above".to_owned(),
        })
    })
}

fn compare(draft: &Draft, played: &Played) -> Result<Vec<Fact>, Difference> {
    let expected = &played.verdict;
    let files = draft.files();
    let mut compilation = compiled(&files);
    compare_verdicts(&gate_verdict(&compilation, &files)?, expected)?;
    if !expected.unreachable.is_empty() || expected.is_unwinnable {
        return follow_plays(draft, &compilation, played);
    }
    let shipped = if expected.has_trap {
        // Traps are let through, so that the player can find them in what ships.
        let mut lenient = files;
        *lenient.get_mut("forge.toml").unwrap() += "[lints]\ntrap = 'allow'\n";
        shipped(&mut compiled(&lenient))?
    } else {
        shipped(&mut compilation)?
    };
    let game = Game::new(&shipped);
    let findings = play(&game);
    compare_findings(&findings, &played.findings)?;
    let verdict = expected.clone();
    follow_plays(
        draft,
        &compilation,
        &Played {
            game,
            findings,
            verdict,
        },
    )
}

/// Follows the plays into a world's traps, or if it is sound, its routes.
fn follow_plays(
    draft: &Draft,
    compilation: &Compilation,
    played: &Played,
) -> Result<Vec<Fact>, Difference> {
    let Played {
        game,
        findings,
        verdict,
    } = played;
    let mut facts = Vec::new();
    if verdict.has_trap {
        let count = check_traps(compilation, game, findings)?;
        let is_excused = !verdict.unreachable.is_empty();
        require(count > 0 || is_excused, "a trap with no play", "")?;
        facts.extend((count > 0).then_some(Fact::PlayIntoATrap));
    }
    if !verdict.is_sound() {
        return Ok(facts);
    }
    if draft.goal.is_some() && check_route_to_goal(compilation, game)? > 1 {
        facts.push(Fact::RouteThatUsesSeveralThings);
    }
    let spots = draft.spots();
    let spot = &spots[findings.states.len() % spots.len()];
    if check_route_to(spot, compilation, game)? {
        facts.push(Fact::RouteToAPlace);
    }
    Ok(facts)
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

fn shipped(compilation: &mut Compilation) -> Result<Shipped, Difference> {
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
