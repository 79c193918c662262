//! All that a game remembers of its walker, and the manual's rules for warps, keys and things.

use crate::oracle::game::{Game, Position, Start};
use crate::oracle::map::{DECK, Footing, STAIRS};
use crate::oracle::parts::{Place, Target, Thing, Warp};
use crate::oracle::side::Side;
use crate::oracle::story::{Condition, Instance, NO_INSTANCE, Story};
use crate::support::json::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walker {
    pub position: Position,
    pub instance: Instance,
    /// Indoors, the position in a town from which the visit began.
    pub came_from: Option<Position>,
    pub story: Story,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Step(Side),
    /// An index into the things of the walker's map.
    Use(usize),
}

/// One thing that a walker can do, and what comes of it.
#[derive(Clone, Copy)]
pub(crate) struct Move<'a> {
    pub action: Action,
    /// The map that is stepped on, before any warp there is taken.
    pub map: usize,
    /// The index of the warp that is stepped on, in that map.
    pub warp_index: Option<usize>,
    /// That warp, or a ferry's.
    pub warp: Option<&'a Warp>,
    /// Which of a lift's choices is taken.
    pub floor: usize,
    /// `None` after a `leave` on a visit that began in no town.
    pub after: Option<Walker>,
}

impl Walker {
    /// The walker at a start, for each value of the `"game"` flags.
    pub(crate) fn starting_at(game: &Game, start: &Start) -> Vec<Self> {
        let position = |place: Place| game.position(place.map, place.cell);
        let walker = Self {
            position: position(start.place),
            instance: start.place.instance,
            came_from: start.leave.map(position),
            story: game.new_game,
        };
        walker.land(game)
    }

    fn meets(&self, condition: &Condition) -> bool {
        condition.holds(&self.story, self.instance)
    }

    fn footing(&self, game: &Game, at: Cell) -> Footing {
        game.maps[self.position.map].footing(at, &self.story, self.instance)
    }

    /// Whether the walker's own cell has become one that nobody can stand on.
    pub(crate) fn is_stuck(&self, game: &Game) -> bool {
        let footing = self.footing(game, self.position.cell);
        !footing.walk || footing.jump.is_some()
    }

    /// Everything that the walker can do next.
    pub(crate) fn moves<'a>(&self, game: &'a Game) -> Vec<Move<'a>> {
        let mut moves = Vec::with_capacity(8);
        if self.is_stuck(game) {
            return moves;
        }
        for side in Side::ALL {
            self.add_step(game, side, &mut moves);
        }
        for index in 0..game.maps[self.position.map].things.len() {
            self.add_use(game, index, &mut moves);
        }
        moves
    }

    /// Of warps that share a cell, any may be taken.
    fn add_step<'a>(&self, game: &'a Game, side: Side, moves: &mut Vec<Move<'a>>) {
        let Some(position) = game.step(self.position, side, &self.story, self.instance) else {
            return;
        };
        let map = &game.maps[position.map];
        let mut step = Move {
            action: Action::Step(side),
            map: position.map,
            warp_index: None,
            warp: None,
            floor: 0,
            after: None,
        };
        let warps = map.warps_at(position.cell, &self.story, self.instance);
        if warps.is_empty() {
            step.after = Some(Self { position, ..*self }.arrive(game));
            moves.push(step);
        }
        for index in warps {
            if let Some(walker) = self.pass(game, &map.warps[index]) {
                step.warp_index = Some(index);
                walker.add_landings(game, &map.warps[index], step, moves);
            }
        }
    }

    /// The walker once a warp has had its effects, or `None` if it is shut.
    fn pass(mut self, game: &Game, warp: &Warp) -> Option<Self> {
        if !self.meets(&warp.needs) {
            return None;
        }
        let opened = warp.opened;
        let is_open = opened.is_some_and(|mark| self.story.has(mark, self.instance));
        if let Some(key) = warp.lock
            && !is_open
        {
            self.unlock(game, key)?;
        }
        if let Some(mark) = opened {
            self.story.add(mark, self.instance);
        }
        self.story.change(warp.changes);
        Some(self)
    }

    /// `None` without the key.
    fn unlock(&mut self, game: &Game, key: usize) -> Option<()> {
        let left = self.story.keys[key].checked_sub(1)?;
        if game.spent_keys.contains(&key) {
            self.story.keys[key] = left;
        }
        Some(())
    }

    fn add_use<'a>(&self, game: &'a Game, index: usize, moves: &mut Vec<Move<'a>>) {
        let thing = &game.maps[self.position.map].things[index];
        if !thing.cells.iter().any(|at| self.can_touch(game, *at)) {
            return;
        }
        let Some(walker) = self.use_thing(game, thing) else {
            return;
        };
        let used = Move {
            action: Action::Use(index),
            map: self.position.map,
            warp_index: None,
            warp: None,
            floor: 0,
            after: Some(walker.settle(game)),
        };
        match &thing.ferry {
            Some(ferry) => walker.add_landings(game, ferry, used, moves),
            None => moves.push(used),
        }
    }

    /// Whether a cell is the walker's own, a level one beside it, or across a counter.
    pub(crate) fn can_touch(&self, game: &Game, at: Cell) -> bool {
        let here = self.position.cell;
        let (east, south) = (at.0 - here.0, at.1 - here.1);
        let is_near = match (east.abs(), south.abs()) {
            (0, 0) => return true,
            (1, 0) | (0, 1) => true,
            (2, 0) | (0, 2) => {
                let between = (here.0 + east / 2, here.1 + south / 2);
                let mut counters = game.maps[self.position.map].counters.iter();
                counters.any(|counter| counter.covers(between) && self.meets(&counter.when))
            }
            _ => false,
        };
        if !is_near {
            return false;
        }
        let (own, there) = (self.position.height, self.footing(game, at).height);
        own == there || own == STAIRS || there == STAIRS || there == DECK
    }

    /// The walker once a thing has had its effects, or `None` if nothing happens.
    fn use_thing(mut self, game: &Game, thing: &Thing) -> Option<Self> {
        if !self.meets(&thing.when) || !self.meets(&thing.needs) {
            return None;
        }
        if let Some(mark) = thing.used {
            if !self.story.has(mark, self.instance) {
                if let Some(key) = thing.lock {
                    self.unlock(game, key)?;
                }
                self.story.add(mark, self.instance);
            } else if thing.works_once() {
                return None;
            }
        }
        for &key in &thing.takes {
            self.story.keys[key] = self.story.keys[key].checked_sub(1)?;
        }
        for &key in &thing.gives {
            self.story.keys[key] += 1;
        }
        self.story.change(thing.changes);
        Some(self)
    }

    /// Adds a move like `passing` for each way that a warp can set the walker down.
    fn add_landings<'a>(
        &self,
        game: &Game,
        warp: &'a Warp,
        mut passing: Move<'a>,
        moves: &mut Vec<Move<'a>>,
    ) {
        passing.warp = Some(warp);
        let carried = match &warp.target {
            Target::Place(place) => vec![self.carried_to(game, *place, place.instance)],
            Target::Floors(floors) => floors
                .iter()
                .map(|floor| self.carried_to(game, *floor, self.instance))
                .collect(),
            Target::External => vec![*self],
            Target::Leave => match self.came_from {
                Some(position) => vec![Self {
                    position,
                    instance: NO_INSTANCE,
                    came_from: None,
                    story: self.story,
                }],
                None => {
                    passing.after = None;
                    return moves.push(passing);
                }
            },
        };
        for (floor, walker) in carried.into_iter().enumerate() {
            for landed in walker.land(game) {
                passing.floor = floor;
                passing.after = Some(landed);
                moves.push(passing);
            }
        }
    }

    fn carried_to(&self, game: &Game, place: Place, instance: Instance) -> Self {
        let came_from = if game.maps[place.map].is_town {
            None
        } else if game.maps[self.position.map].is_town {
            Some(self.position)
        } else {
            self.came_from
        };
        Self {
            position: game.position(place.map, place.cell),
            instance,
            came_from,
            story: self.story,
        }
    }

    /// The walker on the ground, for each value that the game may have given its own flags.
    fn land(self, game: &Game) -> Vec<Self> {
        let mut landed = Vec::new();
        for story in game.any_game_flags(&self.story) {
            let walker = Self { story, ..self }.settle(game);
            if walker.is_stuck(game) {
                landed.push(walker);
            } else {
                landed.push(walker.arrive(game));
            }
        }
        landed
    }

    /// Picks up the keys that lie here, and then lets the zones act.
    fn arrive(mut self, game: &Game) -> Self {
        let Position { map, cell, .. } = self.position;
        for lying in &game.lying_keys {
            let place = lying.place;
            if place.map == map
                && place.cell == cell
                && (place.instance == NO_INSTANCE || place.instance == self.instance)
                && !self.story.has(lying.taken, NO_INSTANCE)
            {
                self.story.add(lying.taken, NO_INSTANCE);
                self.story.keys[lying.key] += 1;
            }
        }
        let before = self;
        for zone in &game.maps[map].zones {
            if zone.cells.contains(&cell) && before.meets(&zone.when) {
                self.story.change(zone.changes);
            }
        }
        self.settle(game)
    }

    /// The ground may have risen or sunk, and the walker goes with it.
    fn settle(mut self, game: &Game) -> Self {
        let height = self.footing(game, self.position.cell).height;
        if height != DECK {
            self.position.height = height;
        }
        self
    }
}
