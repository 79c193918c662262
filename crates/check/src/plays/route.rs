//! A play as forge hands it out: to be read, and to be replayed.

use runtime::{Cell, Playthrough};
use serde::Serialize;

use super::itinerary::Itinerary;
use super::narration::{changed_game_flags, deeds, opening_deeds};
use super::steps::{Recorder, game_values};
use crate::proof::WorldGraph;
use crate::search::Plan;

/// One play from a new game: to the goal, to a place, or into a trap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Route {
    pub title: String,
    /// The maps that it passes and the things that it uses, in order.
    pub lines: Vec<RouteLine>,
    /// Every step of it.
    pub play: Playthrough,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RouteLine {
    pub text: String,
    /// An index into the play's steps: the first of those that lead up to this line.
    pub first_step: usize,
}

impl Route {
    /// If there is a `last_cell`, the walker goes on to that after the last move.
    pub(crate) fn new(
        world: &WorldGraph,
        title: String,
        plan: &Plan,
        itinerary: &Itinerary,
        last_cell: Option<Cell>,
    ) -> Self {
        let start = world.start_of(plan.root);
        let opening = opening_deeds(world, &plan.first, start.span);
        let line = |text: String, first_step: usize| RouteLine { text, first_step };
        let mut lines: Vec<RouteLine> = opening.iter().map(|deed| line(deed.line(), 0)).collect();
        let mut recorder = Recorder::new(world, &start.start);
        let mut first_step = 0;
        for played in &itinerary.moves {
            recorder.make(played);
            for deed in deeds(world, played) {
                lines.push(line(deed.line(), first_step));
                first_step = recorder.steps.len();
            }
        }
        if let Some(cell) = last_cell {
            recorder.walk_to(cell);
            if recorder.steps.len() > first_step {
                lines.push(line(format!("walk to {cell}"), first_step));
            }
        }
        let game = changed_game_flags(world, &world.graph.new_game(), &plan.first.state);
        let play = Playthrough {
            entry: usize::from(world.starts[plan.root]).checked_sub(1),
            game: game_values(game),
            steps: recorder.steps,
        };
        Self { title, lines, play }
    }
}
