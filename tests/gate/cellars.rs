//! Interiors with terrain, heights, ledges and scatter, against the player who tries everything.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde_json::Value;

use crate::oracle::cellars::Cellar;
use crate::oracle::dice::Dice;
use crate::oracle::findings::Findings;
use crate::oracle::game::{Game, Position};
use crate::oracle::player::play;
use crate::oracle::shipped::{Shipped, items};
use crate::support::json::{Cell, cell, letters, list, text};
use crate::support::random::seeded;
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

/// The index of the interior among a game's maps.
const DEN: usize = 1;
/// The town's, the mat and the stair.
const WARP_COUNT: usize = 3;
const SCATTER: &str = "scatter = [{ kind = 'barrel', rect = [0, 0, 13, 11], density = 1 }]";

/// What came of a cellar. The test must meet each of these often, or it proves less than it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    BadDoorway,
    Unreachable,
    Trap,
    Sound,
    SoundWithChangingGround,
}

const VERDICT_COUNT: usize = 5;

#[test]
fn the_gate_agrees_with_a_player_who_tries_everything_indoors() {
    let seeds = (0..seeded(300).cases).into_par_iter();
    let outcomes: Vec<(Verdict, usize)> = seeds.map(try_cellar).collect();
    let mut counts = BTreeMap::<Verdict, u32>::new();
    for (verdict, _) in &outcomes {
        *counts.entry(*verdict).or_default() += 1;
    }
    let barrels: usize = outcomes.iter().map(|(_, barrels)| barrels).sum();
    println!("{barrels} barrels, {counts:#?}");
    let meets_each = counts.len() == VERDICT_COUNT && counts.values().all(|count| *count >= 10);
    assert!(meets_each, "too few of some verdict: {counts:?}");
    assert!(barrels > outcomes.len() / 2, "only {barrels} barrels");
}

/// Gives the verdict, and how many props were scattered. Every other cellar has scatter, which the model
/// knows nothing of, and which must change no verdict.
fn try_cellar(seed: u32) -> (Verdict, usize) {
    let cellar = Cellar::new(&mut Dice::from_seed(seed));
    let files = cellar.files(if seed.is_multiple_of(2) { SCATTER } else { "" });
    let project = Sandbox::empty();
    project.write_all(files.clone());
    let run = project.run("ship --message-format json");
    let errors = run.codes("error");
    let story = format!("seed {seed}:\n{}\n{:#?}", files[2].1, run.errors());

    assert_eq!(
        errors.contains("bad-height"),
        cellar.has_bad_doorway(),
        "{story}"
    );
    if cellar.has_bad_doorway() {
        return (Verdict::BadDoorway, 0);
    }
    let expected = play(&Game::new(&cellar.model()));
    let is_unreachable = expected.taken.len() < WARP_COUNT;
    let has_trap = !expected.stranded_on.is_empty();
    let is_known = |code: &String| code == "trap" || code == "unreachable-warp";
    assert!(errors.iter().all(is_known), "{story}");
    assert_eq!(
        errors.contains("unreachable-warp"),
        is_unreachable,
        "{story}"
    );
    if is_unreachable {
        assert!(has_trap || !errors.contains("trap"), "{story}");
        return (Verdict::Unreachable, 0);
    }
    assert_eq!(errors.contains("trap"), has_trap, "{story}");
    if has_trap {
        // The trap is let through, so that the player can find it in what ships.
        project.write("forge.toml", format!("{}lints.trap = 'allow'", files[0].1));
        project.ok("ship");
    }

    let shipped = Shipped::read(&project);
    let den = &shipped.maps["den"];
    let barrels = assert_has_the_ground_of(&cellar, den, &story);
    let found = play(&Game::new(&shipped));
    assert_eq!(found.stranded_on, expected.stranded_on, "{story}");
    let mut reached = positions(&expected);
    reached.retain(|position| position.map != DEN || !barrels.contains(&position.cell));
    assert_eq!(positions(&found), reached, "{story}");
    let verdict = match items(&den["changes"]) {
        _ if has_trap => Verdict::Trap,
        [] => Verdict::Sound,
        _ => Verdict::SoundWithChangingGround,
    };
    (verdict, barrels.len())
}

fn positions(findings: &Findings) -> BTreeSet<Position> {
    findings
        .states
        .iter()
        .map(|walker| walker.position)
        .collect()
}

/// Holds the name and the height of each cell to the model, in both stages. Gives the cells of props.
fn assert_has_the_ground_of(cellar: &Cellar, map: &Value, story: &str) -> BTreeSet<Cell> {
    let mut solid = BTreeSet::new();
    for quake in [false, true] {
        let mut stage = Stage::default();
        stage.values.insert("quake".to_owned(), quake.into());
        let staged = stage.of(map);
        for (at, (name, height)) in cellar.names_and_heights(quake) {
            let (x, y) = (at.0 as usize, at.1 as usize);
            let mut letter = &letters(map)[y][x..=x];
            let mut shipped_height = map["heights"][y].as_str().map_or("0", |row| &row[x..=x]);
            for change in items(&staged["changes"]) {
                if list(&change["cells"]).iter().any(|other| cell(other) == at) {
                    letter = text(&change["letter"]);
                    shipped_height = change["height"].as_str().unwrap_or(shipped_height);
                }
            }
            assert_eq!(shipped_height, height.to_string(), "{at:?}, {story}");
            match text(&map["legend"][letter]["is"]) {
                "solid" => drop(solid.insert(at)),
                is => assert_eq!(is, name, "{at:?}, {story}"),
            }
        }
    }
    solid
}
