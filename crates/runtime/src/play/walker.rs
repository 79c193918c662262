//! A walker in a shipped world: steps, warps, things and zones.
//!
//! A `"game"` flag is a flag that the game's own code sets, rather than anything on a map.

use std::collections::BTreeMap;

use super::input::{Action, Input, Outcome};
use super::loaded_map::LoadedMap;
use super::stage::Stage;
use super::world::{Location, World};
use crate::format::{FlagStart, KeyPlace, Place, StartPlace, WarpData};
use crate::geometry::Side;
use crate::name::Name;
use crate::story::{Scope, StoryState, When};
use crate::walking::{Footing, Passage, Position, Visit, WarpTarget};

/// A player's place and story in a world. It moves by the same rules that forge's gate checked the
/// world with.
#[derive(Clone, Debug)]
pub struct Walker<'a> {
    world: &'a World,
    location: Location<'a>,
    visit: Visit<Name, Location<'a>>,
    /// The flags, the keys and the things that have been used. A game may change this state directly,
    /// but forge's proof covers only the changes that [`act`](Self::act) makes.
    pub story: StoryState,
}

/// The outcome of an input that is refused, and so changes nothing. It is an error so that `?` ends
/// the attempt.
type Refusal<'a> = Outcome<'a>;

impl<'a> Walker<'a> {
    /// A walker at the start of a new game. `None` if the start is on a map that forge does not ship.
    pub fn at_start(world: &'a World) -> Option<Self> {
        Self::new(world, &world.manifest.start, &BTreeMap::new())
    }

    /// A walker in a new game, at the start or at an entry. `None` if `start` is on a map that forge
    /// does not ship. A `"game"` flag is false unless `game` gives its value.
    pub fn new(world: &'a World, start: &StartPlace, game: &BTreeMap<Name, bool>) -> Option<Self> {
        let mut walker = Self {
            world,
            location: world.locate(&start.place)?,
            visit: Visit {
                instance: start.place.instance.clone(),
                origin: start
                    .leave
                    .as_ref()
                    .and_then(|outside| world.locate(outside)),
            },
            story: world.manifest.new_game(),
        };
        walker.set_game_flags(game);
        walker.arrive(walker.location);
        Some(walker)
    }

    pub fn map(&self) -> &'a LoadedMap {
        self.location.map
    }

    /// The walker's cell and height. If the story changes the height of that cell, the walker's height
    /// changes with it.
    pub fn position(&self) -> Position {
        let mut position = self.location.position;
        if let Some(footing) = self.stage().footing(position.cell) {
            position.height = footing.height_for(position.height);
        }
        position
    }

    /// Indoors, which house the walker is in and where `leave` leads.
    pub fn visit(&self) -> &Visit<Name, Location<'a>> {
        &self.visit
    }

    /// The walker's map, with the changes that the story makes to it at present.
    pub fn stage(&self) -> Stage<'a, '_> {
        self.stage_of(self.map())
    }

    /// Whether the game has a goal, and it is met.
    pub fn has_met_goal(&self) -> bool {
        match &self.world.manifest.goal {
            Some(goal) => self.stage().story.holds(goal),
            None => false,
        }
    }

    /// Whether the walker's own cell is blocked.
    pub fn is_stuck(&self) -> bool {
        let footing = self.stage().footing(self.location.position.cell);
        !footing.is_some_and(Footing::bears)
    }

    /// Takes one step or uses one thing, and then takes any warp that this leads to.
    pub fn act(&mut self, input: &Input) -> Outcome<'a> {
        if self.is_stuck() {
            return Outcome::Stuck;
        }
        let result = match &input.action {
            Action::Step(direction) => self.step(*direction, input),
            Action::Use(id) => self.use_thing(id, input),
        };
        match result {
            Ok(outcome) | Err(outcome) => outcome,
        }
    }

    fn stage_of(&self, map: &'a LoadedMap) -> Stage<'a, '_> {
        Stage {
            map,
            story: self.story.view(self.scope_of(map)),
            manifest: &self.world.manifest,
        }
    }

    fn scope_of(&self, map: &LoadedMap) -> Scope {
        Scope::new(&map.data.name, self.visit.instance.as_ref())
    }

    fn step(&mut self, direction: Side, input: &Input) -> Result<Outcome<'a>, Refusal<'a>> {
        let here = self.position();
        let ahead = self
            .world
            .cell_ahead(self.map(), here.cell, direction)
            .ok_or(Outcome::Blocked)?;
        let map = ahead.map;
        let stage = self.stage_of(map);
        let position = stage
            .enter(ahead.cell, direction, here.height)
            .ok_or(Outcome::Blocked)?;
        if let Some(edge) = ahead.edge {
            self.require(&edge.needs)?;
        }
        let Some(warp) = stage.warp_at(position.cell) else {
            self.arrive(Location { map, position });
            return Ok(Outcome::Walked);
        };
        self.step_onto_warp(map, warp, input)
    }

    /// Takes a warp of `map`, if its lock, its `needs` and its hours allow that.
    fn step_onto_warp(
        &mut self,
        map: &LoadedMap,
        warp: &'a WarpData,
        input: &Input,
    ) -> Result<Outcome<'a>, Refusal<'a>> {
        let lock = warp.lock_id.map(|id| (self.scope_of(map), id));
        let is_unlocked = lock
            .as_ref()
            .is_some_and(|lock| self.story.unlocked.contains(lock));
        let key = if is_unlocked {
            None
        } else {
            warp.lock.as_ref()
        };
        self.require_keys(key.as_slice())?;
        self.require(&warp.needs)?;
        if !warp.is_open_at(input.hour()) {
            return Err(Outcome::Closed(warp));
        }
        let place = named_place(warp, input)?;

        if let Some(key) = key
            && self.world.manifest.spent.contains(key)
        {
            self.story.take(key);
        }
        self.story.unlocked.extend(lock);
        self.story.change_flags(&warp.flags);
        Ok(self.pass(warp, place, input))
    }

    fn use_thing(&mut self, id: &Name, input: &Input) -> Result<Outcome<'a>, Refusal<'a>> {
        let stage = self.stage();
        let thing = self.map().thing(id).ok_or(Outcome::OutOfReach)?;
        let rules = &thing.rules;
        if !stage.is_within_reach(thing, self.position()) {
            return Err(Outcome::OutOfReach);
        }
        let mut cost = Vec::new();
        if !stage.story.is_used(id) {
            cost = rules.cost(|key| self.world.manifest.spent.contains(key));
            self.require_keys(rules.lock.as_ref().as_slice())?;
            self.require_keys(&cost)?;
        } else if rules.works_once() {
            return Err(Outcome::AlreadyUsed);
        }
        self.require(&rules.needs)?;
        let place = match &thing.warp {
            Some(warp) => named_place(warp, input)?,
            None => None,
        };

        for key in cost {
            self.story.take(key);
        }
        for key in &rules.gives {
            self.story.give(key);
        }
        self.story.change_flags(&rules.flags);
        let scope = self.scope_of(self.map());
        self.story.used.insert((scope, id.clone()));
        Ok(match &thing.warp {
            Some(warp) => self.pass(warp, place, input),
            None => Outcome::Used,
        })
    }

    fn require(&self, needs: &'a When) -> Result<(), Refusal<'a>> {
        match needs {
            Some(condition) if !self.stage().story.holds(condition) => {
                Err(Outcome::Needs(condition))
            }
            _ => Ok(()),
        }
    }

    /// The walker must hold each key as many times as it is listed.
    fn require_keys(&self, keys: &[&'a Name]) -> Result<(), Refusal<'a>> {
        for &key in keys {
            let wanted = keys.iter().filter(|other| **other == key).count();
            if (self.story.count(key) as usize) < wanted {
                return Err(Outcome::Locked { key });
            }
        }
        Ok(())
    }

    /// Moves the walker through a warp whose conditions have been checked. `place` is the warp's
    /// landing, and is `None` for `leave` and for an external.
    fn pass(&mut self, warp: &'a WarpData, place: Option<&Place>, input: &Input) -> Outcome<'a> {
        let from = Location {
            map: self.map(),
            position: self.position(),
        };
        self.set_game_flags(&input.game);
        let landing = match place {
            Some(place) => self.world.locate(place),
            None if warp.target == WarpTarget::Leave => self.visit.origin,
            None => None,
        };
        let Some(landing) = landing else {
            self.arrive(from);
            return Outcome::External(warp);
        };
        let passage = Passage {
            from,
            from_kind: from.map.data.kind,
            to_kind: landing.map.data.kind,
            named_instance: place.and_then(|place| place.instance.clone()),
        };
        self.visit = self.visit.after(&warp.target, passage);
        self.arrive(landing);
        Outcome::Warped(warp)
    }

    fn set_game_flags(&mut self, game: &BTreeMap<Name, bool>) {
        for (flag, value) in game {
            if self.world.manifest.flags.get(flag) == Some(&FlagStart::Game) {
                self.story.set_flag(flag, *value);
            }
        }
    }

    /// Puts the walker on a cell, picks up the keys that lie there, and then applies the flag changes
    /// of the zones there.
    fn arrive(&mut self, location: Location<'a>) {
        self.location = location;
        if self.is_stuck() {
            return;
        }
        self.pick_up_keys();
        let story = self.stage().story;
        let zones = location.map.flag_zones_at(location.position.cell);
        // Which zones are present is settled before any of them changes a flag.
        let present: Vec<_> = zones.filter(|zone| story.allows(&zone.when)).collect();
        for zone in present {
            self.story.change_flags(&zone.flags);
        }
    }

    fn pick_up_keys(&mut self) {
        let scope = self.scope_of(self.map());
        for (key, place) in &self.world.manifest.keys {
            if let KeyPlace::Lies(place) = place
                && place.land == self.location.position.cell
                && place.map == scope.map
                && (place.instance.is_none()
                    || Scope::new(&place.map, place.instance.as_ref()) == scope)
                && self.story.picked_up.insert(key.clone())
            {
                self.story.give(key);
            }
        }
    }
}

/// The place that a warp names, or that the player has picked in a lift.
fn named_place<'a>(warp: &'a WarpData, input: &Input) -> Result<Option<&'a Place>, Refusal<'a>> {
    match &warp.target {
        WarpTarget::Place(place) | WarpTarget::Floor(place) => Ok(Some(place)),
        WarpTarget::Lift(floors) => match input.floor.and_then(|index| floors.get(index)) {
            Some(floor) => Ok(Some(floor)),
            None => Err(Outcome::NeedsFloor(floors)),
        },
        WarpTarget::Leave | WarpTarget::External => Ok(None),
    }
}
