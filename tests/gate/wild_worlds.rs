//! Wild projects never panic, are never refused in silence, and if they ship can be played.

use std::panic;

use townforge::{PreviewOptions, Project};

use crate::oracle::dice::Dice;
use crate::oracle::game::Game;
use crate::oracle::player::play;
use crate::oracle::shipped::Shipped;
use crate::oracle::wild_projects;
use crate::support::json::list;
use crate::support::random::seeded;
use crate::support::sandbox::Sandbox;

/// How far a project got.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Refused,
    /// It has imported maps, which do not ship, or a story, so this player cannot walk it.
    Shipped,
    Played,
}

fn try_project(files: &[(String, String)]) -> Outcome {
    let project = Sandbox::empty();
    project.write_all(files.iter().cloned());
    let (mut build, shipped) = Project::find(project.root()).unwrap().ship().unwrap();
    let report = build.report();
    assert_eq!(shipped.is_some(), report.errors() == 0);
    for diagnostic in report.diagnostics() {
        assert!(!diagnostic.message.contains("not proved"));
    }
    if shipped.is_none() {
        // A map with errors is still previewed.
        let options = PreviewOptions {
            scale: 1,
            grid: false,
            ..PreviewOptions::default()
        };
        build.preview(None, &["a".to_owned()], options).unwrap();
        return Outcome::Refused;
    }
    let settings = project.read("forge.toml");
    if settings.contains("tiled = ") || settings.contains("flags = ") {
        return Outcome::Shipped;
    }
    assert_can_be_played(&Shipped::read(&project));
    Outcome::Played
}

fn assert_can_be_played(shipped: &Shipped) {
    let game = Game::new(shipped);
    let findings = play(&game);
    assert!(findings.stranded_on.is_empty());
    assert!(!findings.left_for_nowhere);
    for (index, map) in shipped.maps.values().enumerate() {
        if map["kind"] != "town" {
            continue;
        }
        assert!(findings.entered.contains(&index));
        for (number, warp) in list(&map["warps"]).iter().enumerate() {
            assert!(warp["door"].is_null() || findings.taken.contains(&(index, number)));
        }
    }
}

#[test]
fn wild_projects_get_a_verdict() {
    let mut dice = Dice::new();
    let cases = seeded(600).cases;
    let mut shipped = 0;
    let mut played = 0;
    for _ in 0..cases {
        let files = wild_projects::project(&dice.bytes(2000));
        let Ok(outcome) = panic::catch_unwind(|| try_project(&files)) else {
            let listing: String = files
                .iter()
                .map(|(path, text)| format!("--- {path}\n{text}\n"))
                .collect();
            panic!("{listing}");
        };
        if outcome != Outcome::Refused {
            shipped += 1;
        }
        if outcome == Outcome::Played {
            played += 1;
        }
    }
    println!("{shipped} of {cases} shipped, and {played} were played");
    assert!(shipped > cases / 100, "only {shipped} shipped");
    assert!(played > 0, "none was played");
}
