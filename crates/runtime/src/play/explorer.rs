//! An automatic player that tries every action, to make traces that exercise all the rules of a world.

use std::collections::{BTreeMap, HashMap};

use super::input::{Action, Input, Outcome};
use super::trace::Trace;
use super::walker::Walker;
use super::world::World;
use crate::format::{FlagStart, StartPlace};
use crate::geometry::{Cell, Side};
use crate::name::Name;
use crate::walking::Position;

/// Things are tried from this many cells away. That is one more than a walker can reach, so that
/// traces also have uses that fail.
const TRY_DISTANCE: i32 = 3;
const HOURS_IN_A_DAY: usize = 24;

/// Makes traces by playing at random. On each cell it does what it has done least often there, so it
/// gets far deeper into a world than a plain random walk.
pub struct Explorer<'a, R> {
    world: &'a World,
    random: R,
    /// How often each action has been tried in this trace, by map and position.
    tries: HashMap<(Name, Position, Action), u32>,
}

impl<'a, R: FnMut() -> u32> Explorer<'a, R> {
    /// The same numbers from `random` give the same traces.
    pub fn new(world: &'a World, random: R) -> Self {
        Self {
            world,
            random,
            tries: HashMap::new(),
        }
    }

    /// A new game of `length` inputs, or fewer if the walker gets stuck. `None` if `start` is on a
    /// map that forge does not ship.
    pub fn trace(&mut self, start: &StartPlace, length: usize) -> Option<Trace> {
        self.tries.clear();
        let game = self.random_game_flags();
        let mut inputs_left = length;
        Trace::record(self.world, start, &game, |walker| {
            inputs_left = inputs_left.checked_sub(1)?;
            if walker.is_stuck() {
                // One more input shows that nothing can be done.
                inputs_left = 0;
            }
            Some(self.next_input(walker))
        })
    }

    fn next_input(&mut self, walker: &Walker) -> Input {
        let mut input = Input {
            action: self.least_tried_action(walker),
            hour: Some(self.random_below(HOURS_IN_A_DAY) as i32),
            floor: None,
            game: self.random_game_flags(),
        };
        if let Outcome::NeedsFloor(floors) = walker.clone().act(&input) {
            // An index past the last floor means that the player picks no floor.
            let index = self.random_below(floors.len() + 1);
            if index < floors.len() {
                input.floor = Some(index);
            }
        }
        input
    }

    fn least_tried_action(&mut self, walker: &Walker) -> Action {
        let map = &walker.map().data;
        let position = walker.position();
        let mut actions = Side::ALL.map(Action::Step).to_vec();
        for thing in &map.things {
            if thing.cells.iter().any(|cell| is_near(*cell, position.cell)) {
                actions.push(Action::Use(thing.id.clone()));
            }
        }

        let key = |action: &Action| (map.name.clone(), position, action.clone());
        let tries = |action: &Action| self.tries.get(&key(action)).copied().unwrap_or(0);
        let fewest = actions.iter().map(tries).min();
        actions.retain(|action| Some(tries(action)) == fewest);
        let action = actions.swap_remove(self.random_below(actions.len()));
        *self.tries.entry(key(&action)).or_default() += 1;
        action
    }

    /// Random values for about half of the `"game"` flags, which are the flags that the game's own code
    /// sets.
    fn random_game_flags(&mut self) -> BTreeMap<Name, bool> {
        let mut values = BTreeMap::new();
        for (flag, start) in &self.world.manifest.flags {
            if *start == FlagStart::Game && self.random_below(2) == 0 {
                values.insert(flag.clone(), self.random_below(2) == 0);
            }
        }
        values
    }

    fn random_below(&mut self, limit: usize) -> usize {
        (self.random)() as usize % limit
    }
}

fn is_near(first: Cell, second: Cell) -> bool {
    (first.x - second.x).abs() + (first.y - second.y).abs() <= TRY_DISTANCE
}
