//! What the story asks of a walker who takes an exit, and what happens only the first time.

use std::sync::Arc;

use runtime::{Condition, FlagChanges, When};
use source::Name;
use world::KeyId;

use super::variables::{Event, MapInstance};
use crate::resolve::Links;
use crate::survey::{Exit, Survey};

/// Why a condition must hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// The condition is the `when` of the thing, the warp or the doorway, which is there only while the condition
    /// holds.
    Presence,
    /// Unless the condition holds, the ground or an object is in the way.
    Ground,
    /// The condition is the `needs` of the edge.
    Crossing,
    /// The condition is the `needs` of the thing or the warp, or is holding a key that the thing takes.
    Needs,
    /// The condition is holding the key to a lock. It applies only until the lock has been opened.
    Lock,
}

#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    pub need: Need,
    pub condition: Arc<Condition>,
    /// The map and instance in which the things that the condition names are looked up.
    pub scope: MapInstance,
}

/// What happens the first time that an exit is taken.
pub(crate) struct FirstTime {
    pub event: Event,
    /// What the event adds to the counts of keys.
    pub gains: Vec<(KeyId, i64)>,
    /// Whether the exit can be taken only once.
    pub is_last: bool,
}

/// What the story requires of a walker who takes an exit, and what taking the exit changes.
pub(crate) struct Terms<'a> {
    pub requirements: Vec<Requirement>,
    pub first_time: Option<FirstTime>,
    pub flags: Option<&'a FlagChanges>,
}

impl<'a> Terms<'a> {
    /// `from` is where the walker stands.
    pub(crate) fn of(survey: &Survey<'a>, links: &Links, from: &MapInstance, exit: &Exit) -> Self {
        let scope = MapInstance {
            map: exit.map,
            instance: from.instance.clone(),
        };
        let mut terms = Self {
            requirements: Vec::new(),
            first_time: None,
            flags: None,
        };
        if let Some(doorway) = exit.doorway() {
            let building = &survey.maps[exit.map].objects[survey.doorway(doorway).building];
            terms.require(Need::Presence, &building.when, &scope);
        }
        if let Some(thing) = exit.thing {
            let thing = &survey.maps[exit.map].story.things[thing];
            terms.require(Need::Presence, &thing.rules.when, &scope);
            terms.add_thing(survey, thing, &scope);
        } else if let Some(id) = exit.warp() {
            let warp = survey.warp(id);
            terms.flags = Some(&warp.flags);
            terms.require(Need::Presence, &warp.when, &scope);
            terms.require(Need::Needs, &warp.needs, &scope);
            if let Some(key) = links.lock(id) {
                terms.require_key(Need::Lock, survey.keys.name(key), 1, &scope);
                if survey.can_be_lost[key] {
                    let cost = if survey.story.keys[key].is_spent {
                        1
                    } else {
                        0
                    };
                    terms.first_time = Some(FirstTime {
                        event: Event::Unlocked(scope.clone(), id.warp),
                        gains: vec![(key, -cost)],
                        is_last: false,
                    });
                }
            }
        }
        if let Some(edge) = exit.edge {
            terms.require(Need::Crossing, &survey.edges[edge].needs, from);
        }
        terms.require(Need::Ground, &exit.when, &scope);
        terms.require(Need::Ground, &exit.from_when, from);
        terms
    }

    fn add_thing(&mut self, survey: &Survey, thing: &'a world::Thing, scope: &MapInstance) {
        let rules = &thing.rules;
        let keys = &survey.story.keys;
        self.flags = Some(&rules.flags);
        self.require(Need::Needs, &rules.needs, scope);
        if let Some(key) = &rules.lock {
            self.require_key(Need::Lock, key, 1, scope);
        }
        let cost = rules.cost(|name| keys.get(name).is_some_and(|key| key.is_spent));
        for key in &rules.takes {
            let count = cost.iter().filter(|other| **other == key).count();
            self.require_key(Need::Needs, key, count as u32, scope);
        }
        if rules.works_once() || rules.lock.is_some() {
            let lost = cost.into_iter().map(|key| (key, -1));
            let changes = lost.chain(rules.gives.iter().map(|key| (key, 1)));
            self.first_time = Some(FirstTime {
                event: Event::Used(scope.clone(), thing.id.clone()),
                gains: changes
                    .filter_map(|(key, gain)| Some((keys.position(key)?, gain)))
                    .collect(),
                is_last: rules.works_once(),
            });
        }
    }

    fn require(&mut self, need: Need, when: &When, scope: &MapInstance) {
        if let Some(condition) = when {
            self.requirements.push(Requirement {
                need,
                condition: condition.clone(),
                scope: scope.clone(),
            });
        }
    }

    fn require_key(&mut self, need: Need, key: &Name, count: u32, scope: &MapInstance) {
        let condition = Condition::AtLeast(key.clone(), count);
        self.require(need, &Some(Arc::new(condition)), scope);
    }
}
