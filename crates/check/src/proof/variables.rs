//! The story in the search's terms: a variable for each flag, and for each event that happens only
//! once.

use runtime::{Condition, FlagChanges, FlagStart};
use rustc_hash::FxHashMap;
use source::Name;
use typed_index_collections::TiVec;
use world::{FlagId, KeyId, MapId, Story, WarpId};

use crate::names::KeyPlace;
use crate::search::{
    Counter, CounterId, Formula, FormulaId, Formulas, State, VariableId, Write, Writes,
};
use crate::survey::Survey;

/// One instance of one map. Each has its own things and locks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MapInstance {
    pub map: MapId,
    /// The instance's name, normalized by `source::fold`.
    pub instance: Option<Name>,
}

impl MapInstance {
    /// A placeholder, for evaluating a condition that is written in a spec. Such a condition never asks
    /// whether a thing has been used, so its map and instance do not matter.
    pub(crate) fn anywhere() -> Self {
        Self {
            map: MapId::from(0),
            instance: None,
        }
    }
}

/// Something that happens at most once in a play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    PickedUp(KeyId),
    /// The first use of the thing with this id.
    Used(MapInstance, Name),
    Unlocked(MapInstance, WarpId),
}

pub(crate) struct Variables<'a> {
    story: &'a Story,
    /// Each flag's variable, which is true while the flag differs from its value in a new game. A flag
    /// that is declared as `"game"`, which the game's own code may change, counts as starting false.
    flags: TiVec<FlagId, VariableId>,
    events: FxHashMap<Event, VariableId>,
    /// What each event adds to the counts of keys, by the event's variable. An event that so far only a
    /// condition has named has no entry.
    gains: FxHashMap<VariableId, Vec<(KeyId, i64)>>,
}

/// The counter of how many of a key the walker holds. It has the same index as the key.
fn counter_of(key: KeyId) -> CounterId {
    CounterId::from(usize::from(key))
}

impl<'a> Variables<'a> {
    pub(super) fn new(survey: &Survey<'a>, formulas: &mut Formulas) -> Self {
        for place in survey.keys.values() {
            formulas.counters.push(Counter {
                initial: if matches!(place, KeyPlace::Held) {
                    1
                } else {
                    0
                },
                terms: Vec::new(),
            });
        }
        let mut flags = TiVec::new();
        for start in survey.story.flags.values() {
            let belongs_to_game = *start == FlagStart::Game;
            flags.push(formulas.belongs_to_game.push_and_get_key(belongs_to_game));
        }
        Self {
            story: survey.story,
            flags,
            events: FxHashMap::default(),
            gains: FxHashMap::default(),
        }
    }

    /// Looks up a flag that a condition or a change of flags names. Layout has already checked the
    /// name, and spelled it as it is declared.
    pub(crate) fn flag(&self, name: &str) -> FlagId {
        let flag = self.story.flags.position(name);
        flag.expect("layout has looked the flag up")
    }

    pub(crate) fn key(&self, name: &str) -> KeyId {
        let key = self.story.keys.position(name);
        key.expect("layout has looked the key up")
    }

    fn starts_true(&self, flag: FlagId) -> bool {
        self.story.flags[flag] == FlagStart::Value(true)
    }

    fn variable(&mut self, event: Event, formulas: &mut Formulas) -> VariableId {
        let new = || formulas.belongs_to_game.push_and_get_key(false);
        *self.events.entry(event).or_insert_with(new)
    }

    /// The variable of an event that adds `gains` to the counts of keys.
    pub(super) fn event(
        &mut self,
        event: Event,
        gains: Vec<(KeyId, i64)>,
        formulas: &mut Formulas,
    ) -> VariableId {
        let variable = self.variable(event, formulas);
        self.gains.entry(variable).or_insert_with(|| {
            for &(key, gain) in &gains {
                let terms = &mut formulas.counters[counter_of(key)].terms;
                match terms.last_mut() {
                    Some((last, sum)) if *last == variable => *sum += gain,
                    _ => terms.push((variable, gain)),
                }
            }
            gains
        });
        variable
    }

    pub(super) fn formula(
        &mut self,
        condition: &Condition,
        scope: &MapInstance,
        formulas: &mut Formulas,
    ) -> FormulaId {
        let mut of_all = |parts: &[Condition]| {
            let of_part = |part| self.formula(part, scope, formulas);
            parts.iter().map(of_part).collect()
        };
        let formula = match condition {
            Condition::All(parts) => Formula::All(of_all(parts)),
            Condition::Any(parts) => Formula::Any(of_all(parts)),
            Condition::Not(inner) => Formula::Not(self.formula(inner, scope, formulas)),
            Condition::AtLeast(key, count) => Formula::AtLeast(counter_of(self.key(key)), *count),
            Condition::Used(thing) => {
                let event = Event::Used(scope.clone(), thing.clone());
                Formula::Variable(self.variable(event, formulas))
            }
            Condition::Flag(name) => {
                let flag = self.flag(name);
                let has_changed = Formula::Variable(self.flags[flag]);
                if self.starts_true(flag) {
                    Formula::Not(formulas.add(has_changed))
                } else {
                    has_changed
                }
            }
        };
        formulas.add(formula)
    }

    pub(super) fn writes(&self, changes: &FlagChanges) -> Writes {
        let mut writes = Writes::default();
        for (names, value) in [(&changes.sets, true), (&changes.clears, false)] {
            for flag in names.iter().map(|name| self.flag(name)) {
                writes.push(self.flags[flag], Write::To(value != self.starts_true(flag)));
            }
        }
        for name in &changes.toggles {
            writes.push(self.flags[self.flag(name)], Write::Flip);
        }
        writes
    }

    /// A flag's value in a state. The search does not track a flag that no condition reads, so such a
    /// flag has its starting value in every state.
    pub(crate) fn value(&self, flag: FlagId, state: &State) -> bool {
        state.get(self.flags[flag]) != self.starts_true(flag)
    }

    pub(crate) fn has_happened(&self, event: &Event, state: &State) -> bool {
        let variable = self.events.get(event);
        variable.is_some_and(|variable| state.get(*variable))
    }

    /// How many of a key an event gives. The number is negative if the event takes keys away.
    pub(crate) fn gain(&self, event: &Event, key: KeyId) -> i64 {
        let gains = self.events.get(event).and_then(|id| self.gains.get(id));
        let own = gains.into_iter().flatten().filter(|(own, _)| *own == key);
        own.map(|(_, gain)| gain).sum()
    }

    pub(crate) fn count(key: KeyId, formulas: &Formulas, state: &State) -> i64 {
        let counter = &formulas.counters[counter_of(key)];
        let terms = counter.terms.iter();
        let true_terms = terms.filter(|(variable, _)| state.get(*variable));
        counter.initial + true_terms.map(|(_, gain)| gain).sum::<i64>()
    }
}
