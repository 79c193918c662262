//! Passages, further doors and props with open cells, against the player who tries everything.

use std::collections::BTreeSet;

use crate::oracle::dice::Dice;
use crate::oracle::game::Game;
use crate::oracle::gatehouses::Gatehouses;
use crate::oracle::player::play;
use crate::oracle::shipped::Shipped;
use crate::support::json::{Cell, cell, letters, list, text};
use crate::support::sandbox::Sandbox;

const TOWNS: u32 = 120;

#[test]
fn the_gate_refuses_just_the_towns_with_a_door_that_no_play_reaches() {
    let mut passed = 0;
    for seed in 0..TOWNS {
        let town = Gatehouses::new(&mut Dice::from_seed(seed));
        let project = Sandbox::empty();
        project.write_all(town.files());
        let model = town.model();
        let missed = missed_doors(&model);

        let mut records = project.run("ship --message-format json").records();
        records.retain(|record| record["severity"] == "error");
        assert_eq!(
            records.is_empty(),
            missed.is_empty(),
            "seed {seed}: {records:?}"
        );
        for record in &records {
            assert_eq!(text(&record["code"]), "unreachable-door", "seed {seed}");
            assert!(
                missed.contains(&cell(&record["cells"][0])),
                "seed {seed}: {record}"
            );
        }
        if missed.is_empty() {
            passed += 1;
            let shipped = Shipped::read(&project);
            assert_eq!(
                letters(&shipped.maps["a"]),
                letters(&model.maps["a"]),
                "seed {seed}"
            );
            assert_eq!(cells_walked(&shipped), cells_walked(&model), "seed {seed}");
        }
    }
    assert!(
        (TOWNS / 5..TOWNS * 4 / 5).contains(&passed),
        "{passed} passed"
    );
}

/// The cells of each door of which no play takes any cell.
fn missed_doors(model: &Shipped) -> BTreeSet<Cell> {
    let warps = list(&model.maps["a"]["warps"]);
    let taken = play(&Game::new(model)).taken;
    let mut missed = BTreeSet::new();
    for warp in warps {
        if !taken
            .iter()
            .any(|(_, index)| warps[*index]["id"] == warp["id"])
        {
            missed.insert(cell(&warp["at"]));
        }
    }
    missed
}

fn cells_walked(game: &Shipped) -> BTreeSet<Cell> {
    let states = play(&Game::new(game)).states;
    states.iter().map(|walker| walker.position.cell).collect()
}
