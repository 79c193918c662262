//! What can still happen, in a new game or after some play.
//!
//! Each flag and key is judged independently of the others. So an answer of "impossible" is always
//! right, but an answer of "possible" may be wrong.

use runtime::{Condition, FlagChanges, FlagStart};
use source::Name;
use typed_index_collections::TiVec;

use super::actors::{Actor, Actors};
use crate::proof::{Event, MapInstance, WorldGraph};
use crate::search::{Coverage, NodeId, State};

/// A test of one flag, key or thing, with the answer that is wanted: "`fire` is false".
#[derive(Clone, PartialEq)]
pub(super) struct Literal {
    /// A `Flag`, an `AtLeast` or a `Used`.
    pub test: Condition,
    pub value: bool,
    /// The map and instance whose things the test asks about.
    pub scope: MapInstance,
}

impl Literal {
    /// Whether it tests a flag, and `changes` can give that flag the wanted value.
    pub(super) fn can_be_met_by(&self, changes: &FlagChanges) -> bool {
        let Condition::Flag(flag) = &self.test else {
            return false;
        };
        let assigned = if self.value {
            &changes.sets
        } else {
            &changes.clears
        };
        assigned.contains(flag) || changes.toggles.contains(flag)
    }
}

/// What the [actors](Actor) can still do, from one state of the story on.
pub(crate) struct Possibilities<'a> {
    pub world: &'a WorldGraph<'a>,
    pub actors: &'a Actors<'a>,
    /// The nodes and moves of all the plays that go on from `now`.
    pub coverage: &'a Coverage,
    pub now: State,
    /// For each node, whether some walker arrives on it, even if its cell is then blocked and the
    /// walker is stuck.
    is_arrived_on: TiVec<NodeId, bool>,
}

impl<'a> Possibilities<'a> {
    pub(crate) fn new(
        world: &'a WorldGraph<'a>,
        actors: &'a Actors<'a>,
        coverage: &'a Coverage,
        now: State,
    ) -> Self {
        let mut is_arrived_on = coverage.is_reached.clone();
        for (id, step) in world.graph.moves.iter_enumerated() {
            if coverage.is_taken[id]
                && let Some(next) = step.next_node()
            {
                is_arrived_on[next] = true;
            }
        }
        Self {
            world,
            actors,
            coverage,
            now,
            is_arrived_on,
        }
    }

    pub(super) fn has_happened(&self, event: &Event) -> bool {
        self.world.variables.has_happened(event, &self.now)
    }

    /// Whether an actor's one-time effect, such as giving a key or opening a lock, has already
    /// happened.
    pub(super) fn has_acted(&self, actor: &Actor) -> bool {
        match &actor.event {
            Some(event) => self.has_happened(event),
            None => false,
        }
    }

    /// Whether some play from `now` on triggers an actor: uses it, takes it, steps on it or picks it
    /// up.
    pub(crate) fn can_act(&self, actor: &Actor) -> bool {
        let is_taken = actor.moves.iter().any(|id| self.coverage.is_taken[*id]);
        let is_reached = actor.nodes.iter().any(|id| self.is_arrived_on[*id]);
        (is_taken || is_reached) && !(actor.works_once && self.has_acted(actor))
    }

    /// How many of a key an actor has still to give. It is negative if the actor takes the key.
    pub(super) fn gain(&self, actor: &Actor, key: &Name) -> i64 {
        let variables = &self.world.variables;
        match &actor.event {
            Some(event) if !self.has_happened(event) => variables.gain(event, variables.key(key)),
            _ => 0,
        }
    }

    /// The most of a key that a walker could come to hold.
    pub(super) fn highest_count(&self, key: &Name) -> i64 {
        self.count_after(key, |gain| gain > 0)
    }

    /// The fewest of a key that a walker could come to hold.
    pub(super) fn lowest_count(&self, key: &Name) -> i64 {
        self.count_after(key, |gain| gain < 0)
    }

    /// The present count of a key, plus every gain or loss that can still happen and that `is_counted`
    /// accepts.
    fn count_after(&self, key: &Name, is_counted: impl Fn(i64) -> bool) -> i64 {
        let mut count = self.world.count(self.world.variables.key(key), &self.now);
        for actor in self.actors.changing(key) {
            if self.can_act(actor) {
                let gain = self.gain(actor, key);
                if is_counted(gain) {
                    count += gain;
                }
            }
        }
        count
    }

    /// The actors that would help to meet a literal, whether or not they can act.
    pub(super) fn helpers(&self, literal: &Literal) -> Vec<&'a Actor<'a>> {
        let mut helpers = Vec::new();
        match &literal.test {
            Condition::Flag(flag) => {
                for actor in self.actors.changing(flag) {
                    if actor
                        .flags
                        .is_some_and(|flags| literal.can_be_met_by(flags))
                    {
                        helpers.push(actor);
                    }
                }
            }
            Condition::AtLeast(key, _) => {
                let wanted_sign = if literal.value { 1 } else { -1 };
                for actor in self.actors.changing(key) {
                    if self.gain(actor, key).signum() == wanted_sign {
                        helpers.push(actor);
                    }
                }
            }
            Condition::Used(thing) if literal.value => {
                let event = Event::Used(literal.scope.clone(), thing.clone());
                helpers.extend(self.actors.causing(&event));
            }
            _ => {}
        }
        helpers
    }

    /// A literal that can never be met, and that keeps `condition` from ever having `value`.
    pub(super) fn impossible_literal(
        &self,
        condition: &Condition,
        value: bool,
        scope: &MapInstance,
    ) -> Option<Literal> {
        let (parts, needs_every_part) = match condition {
            Condition::Not(inner) => return self.impossible_literal(inner, !value, scope),
            Condition::All(parts) => (parts, value),
            Condition::Any(parts) => (parts, !value),
            test => {
                let literal = Literal {
                    test: test.clone(),
                    value,
                    scope: scope.clone(),
                };
                if self.is_possible(&literal) {
                    return None;
                }
                return Some(literal);
            }
        };
        if needs_every_part {
            return parts
                .iter()
                .find_map(|part| self.impossible_literal(part, value, scope));
        }
        // One part would be enough, so every part must be impossible. The first is then blamed.
        let mut first = None;
        for part in parts {
            let literal = self.impossible_literal(part, value, scope)?;
            first = first.or(Some(literal));
        }
        first
    }

    fn is_possible(&self, literal: &Literal) -> bool {
        if self.world.holds(&literal.test, &literal.scope, &self.now) == literal.value {
            return true;
        }
        let flags = &self.world.survey.story.flags;
        match &literal.test {
            Condition::AtLeast(key, count) if literal.value => {
                self.highest_count(key) >= i64::from(*count)
            }
            Condition::AtLeast(key, count) => self.lowest_count(key) < i64::from(*count),
            Condition::Flag(flag) if flags.get(flag) == Some(&FlagStart::Game) => true,
            _ => self
                .helpers(literal)
                .iter()
                .any(|actor| self.can_act(actor)),
        }
    }
}
