//! The gate against a player who tries everything, on random small worlds with heights, ledges,
//! decks, edges, instances, keys, lifts, starts indoors, entries and imported maps. A world that
//! does not ship is played from the test's own model of its JSON.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::oracle::dice::Dice;
use crate::oracle::findings::Findings;
use crate::oracle::game::Game;
use crate::oracle::player::play;
use crate::oracle::random_world::{Unmade, random_world};
use crate::oracle::shipped::{Shipped, is_imported};
use crate::oracle::world::World;
use crate::support::json::{letters, list, number, text};
use crate::support::random::seeded;
use crate::support::sandbox::Sandbox;

/// What came of a world. The test must meet each of these, or it proves less than it seems to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    BadHeight,
    LeaveToNowhere,
    Unreachable,
    Trap,
    TrapForWantOfAKey,
    TrapFromAStartIndoors,
    TrapBesideAWarningOnAnImportedMap,
    Sound,
    SoundFromAStartIndoors,
    SoundButForAnImportedMap,
}

const VERDICT_COUNT: usize = 10;

#[test]
fn the_gate_agrees_with_a_player_who_tries_everything() {
    let mut dice = Dice::new();
    let mut worlds = Vec::new();
    let mut bad_towns = Vec::new();
    while worlds.len() < seeded(600).cases as usize {
        match random_world(&mut dice) {
            Ok(world) => worlds.push(world),
            Err(Unmade::BadDeck(spec)) => bad_towns.push(spec),
            Err(Unmade::NoRoom) => {}
        }
    }
    let mut verdicts: Vec<Verdict> = worlds.par_iter().map(try_world).collect();
    verdicts.par_extend(bad_towns.par_iter().map(|spec| try_bad_deck(spec)));

    let mut counts = BTreeMap::<Verdict, u32>::new();
    for verdict in verdicts {
        *counts.entry(verdict).or_default() += 1;
    }
    println!("{} worlds played: {counts:#?}", worlds.len());
    let meets_each = counts.len() == VERDICT_COUNT && counts.values().all(|count| *count >= 2);
    assert!(meets_each, "too few of some verdict: {counts:?}");
}

#[test]
fn the_sample_can_be_played_through() {
    let project = Sandbox::sample_main_story();
    project.ok("ship");
    let game = Game::new(&Shipped::read(&project));
    let findings = play(&game);
    assert_eq!(findings.entered.len(), game.maps.len());
    assert!(!findings.is_unwinnable);
    assert!(findings.stranded_on.is_empty());
}

/// A world as a failed assertion shows it: its files, and what forge says of them.
struct Story<'a>(&'a World);

impl fmt::Display for Story<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let world = self.0;
        write!(formatter, "{}", world.settings)?;
        for (path, text) in world.files() {
            writeln!(formatter, "--- {path}\n{text}")?;
        }
        write!(formatter, "{}", world.project().run("check").stderr)
    }
}

/// The JSON records of a check.
struct Records(Vec<Value>);

impl Records {
    fn has(&self, severity: &str, code: &str) -> bool {
        self.0
            .iter()
            .any(|record| record["severity"] == severity && text(&record["code"]).starts_with(code))
    }

    fn mention(&self, words: &str) -> bool {
        self.0
            .iter()
            .any(|record| text(&record["message"]).contains(words))
    }
}

/// Whether a diagnostic is one that a random world can earn.
fn is_expected(record: &Value) -> bool {
    let code = text(&record["code"]);
    record["severity"] == "warning"
        || code == "trap"
        || code.starts_with("unreachable-")
        || text(&record["message"]).contains("leads nowhere")
}

fn try_bad_deck(spec: &str) -> Verdict {
    let errors = Sandbox::town(spec).errors();
    assert!(
        errors.iter().any(|error| error.starts_with("bad-height")),
        "{spec}"
    );
    Verdict::BadHeight
}

/// Holds the gate to one world.
fn try_world(world: &World) -> Verdict {
    let story = Story(world);
    let project = world.project();
    let records = Records(project.run("check --message-format json").records());
    assert!(records.0.iter().all(is_expected), "{story}");
    assert!(!records.mention("not proved"), "{story}");

    // Traps are let through, so that the player can find them in what ships.
    project.write(
        "forge.toml",
        format!("{}lints.trap = 'allow'", world.settings),
    );
    let ships = project.run("ship").status == 0;
    let game = &if ships {
        Game::new(&shipped_game(&project, world))
    } else {
        Game::new(&world.model)
    };
    let findings = play(game);
    let says_nowhere = records.has("error", "unknown-destination");
    assert_eq!(says_nowhere, findings.left_for_nowhere, "{story}");
    let is_sound = covers_maps(game, &findings, false)
        && findings.crossed.is_empty() != world.has_edge
        && !findings.left_for_nowhere;
    assert_eq!(ships, is_sound, "{story}");
    if findings.left_for_nowhere {
        return Verdict::LeaveToNowhere;
    }
    if !ships {
        return Verdict::Unreachable;
    }
    assert_exported_leaves_are_walked(&project, game, &findings, &story);
    compare_traps(game, &findings, &records, &story)
}

/// Holds the gate's traps, and its warnings on imported maps, to what the player found in a world
/// that shipped.
fn compare_traps(game: &Game, findings: &Findings, records: &Records, story: &Story) -> Verdict {
    let has_trap = findings
        .stranded_on
        .iter()
        .any(|map| !game.maps[*map].is_imported);
    assert_eq!(records.has("error", "trap"), has_trap, "{story}");

    let misses_imported = !covers_maps(game, findings, true);
    let warns_of_it =
        records.has("warning", "unreachable-warp") || records.has("warning", "unreachable-map");
    assert_eq!(warns_of_it, misses_imported, "{story}");

    let starts_indoors = !game.maps[game.starts[0].place.map].is_town;
    if has_trap {
        return if misses_imported {
            Verdict::TrapBesideAWarningOnAnImportedMap
        } else if records.mention("without the key") {
            Verdict::TrapForWantOfAKey
        } else if starts_indoors {
            Verdict::TrapFromAStartIndoors
        } else {
            Verdict::Trap
        };
    }
    if misses_imported {
        return Verdict::SoundButForAnImportedMap;
    }
    let is_stranded_on_imported = !findings.stranded_on.is_empty();
    assert_eq!(
        records.has("warning", "trap"),
        is_stranded_on_imported,
        "{story}"
    );
    if starts_indoors {
        Verdict::SoundFromAStartIndoors
    } else {
        Verdict::Sound
    }
}

/// What was shipped, with the model's own maps for the imported ones. Asserts that it agrees with
/// the model.
fn shipped_game(project: &Sandbox, world: &World) -> Shipped {
    let story = Story(world);
    let model = &world.model;
    let mut game = Shipped::read(project);
    for (name, map) in &model.maps {
        if is_imported(map) {
            game.maps.insert(name.clone(), map.clone());
        } else {
            assert_eq!(letters(&game.maps[name]), letters(map), "{story}");
        }
    }
    assert_eq!(game.manifest["start"], model.manifest["start"], "{story}");
    let entries = game.manifest.get("entries").cloned().unwrap_or(json!([]));
    assert_eq!(entries, model.manifest["entries"], "{story}");
    game
}

/// Whether the player came to each imported map, or each of forge's own, and took all its warps.
fn covers_maps(game: &Game, findings: &Findings, imported: bool) -> bool {
    let maps = game.maps.iter().enumerate();
    let mut chosen = maps.filter(|(_, map)| map.is_imported == imported);
    chosen.all(|(index, map)| {
        findings.entered.contains(&index)
            && (0..map.warps.len()).all(|warp| findings.taken.contains(&(index, warp)))
    })
}

/// The place that the export gives each `leave` must be on ground that a visit there really begins
/// from.
fn assert_exported_leaves_are_walked(
    project: &Sandbox,
    game: &Game,
    findings: &Findings,
    story: &Story,
) {
    for (index, map) in game.maps.iter().enumerate() {
        if map.is_imported {
            continue;
        }
        let name = &map.name;
        for leave in exported_leaves(&project.json(&format!("out/tiled/{name}.tmj"))) {
            let Some(doorsteps) = findings.doorsteps.get(&index) else {
                // Nothing leads to the attic.
                assert!(leave.get("map").is_none(), "{story}");
                continue;
            };
            let land = (number(&leave["land_x"]), number(&leave["land_y"]));
            let mut ground = doorsteps.iter().flat_map(|doorstep| game.ground(*doorstep));
            let town = game.names.map(text(&leave["map"]));
            let is_walked = ground.any(|position| position.map == town && position.cell == land);
            assert!(is_walked, "{story}");
        }
    }
}

/// The properties of each `leave` of an exported map, as one object a warp.
fn exported_leaves(map: &Value) -> Vec<Value> {
    let mut leaves = Vec::new();
    for layer in list(&map["layers"])
        .iter()
        .filter(|layer| layer["name"] == "warps")
    {
        for warp in list(&layer["objects"]) {
            let mut properties = json!({});
            for property in list(&warp["properties"]) {
                properties[text(&property["name"])] = property["value"].clone();
            }
            if text(&properties["to"]) == "leave" {
                leaves.push(properties);
            }
        }
    }
    leaves
}
