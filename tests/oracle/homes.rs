//! The places that a walker must be able to get back to, in a game with no goal.

use std::collections::HashSet;

use crate::oracle::game::{Game, Position, Start};
use crate::oracle::parts::{Target, Warp};
use crate::oracle::side::Side;
use crate::oracle::states::States;
use crate::oracle::story::{Instance, NO_INSTANCE, Story};
use crate::oracle::walker::{Move, Walker};
use crate::oracle::ways_in::way_in;

/// The starts, and the homes that play has come upon.
pub(crate) struct Homes<'a> {
    game: &'a Game,
    /// The states from which a move leaves forge's maps.
    before_externals: Vec<usize>,
    /// Where `one_way` warps put a walker, the story aside.
    landings: Vec<Walker>,
}

impl<'a> Homes<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        Self {
            game,
            before_externals: Vec::new(),
            landings: Vec::new(),
        }
    }

    /// `from` is the index of the state that the move is made in.
    pub(crate) fn note_move(&mut self, from: usize, made: &Move) {
        let (Some(warp), Some(after)) = (made.warp, made.after) else {
            return;
        };
        if matches!(warp.target, Target::External) {
            self.before_externals.push(from);
        } else if warp.is_one_way {
            let story = Story::default();
            let landing = Walker { story, ..after };
            if !self.landings.contains(&landing) {
                self.landings.push(landing);
            }
        }
    }

    /// The indices of the states that are at home.
    pub(crate) fn among(self, states: &States) -> Vec<usize> {
        let game = self.game;
        let starts = game.starts.iter().map(|start| Home::at_start(game, start));
        let landings = self.landings.iter().map(|walker| Home::new(game, walker));
        let homes: Vec<Home> = starts.chain(landings).collect();
        let mut at_home = states
            .find(|walker| homes.iter().any(|home| home.holds(walker)) && !walker.is_stuck(game));
        at_home.extend(self.before_externals);
        at_home
    }
}

struct Home {
    position: Position,
    instance: Instance,
    /// Whether a walker in another instance is home too.
    takes_any_instance: bool,
    /// The ground that `leave` must lead onto. `None` if it does not matter.
    way_out: Option<HashSet<Position>>,
}

impl Home {
    fn new(game: &Game, walker: &Walker) -> Self {
        let way_out = if !can_leave(game, walker) {
            None
        } else if let Some(doorstep) = walker.came_from {
            Some(game.ground(doorstep))
        } else {
            Some(HashSet::new())
        };
        Self {
            position: walker.position,
            instance: walker.instance,
            takes_any_instance: false,
            way_out,
        }
    }

    /// A start in no instance, of an interior whose every way in names one, is home in any of them.
    fn at_start(game: &Game, start: &Start) -> Self {
        let takes_any_instance = start.place.instance == NO_INSTANCE
            && way_in(game, start.place).is_some_and(|way| !way.has_same_instance);
        Self {
            takes_any_instance,
            ..Self::new(game, &Walker::starting_at(game, start)[0])
        }
    }

    fn holds(&self, walker: &Walker) -> bool {
        if (self.position.map, self.position.cell) != (walker.position.map, walker.position.cell) {
            return false;
        }
        if !self.takes_any_instance && self.instance != walker.instance {
            return false;
        }
        match (&self.way_out, &walker.came_from) {
            (None, _) => true,
            (Some(ground), Some(doorstep)) => ground.contains(doorstep),
            (Some(ground), None) => ground.is_empty(),
        }
    }
}

/// Whether a walker with every key could come to a `leave`, open or shut, without going outdoors
/// first.
fn can_leave(game: &Game, first: &Walker) -> bool {
    let mut story = game.new_game;
    story.keys.fill(1);
    let mut pending = vec![Walker { story, ..*first }];
    let mut seen = HashSet::new();
    while let Some(current) = pending.pop() {
        if game.maps[current.position.map].is_town || !seen.insert(current) {
            continue;
        }
        let map = &game.maps[current.position.map];
        for side in Side::ALL {
            let ahead = game.step(current.position, side, &story, current.instance);
            let is_ahead = |warp: &&Warp| ahead.is_some_and(|ahead| ahead.cell == warp.at);
            if map
                .warps
                .iter()
                .filter(is_ahead)
                .any(|warp| matches!(warp.target, Target::Leave))
            {
                return true;
            }
        }
        for thing in &map.things {
            if thing
                .ferry
                .as_ref()
                .is_some_and(|ferry| matches!(ferry.target, Target::Leave))
                && thing.cells.iter().any(|at| current.can_touch(game, *at))
            {
                return true;
            }
        }
        for made in current.moves(game) {
            pending.extend(made.after.map(|after| Walker { story, ..after }));
        }
    }
    false
}
