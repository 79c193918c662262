//! A play as the inputs of a walker, cell by cell.

use std::collections::{BTreeMap, VecDeque};

use runtime::{Action, Cell, FlagChanges, Input, Position, Side, WarpTarget};
use rustc_hash::FxHashMap;
use source::Name;
use world::{Landing, MapId, Start};

use super::itinerary::PlayedMove;
use super::narration::changed_game_flags;
use crate::proof::WorldGraph;
use crate::survey::Foothold;

/// Follows a play, and writes down the inputs that make it.
pub(super) struct Recorder<'a> {
    world: &'a WorldGraph<'a>,
    map: MapId,
    position: Position,
    /// Where `leave` leads.
    origin: Option<(MapId, Position)>,
    pub steps: Vec<Input>,
}

pub(super) fn game_values(changes: FlagChanges) -> BTreeMap<Name, bool> {
    let set = changes.sets.into_iter().map(|flag| (flag, true));
    let cleared = changes.clears.into_iter().map(|flag| (flag, false));
    set.chain(cleared).collect()
}

fn put_down(world: &WorldGraph, landing: &Landing) -> (MapId, Position) {
    let position = world.survey.regions[landing.map].position_on(landing.cell);
    (landing.map, position)
}

impl<'a> Recorder<'a> {
    pub(super) fn new(world: &'a WorldGraph<'a>, start: &Start) -> Self {
        let (map, position) = put_down(world, &start.landing);
        Self {
            world,
            map,
            position,
            origin: start.outside.as_ref().map(|cell| put_down(world, cell)),
            steps: Vec::new(),
        }
    }

    /// Walks to the nearest foothold of a move, and makes it.
    pub(super) fn make(&mut self, played: &PlayedMove) {
        let world = self.world;
        let exit = world.exits[played.id];
        let foothold = self.walk_to_nearest(&exit.footholds);
        let from = (self.map, foothold.from);
        (self.map, self.position) = (exit.map, foothold.to);
        let thing = exit
            .thing
            .map(|id| &world.survey.maps[exit.map].story.things[id]);
        let action = thing.map(|thing| Action::Use(thing.id.clone()));
        // A warp of an imported map may be taken with no step, and then has no input.
        let mut input = action
            .or(foothold.direction.map(Action::Step))
            .map(Input::new);
        if let Some(warp) = exit.warp()
            && let Ok(target) = world.links.target(warp)
        {
            let index = world.landing_indices[played.id];
            if !world.is_indoors(world.graph.moves[played.id].from) {
                self.origin = Some(from);
            }
            (self.map, self.position) = match target {
                WarpTarget::Leave => self.origin.unwrap_or(from),
                WarpTarget::External => from,
                _ => put_down(world, &target.landings()[index]),
            };
            if let Some(input) = &mut input {
                input.hour = world.survey.warp(warp).hours.map(|[opens, _]| opens % 24);
                input.floor = matches!(target, WarpTarget::Lift(_)).then_some(index);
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
        // Within one region no cell has two heights but a deck's, whose height is the walker's own.
        let mut by_cell = FxHashMap::<Cell, Vec<Foothold>>::default();
        for &foothold in footholds {
            by_cell
                .entry(foothold.from.cell)
                .or_default()
                .push(foothold);
        }
        let collision = &self.world.survey.maps[self.map].collision;
        let find = |position: Position| {
            let has_deck = collision.height(position.cell) == runtime::Height::DECK;
            let mut here = by_cell.get(&position.cell)?.iter().copied();
            here.find(|foothold| !has_deck || foothold.from.height == position.height)
        };
        self.walk_until(|position| find(position).is_some());
        find(self.position).unwrap_or(footholds[0])
    }

    /// Takes the shortest way within the region. On an imported map there may be none, since a
    /// walker lands anywhere along a wide warp.
    fn walk_until(&mut self, is_there: impl Fn(Position) -> bool) {
        let regions = &self.world.survey.regions[self.map];
        let mut came_from = FxHashMap::<Position, Option<(Position, Side)>>::default();
        came_from.insert(self.position, None);
        let mut queue = VecDeque::from([self.position]);
        while let Some(here) = queue.pop_front() {
            if is_there(here) {
                let back = std::iter::successors(came_from[&here], |(before, _)| came_from[before]);
                let sides: Vec<Side> = back.map(|(_, side)| side).collect();
                let steps = sides.into_iter().rev().map(Action::Step);
                self.steps.extend(steps.map(Input::new));
                self.position = here;
                return;
            }
            for side in Side::ALL {
                if let Some(next) = regions.step_within(here, side) {
                    came_from.entry(next).or_insert_with(|| {
                        queue.push_back(next);
                        Some((here, side))
                    });
                }
            }
        }
    }
}
