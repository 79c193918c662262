//! What can still happen, in a new game or after some play. It goes by each flag and key alone, so
//! what it calls impossible is so, and what it calls possible may not be.

use runtime::{Condition, FlagChanges, FlagStart};
use source::Name;
use typed_index_collections::TiVec;

use super::actors::{Actor, Actors};
use crate::proof::{Event, MapInstance, WorldGraph};
use crate::search::{Coverage, NodeId, State};

/// A flag, a count or a thing, and the answer that is wanted of it.
#[derive(Clone, PartialEq)]
pub(super) struct Wish {
    /// It has no parts.
    pub test: Condition,
    pub value: bool,
    pub scope: MapInstance,
}

pub(crate) struct Prospects<'a> {
    pub world: &'a WorldGraph<'a>,
    pub actors: &'a Actors<'a>,
    /// What plays do from `now` on.
    pub coverage: &'a Coverage,
    pub now: State,
    /// Whether a walker comes to each node, if only to be stuck there.
    is_come_to: TiVec<NodeId, bool>,
}

impl<'a> Prospects<'a> {
    pub(crate) fn new(
        world: &'a WorldGraph<'a>,
        actors: &'a Actors<'a>,
        coverage: &'a Coverage,
        now: State,
    ) -> Self {
        let mut is_come_to = coverage.is_reached.clone();
        for (id, step) in world.graph.moves.iter_enumerated() {
            if coverage.is_taken[id]
                && let Some(next) = step.next_node()
            {
                is_come_to[next] = true;
            }
        }
        Self {
            world,
            actors,
            coverage,
            now,
            is_come_to,
        }
    }

    /// Whether the one-off part of what an actor does lies in the past.
    pub(super) fn is_done(&self, actor: &Actor) -> bool {
        let event = actor.event.as_ref();
        event.is_some_and(|event| self.world.variables.has_happened(event, &self.now))
    }

    pub(crate) fn can_act(&self, actor: &Actor) -> bool {
        let is_taken = actor.moves.iter().any(|id| self.coverage.is_taken[*id]);
        let is_reached = actor.nodes.iter().any(|id| self.is_come_to[*id]);
        (is_taken || is_reached) && !(actor.works_once && self.is_done(actor))
    }

    /// How many of a key an actor has still to give, or with a minus to take.
    pub(super) fn gain(&self, actor: &Actor, key: &Name) -> i64 {
        let variables = &self.world.variables;
        match &actor.event {
            Some(event) if !self.is_done(actor) => variables.gain(event, variables.key(key)),
            _ => 0,
        }
    }

    pub(super) fn count(&self, key: &Name) -> i64 {
        self.world.count(self.world.variables.key(key), &self.now)
    }

    /// The most of a key that a walker could hold, or else the fewest.
    pub(super) fn extreme_count(&self, key: &Name, is_most: bool) -> i64 {
        let acting = self.actors.of_name(key).filter(|actor| self.can_act(actor));
        let gains = acting.map(|actor| self.gain(actor, key));
        self.count(key) + gains.filter(|gain| (*gain > 0) == is_most).sum::<i64>()
    }

    /// The actors that would help a wish along, whether or not they can act.
    pub(super) fn helpers(&self, wish: &Wish) -> Vec<&'a Actor<'a>> {
        let actors = self.actors;
        match &wish.test {
            Condition::Flag(flag) => {
                let helps = |actor: &&Actor| {
                    actor
                        .flags
                        .is_some_and(|flags| can_make(flags, flag, wish.value))
                };
                actors.of_name(flag).filter(helps).collect()
            }
            Condition::AtLeast(key, _) => {
                let sign = if wish.value { 1 } else { -1 };
                let helps = |actor: &&Actor| self.gain(actor, key).signum() == sign;
                actors.of_name(key).filter(helps).collect()
            }
            Condition::Used(thing) if wish.value => {
                let event = Event::Used(wish.scope.clone(), thing.clone());
                actors.of_event(&event).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// A wish that can never come true, and without which a condition cannot have `value`.
    pub(super) fn hopeless_wish(
        &self,
        condition: &Condition,
        value: bool,
        scope: &MapInstance,
    ) -> Option<Wish> {
        let (parts, needs_all) = match condition {
            Condition::Not(inner) => return self.hopeless_wish(inner, !value, scope),
            Condition::All(parts) => (parts, value),
            Condition::Any(parts) => (parts, !value),
            test => {
                let wish = Wish {
                    test: test.clone(),
                    value,
                    scope: scope.clone(),
                };
                return if self.is_possible(&wish) {
                    None
                } else {
                    Some(wish)
                };
            }
        };
        let mut wishes = parts
            .iter()
            .map(|part| self.hopeless_wish(part, value, scope));
        if needs_all {
            wishes.find_map(|wish| wish)
        } else {
            wishes.collect::<Option<Vec<Wish>>>()?.into_iter().next()
        }
    }

    fn is_possible(&self, wish: &Wish) -> bool {
        if self.world.holds(&wish.test, &wish.scope, &self.now) == wish.value {
            return true;
        }
        let flags = &self.world.survey.story.flags;
        match &wish.test {
            Condition::AtLeast(key, count) => {
                (self.extreme_count(key, wish.value) >= i64::from(*count)) == wish.value
            }
            Condition::Flag(flag) if flags.get(flag) == Some(&FlagStart::Game) => true,
            _ => self.helpers(wish).iter().any(|actor| self.can_act(actor)),
        }
    }
}

/// Whether some changes can give a flag a value.
pub(super) fn can_make(changes: &FlagChanges, flag: &Name, value: bool) -> bool {
    let direct = if value {
        &changes.sets
    } else {
        &changes.clears
    };
    direct.contains(flag) || changes.toggles.contains(flag)
}
