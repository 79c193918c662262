//! A game as its shipped JSON describes it, and the manual's rule for one step.

use std::collections::HashSet;

use serde_json::Value;

use crate::oracle::map::{DECK, Map, STAIRS};
use crate::oracle::names::Names;
use crate::oracle::parts::Place;
use crate::oracle::shipped::{Shipped, fields, items};
use crate::oracle::side::Side;
use crate::oracle::story::{Condition, Instance, Mark, NO_INSTANCE, Story};
use crate::support::json::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub map: usize,
    pub cell: Cell,
    /// A digit, or [`STAIRS`].
    pub height: u8,
}

pub(crate) struct Start {
    pub place: Place,
    pub leave: Option<Place>,
}

/// A key that is picked up by standing on a cell.
pub(crate) struct LyingKey {
    pub key: usize,
    pub place: Place,
    pub taken: Mark,
}

pub(crate) struct Game {
    pub names: Names,
    pub maps: Vec<Map>,
    /// The manifest's `start`, and then its `entries`.
    pub starts: Vec<Start>,
    pub goal: Option<Condition>,
    /// The story as it begins, with every `"game"` flag false.
    pub new_game: Story,
    /// The bits of the `"game"` flags.
    pub game_flags: u64,
    pub lying_keys: Vec<LyingKey>,
    pub spent_keys: Vec<usize>,
}

impl Game {
    pub(crate) fn new(shipped: &Shipped) -> Self {
        let manifest = &shipped.manifest;
        let mut names = Names::new(shipped);
        let mut maps = Vec::new();
        for (name, map) in &shipped.maps {
            maps.push(Map::read(name, map, manifest, &mut names));
        }
        let mut starts = Vec::new();
        let entries = items(&manifest["entries"]);
        for start in manifest.get("start").into_iter().chain(entries) {
            starts.push(Start {
                place: Place::read(start, &names),
                leave: start.get("leave").map(|place| Place::read(place, &names)),
            });
        }
        let goal = manifest.get("goal");
        let mut game = Self {
            maps,
            starts,
            goal: goal.map(|goal| names.condition(&Value::Null, goal)),
            new_game: Story::default(),
            game_flags: 0,
            lying_keys: Vec::new(),
            spent_keys: names.keys(&manifest["spent"]),
            names,
        };
        game.read_flags_and_keys(manifest);
        game
    }

    fn read_flags_and_keys(&mut self, manifest: &Value) {
        for (name, value) in fields(&manifest["flags"]) {
            if value == "game" {
                self.game_flags |= self.names.flag(name);
            } else if value == true {
                self.new_game.flags |= self.names.flag(name);
            }
        }
        for (name, value) in fields(&manifest["keys"]) {
            let key = self.names.key(name);
            if value == "game" {
                self.new_game.keys[key] = 1;
            } else if value != "given" {
                self.lying_keys.push(LyingKey {
                    key,
                    place: Place::read(value, &self.names),
                    taken: self.names.mark(&Value::Null, name),
                });
            }
        }
    }

    pub(crate) fn is_won(&self, story: &Story) -> bool {
        let goal = self.goal.as_ref();
        goal.is_some_and(|goal| goal.holds(story, NO_INSTANCE))
    }

    /// A story with each choice of values for the `"game"` flags.
    pub(crate) fn any_game_flags(&self, story: &Story) -> Vec<Story> {
        let mut stories = Vec::new();
        let mut chosen = self.game_flags;
        loop {
            let mut changed = *story;
            changed.flags = story.flags & !self.game_flags | chosen;
            stories.push(changed);
            if chosen == 0 {
                return stories;
            }
            chosen = (chosen - 1) & self.game_flags;
        }
    }

    /// A cell of a map, at the height that it has in a new game.
    pub(crate) fn position(&self, map: usize, cell: Cell) -> Position {
        let footing = self.maps[map].footing(cell, &self.new_game, NO_INSTANCE);
        let height = footing.height;
        Position { map, cell, height }
    }

    /// Where one step ends, or `None` if it is barred. A warp there is not yet taken.
    pub(crate) fn step(
        &self,
        from: Position,
        side: Side,
        story: &Story,
        instance: Instance,
    ) -> Option<Position> {
        let ahead = side.of(from.cell);
        let (map, cell) = if self.maps[from.map].contains(ahead) {
            (from.map, ahead)
        } else {
            self.across_edge(from.map, ahead, side, story)?
        };
        let footing = self.maps[map].footing(cell, story, instance);
        if let Some(jump) = footing.jump {
            let cell = side.of(cell);
            if jump != side || !self.maps[map].can_land(cell, story, instance) {
                return None;
            }
            let height = self.maps[map].footing(cell, story, instance).height;
            return Some(Position { map, cell, height });
        }
        if !footing.walk {
            return None;
        }
        let height = match footing.height {
            DECK => from.height,
            there if there == from.height || there == STAIRS || from.height == STAIRS => there,
            _ => return None,
        };
        Some(Position { map, cell, height })
    }

    /// The town that lies at a cell just outside another, and that cell in its own terms.
    fn across_edge(
        &self,
        map: usize,
        (x, y): Cell,
        side: Side,
        story: &Story,
    ) -> Option<(usize, Cell)> {
        for edge in &self.maps[map].edges {
            if edge.side != side || !edge.needs.holds(story, NO_INSTANCE) {
                continue;
            }
            let (columns, rows) = self.maps[edge.map].size;
            let beyond = match side {
                Side::North => (x - edge.offset, rows - 1),
                Side::East => (0, y - edge.offset),
                Side::South => (x - edge.offset, 0),
                Side::West => (columns - 1, y - edge.offset),
            };
            if self.maps[edge.map].contains(beyond) {
                return Some((edge.map, beyond));
            }
        }
        None
    }

    fn is_plain(&self, position: Position) -> bool {
        let mut keys = self.lying_keys.iter();
        self.maps[position.map].is_plain(position.cell)
            && !keys.any(|key| key.place.map == position.map && key.place.cell == position.cell)
    }

    /// All that can be walked to and back from with no warp, ledge or edge, and past nothing that
    /// has a part in the story.
    pub(crate) fn ground(&self, first: Position) -> HashSet<Position> {
        let mut ground = HashSet::from([first]);
        if !self.is_plain(first) {
            return ground;
        }
        let mut pending = vec![first];
        while let Some(from) = pending.pop() {
            for side in Side::ALL {
                let Some(next) = self.step(from, side, &self.new_game, NO_INSTANCE) else {
                    continue;
                };
                let is_beside = next.map == from.map && next.cell == side.of(from.cell);
                if is_beside && self.is_plain(next) && ground.insert(next) {
                    pending.push(next);
                }
            }
        }
        ground
    }
}
