//! Following a play that forge has written down, by the player's own rules.

use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::oracle::game::{Game, Position};
use crate::oracle::shipped::fields;
use crate::oracle::side::Side;
use crate::oracle::walker::{Action, Move, Walker};
use crate::support::json::{list, text};

/// A thing, by its map and its index there.
type ThingIndex = (usize, usize);

/// Which steps may be taken between two uses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Walking {
    Free,
    /// Only those that change the story as the play's own steps do, and in the same order.
    WithNothingNew,
}

pub(crate) struct Replay {
    /// The walker as the play begins, and after each step.
    pub walkers: Vec<Walker>,
    pub uses: Vec<ThingIndex>,
    /// What each step that changes the story does, and how many uses come before it.
    changes: Vec<(StoryChange, usize)>,
}

/// A step's first and last position, and the bits of the flags that it changes.
type StoryChange = (Position, Position, u64);

/// `None` for a step that leaves the story alone.
fn story_change(from: &Walker, to: &Walker) -> Option<StoryChange> {
    if from.story == to.story {
        return None;
    }
    Some((
        from.position,
        to.position,
        from.story.flags ^ to.story.flags,
    ))
}

impl Replay {
    /// The error names the first step that cannot be made.
    pub(crate) fn new(game: &Game, play: &Value) -> Result<Self, String> {
        let start = play["entry"].as_u64().map_or(0, |entry| entry as usize + 1);
        let flags = game_flags_after(game, 0, &play["game"]);
        let mut first = Walker::starting_at(game, &game.starts[start]).into_iter();
        let mut walker = first
            .find(|walker| walker.story.flags & game.game_flags == flags)
            .ok_or("the play sets a flag that is not the game's")?;
        let mut replay = Self {
            walkers: vec![walker],
            uses: Vec::new(),
            changes: Vec::new(),
        };
        for (number, input) in list(&play["steps"]).iter().enumerate() {
            let mut moves = walker.moves(game).into_iter();
            let Some(made) = moves.find(|made| is_asked_for(game, &walker, made, input)) else {
                return Err(format!(
                    "step {number}, {input}, cannot be made by {walker:?}"
                ));
            };
            let after = made.after.unwrap();
            if let Action::Use(thing) = made.action {
                replay.uses.push((made.map, thing));
            } else if let Some(change) = story_change(&walker, &after) {
                replay.changes.push((change, replay.uses.len()));
            }
            walker = after;
            replay.walkers.push(walker);
        }
        Ok(replay)
    }

    pub(crate) fn last(&self) -> &Walker {
        self.walkers.last().unwrap()
    }

    /// The id of a thing whose use could be left out: the others, in the same order and with any
    /// walking between them, still bring a new game to a state that passes `is_end`.
    pub(crate) fn needless_use<'a>(
        &self,
        game: &'a Game,
        walking: Walking,
        is_end: impl Fn(&Walker) -> bool,
    ) -> Option<&'a str> {
        for (index, &(map, thing)) in self.uses.iter().enumerate() {
            if self.works_without(index, game, walking, &is_end) {
                return Some(&game.maps[map].things[thing].id);
            }
        }
        None
    }

    /// Whether a walker who makes only the play's other uses, in order, can come to a state that
    /// passes `is_end`.
    fn works_without(
        &self,
        left_out: usize,
        game: &Game,
        walking: Walking,
        is_end: impl Fn(&Walker) -> bool,
    ) -> bool {
        let mut uses = self.uses.clone();
        uses.remove(left_out);
        let mut changes = self.changes.clone();
        for (_, uses_before) in &mut changes {
            if *uses_before > left_out {
                *uses_before -= 1;
            }
        }
        let mut seen = FxHashSet::default();
        // Each walker, with how many of the uses and of the changes lie behind them.
        let mut pending = vec![(self.walkers[0], 0, 0)];
        while let Some((walker, done, passed)) = pending.pop() {
            if is_end(&walker) {
                return true;
            }
            for made in walker.moves(game) {
                let Some(after) = made.after else {
                    continue;
                };
                let next = match (made.action, story_change(&walker, &after)) {
                    (Action::Use(thing), _) if uses.get(done) == Some(&(made.map, thing)) => {
                        (after, done + 1, passed)
                    }
                    (Action::Use(_), _) => continue,
                    (Action::Step(_), Some(change)) if walking == Walking::WithNothingNew => {
                        let mut ahead = changes[passed..].iter();
                        match ahead.position(|own| *own == (change, done)) {
                            Some(skipped) => (after, done, passed + skipped + 1),
                            None => continue,
                        }
                    }
                    (Action::Step(_), _) => (after, done, passed),
                };
                if seen.insert(next) {
                    pending.push(next);
                }
            }
        }
        false
    }
}

/// The bits of the `"game"` flags, once a table of new values is applied to some flags.
fn game_flags_after(game: &Game, before: u64, values: &Value) -> u64 {
    let mut flags = before & game.game_flags;
    for (name, value) in fields(values) {
        let bit = game.names.flag(name);
        flags = if value == true {
            flags | bit
        } else {
            flags & !bit
        };
    }
    flags
}

fn is_asked_for(game: &Game, walker: &Walker, made: &Move, input: &Value) -> bool {
    let is_that_action = match made.action {
        Action::Step(side) => input["step"].as_str().map(Side::named) == Some(side),
        Action::Use(thing) => {
            input.get("use").map(text) == Some(&game.maps[made.map].things[thing].id)
        }
    };
    let flags = game_flags_after(game, walker.story.flags, &input["game"]);
    is_that_action
        && made.floor as u64 == input["floor"].as_u64().unwrap_or(0)
        && made
            .after
            .is_some_and(|after| after.story.flags & game.game_flags == flags)
}
