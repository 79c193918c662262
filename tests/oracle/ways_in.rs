//! The manual's rule for where `leave` leads at a start indoors, for worlds without buildings.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::oracle::game::{Game, Position};
use crate::oracle::parts::{Place, Target, Warp};
use crate::oracle::side::Side;
use crate::oracle::story::{Instance, NO_INSTANCE};
use crate::support::json::Cell;

/// A warp in a town that leads, at once or through other interiors, to a given interior.
pub(crate) struct WayIn {
    pub doorstep: Position,
    /// Whether it leads to the very instance that was asked for.
    pub has_same_instance: bool,
}

/// The first way in from a town to an interior's instance, or else to any instance of it.
pub(crate) fn way_in(game: &Game, indoors: Place) -> Option<WayIn> {
    let maps = 0..game.maps.len();
    let mut towns: Vec<usize> = maps.filter(|map| game.maps[*map].is_town).collect();
    // forge's own towns come first.
    towns.sort_by_key(|town| game.maps[*town].is_imported);
    let mut to_another_instance = None;
    for town in towns {
        for warp in &game.maps[town].warps {
            let reached = interiors_behind(game, warp);
            if !reached.iter().any(|(map, _)| *map == indoors.map) {
                continue;
            }
            let Some(doorstep) = widest_side(game, town, warp.at) else {
                continue;
            };
            let has_same_instance = reached.contains(&(indoors.map, indoors.instance));
            let way = WayIn {
                doorstep,
                has_same_instance,
            };
            if has_same_instance {
                return Some(way);
            }
            if to_another_instance.is_none() {
                to_another_instance = Some(way);
            }
        }
    }
    to_another_instance
}

/// Every interior, with its instance, that a chain of warps leads to from `first` without going
/// outdoors.
fn interiors_behind(game: &Game, first: &Warp) -> BTreeSet<(usize, Instance)> {
    let mut found = BTreeSet::new();
    let mut pending = destinations(first, NO_INSTANCE);
    while let Some((map, instance)) = pending.pop() {
        if game.maps[map].is_town || !found.insert((map, instance)) {
            continue;
        }
        for warp in &game.maps[map].warps {
            pending.extend(destinations(warp, instance));
        }
    }
    found
}

/// The maps, with their instances, that a warp leads to from an instance of its own.
fn destinations(warp: &Warp, instance: Instance) -> Vec<(usize, Instance)> {
    match &warp.target {
        Target::Place(place) => vec![(place.map, place.instance)],
        Target::Floors(floors) => floors.iter().map(|floor| (floor.map, instance)).collect(),
        Target::Leave | Target::External => Vec::new(),
    }
}

/// Of the positions from which a warp can be stepped on, the first of those on the widest ground.
fn widest_side(game: &Game, town: usize, warp: Cell) -> Option<Position> {
    let story = &game.new_game;
    let mut doorsteps = Vec::new();
    for side in [Side::South, Side::North, Side::East, Side::West] {
        let doorstep = game.position(town, side.of(warp));
        if game.maps[town].can_land(doorstep.cell, story, NO_INSTANCE)
            && game
                .step(doorstep, side.opposite(), story, NO_INSTANCE)
                .is_some()
        {
            doorsteps.push(doorstep);
        }
    }
    doorsteps
        .into_iter()
        .min_by_key(|doorstep| Reverse(game.ground(*doorstep).len()))
}
