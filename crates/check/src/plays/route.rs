//! A play as forge hands it out: to be read, and to be replayed.

use runtime::{Cell, Playthrough};
use serde::Serialize;

use super::itinerary::Itinerary;
use super::narration::{changed_game_flags, deeds_of_move, opening_deeds};
use super::steps::{InputRecorder, game_values};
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
    /// The index in the play's `steps` of the first input that belongs to this line. The walk to the
    /// line's action counts as part of the line.
    pub first_step: usize,
}

impl Route {
    /// If `last_cell` is given, the walker walks on to that cell after the last move.
    pub(crate) fn new(
        world: &WorldGraph,
        title: String,
        plan: &Plan,
        itinerary: &Itinerary,
        last_cell: Option<Cell>,
    ) -> Self {
        let start = world.start_of(plan.root);
        let mut lines = Vec::new();
        for deed in opening_deeds(world, &plan.first, start.span) {
            lines.push(RouteLine {
                text: deed.line(),
                first_step: 0,
            });
        }
        let mut recorder = InputRecorder::new(world, &start.start);
        let mut first_step = 0;
        for played in &itinerary.moves {
            recorder.record(played);
            for deed in deeds_of_move(world, played) {
                lines.push(RouteLine {
                    text: deed.line(),
                    first_step,
                });
                first_step = recorder.steps.len();
            }
        }
        if let Some(cell) = last_cell {
            recorder.walk_to(cell);
            if recorder.steps.len() > first_step {
                lines.push(RouteLine {
                    text: format!("walk to {cell}"),
                    first_step,
                });
            }
        }
        let game = changed_game_flags(world, &world.graph.new_game(), &plan.first.state);
        let play = Playthrough {
            // The first of the starts is the start itself, and the entries follow.
            entry: usize::from(world.starts[plan.root]).checked_sub(1),
            game: game_values(game),
            steps: recorder.steps,
        };
        Self { title, lines, play }
    }
}
