//! A play as the inputs of a walker, cell by cell.
//!
//! A move may be made from several cells of its region. Each such way to make it is a [`Foothold`].

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use runtime::{Action, Cell, FlagChanges, Height, Input, Position, Side, WarpTarget};
use rustc_hash::FxHashMap;
use source::Name;
use world::{Landing, MapId, Start};

use super::itinerary::PlayedMove;
use super::narration::changed_game_flags;
use crate::proof::WorldGraph;
use crate::survey::Foothold;

/// A position on one of the maps.
#[derive(Clone, Copy)]
struct Location {
    map: MapId,
    position: Position,
}

/// Follows a play, and writes down the inputs that make it.
pub(super) struct InputRecorder<'a> {
    world: &'a WorldGraph<'a>,
    here: Location,
    /// Where `leave` leads.
    origin: Option<Location>,
    pub steps: Vec<Input>,
}

/// Converts changes to `"game"` flags, which the game's own code sets, to the form of [`Input::game`].
pub(super) fn game_values(changes: FlagChanges) -> BTreeMap<Name, bool> {
    let set = changes.sets.into_iter().map(|flag| (flag, true));
    let cleared = changes.clears.into_iter().map(|flag| (flag, false));
    set.chain(cleared).collect()
}

fn locate(world: &WorldGraph, landing: &Landing) -> Location {
    Location {
        map: landing.map,
        position: world.survey.regions[landing.map].position_on(landing.cell),
    }
}

impl<'a> InputRecorder<'a> {
    pub(super) fn new(world: &'a WorldGraph<'a>, start: &Start) -> Self {
        Self {
            world,
            here: locate(world, &start.landing),
            origin: start.outside.as_ref().map(|outside| locate(world, outside)),
            steps: Vec::new(),
        }
    }

    /// Walks to the nearest foothold of a move, and makes the move.
    pub(super) fn record(&mut self, played: &PlayedMove) {
        let world = self.world;
        let exit = world.exits[played.id];
        let foothold = self.walk_to_nearest(&exit.footholds);
        let from = Location {
            map: self.here.map,
            position: foothold.from,
        };
        self.here = Location {
            map: exit.map,
            position: foothold.to,
        };
        let action = match exit.thing {
            Some(thing) => {
                let things = &world.survey.maps[exit.map].story.things;
                Some(Action::Use(things[thing].id.clone()))
            }
            // A warp of an imported map may be taken with no step, and then has no input.
            None => foothold.direction.map(Action::Step),
        };
        let mut input = action.map(Input::new);
        if let Some(warp) = exit.warp()
            && let Ok(target) = world.links.target(warp)
        {
            let landing_index = world.landing_indices[played.id];
            if !world.is_indoors(world.graph.moves[played.id].from) {
                self.origin = Some(from);
            }
            self.here = match target {
                WarpTarget::Leave => self.origin.unwrap_or(from),
                WarpTarget::External => from,
                _ => locate(world, &target.landings()[landing_index]),
            };
            if let Some(input) = &mut input {
                input.hour = world.survey.warp(warp).hours.map(|[opens, _]| opens % 24);
                if matches!(target, WarpTarget::Lift(_)) {
                    input.floor = Some(landing_index);
                }
                input.game = game_values(changed_game_flags(world, played.before, played.after));
            }
        }
        self.steps.extend(input);
    }

    /// Walks to a cell of the walker's own region.
    pub(super) fn walk_to(&mut self, cell: Cell) {
        self.walk_until(|position| position.cell == cell);
    }

    fn walk_to_nearest(&mut self, footholds: &[Foothold]) -> Foothold {
        let mut by_cell = FxHashMap::<Cell, Vec<Foothold>>::default();
        for &foothold in footholds {
            by_cell
                .entry(foothold.from.cell)
                .or_default()
                .push(foothold);
        }
        let collision = &self.world.survey.maps[self.here.map].collision;
        let foothold_at = |position: Position| {
            // Only a cell with a deck has two heights, so only there must the height match too.
            let has_deck = collision.height(position.cell) == Height::DECK;
            by_cell
                .get(&position.cell)?
                .iter()
                .copied()
                .find(|foothold| !has_deck || foothold.from.height == position.height)
        };
        self.walk_until(|position| foothold_at(position).is_some());
        foothold_at(self.here.position).unwrap_or(footholds[0])
    }

    /// Records the shortest walk within the region to a position that `is_there` accepts. On an
    /// imported map there may be no such walk, since a walker may land on any cell of a wide warp.
    /// Nothing is recorded then.
    fn walk_until(&mut self, is_there: impl Fn(Position) -> bool) {
        let regions = &self.world.survey.regions[self.here.map];
        let mut came_from = FxHashMap::<Position, Option<(Position, Side)>>::default();
        came_from.insert(self.here.position, None);
        let mut queue = VecDeque::from([self.here.position]);
        while let Some(here) = queue.pop_front() {
            if is_there(here) {
                let mut steps_back = Vec::new();
                let mut position = here;
                while let Some((before, side)) = came_from[&position] {
                    steps_back.push(Input::new(Action::Step(side)));
                    position = before;
                }
                self.steps.extend(steps_back.into_iter().rev());
                self.here.position = here;
                return;
            }
            for side in Side::ALL {
                if let Some(next) = regions.step_within(here, side)
                    && let Entry::Vacant(entry) = came_from.entry(next)
                {
                    entry.insert(Some((here, side)));
                    queue.push_back(next);
                }
            }
        }
    }
}
