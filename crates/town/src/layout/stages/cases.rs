//! The values of the areas' conditions that give one class of cells different grounds.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use runtime::{Condition, When};
use rustc_hash::FxHashMap;
use source::limit;
use world::{Meetings, Presence, can_all_hold};

use super::stacks::Coat;

/// A switch, and whether it holds.
pub(super) type Setting = (usize, bool);

/// The questions that tell which case holds.
#[derive(Clone, PartialEq)]
pub(super) enum Decision {
    /// An index into the cases.
    Case(usize),
    Fork {
        switch: usize,
        on: Box<Decision>,
        off: Box<Decision>,
    },
}

/// For any values of the story, exactly one of the cases holds.
pub(super) struct Cases {
    /// The settings of each. They leave out the switches whose areas are hidden in it.
    pub settings: Vec<Vec<Setting>>,
    pub decision: Decision,
}

/// The different `when`s of a town's areas, and what is known of how they bear on each other.
pub(super) struct Switches {
    meetings: Meetings,
    /// For each switch, that it is off and that it is on.
    presences: Vec<[Presence; 2]>,
    /// Many classes ask the same.
    possible: FxHashMap<Vec<Setting>, bool>,
}

impl Switches {
    pub(super) fn new(conditions: &IndexSet<Arc<Condition>>) -> Self {
        let mut meetings = Meetings::default();
        let mut presences = Vec::new();
        for on in conditions {
            let off = Arc::new(on.negated());
            presences.push([off, on.clone()].map(|when| meetings.presence(&Some(when))));
        }
        Self {
            meetings,
            presences,
            possible: FxHashMap::default(),
        }
    }

    /// The cases of the cells that depend on `stacks`. `None` if they are more than the stages may be.
    pub(super) fn cases(&mut self, stacks: &[&[Coat]]) -> Option<Cases> {
        let mut settings = Vec::new();
        let decision = self.decide(stacks, &mut Vec::new(), &mut settings)?;
        Some(Cases { settings, decision })
    }

    /// Lists the cases that start with `chosen`, which some values of the story give.
    fn decide(
        &mut self,
        stacks: &[&[Coat]],
        chosen: &mut Vec<Setting>,
        cases: &mut Vec<Vec<Setting>>,
    ) -> Option<Decision> {
        let Some(switch) = stacks.iter().find_map(|coats| next_switch(coats, chosen)) else {
            // One case may have no area present, and that needs no stage.
            if cases.len() > limit::GROUND_STAGES {
                return None;
            }
            cases.push(chosen.clone());
            return Some(Decision::Case(cases.len() - 1));
        };
        let mut branches = Vec::new();
        for is_on in [true, false] {
            chosen.push((switch, is_on));
            let is_only_way = !is_on && branches.is_empty();
            if is_only_way || self.is_possible(chosen) {
                branches.push(self.decide(stacks, chosen, cases)?);
            }
            chosen.pop();
        }
        let last = branches.pop()?;
        Some(match branches.pop() {
            Some(on) => Decision::fork(switch, on, last),
            None => last,
        })
    }

    fn is_possible(&mut self, settings: &[Setting]) -> bool {
        if let Some(known) = self.possible.get(settings) {
            return *known;
        }
        let conditions: Vec<&Condition> = settings
            .iter()
            .filter_map(|setting| self.when(*setting).as_deref())
            .collect();
        let is_possible = can_all_hold(&conditions);
        self.possible.insert(settings.to_vec(), is_possible);
        is_possible
    }

    fn presence(&self, (switch, is_on): Setting) -> Presence {
        self.presences[switch][usize::from(is_on)]
    }

    fn when(&self, setting: Setting) -> &When {
        self.meetings.when(self.presence(setting))
    }

    /// A decision, with the condition of each switch in place of its index.
    pub(super) fn tree(&self, decision: &Decision) -> world::Cases<usize> {
        match decision {
            Decision::Case(case) => world::Cases::One(*case),
            Decision::Fork { switch, on, off } => match self.when((*switch, true)) {
                Some(condition) => world::Cases::Split {
                    condition: condition.clone(),
                    if_false: Box::new(self.tree(off)),
                    if_true: Box::new(self.tree(on)),
                },
                None => self.tree(on),
            },
        }
    }

    /// The condition under which a decision comes to each of its cases, by the index of that.
    pub(super) fn conditions(&mut self, decision: &Decision) -> FxHashMap<usize, Arc<Condition>> {
        let mut ways: IndexMap<usize, Vec<Condition>> = IndexMap::new();
        for (case, path) in decision.paths() {
            ways.entry(case).or_default().push(self.all_of(path));
        }
        let mut conditions = FxHashMap::default();
        for (case, mut ways) in ways {
            let any = if ways.len() == 1 {
                ways.remove(0)
            } else {
                Condition::Any(ways)
            };
            conditions.insert(case, Arc::new(any));
        }
        conditions
    }

    /// The condition that all the settings hold, without those that follow from another.
    fn all_of(&mut self, mut settings: Vec<Setting>) -> Condition {
        settings.sort_unstable();
        for index in (0..settings.len()).rev() {
            let (switch, is_on) = settings[index];
            let opposite = self.presence((switch, !is_on));
            let is_implied = settings.iter().any(|other| {
                other.0 != switch && !self.meetings.can_meet(self.presence(*other), opposite)
            });
            if is_implied {
                settings.remove(index);
            }
        }
        let mut parts = Vec::new();
        for setting in settings {
            parts.extend(
                self.when(setting)
                    .iter()
                    .flat_map(|when| when.conjuncts())
                    .cloned(),
            );
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        Condition::All(parts)
    }
}

/// The topmost switch of a stack that can still show and is not chosen yet.
fn next_switch(coats: &[Coat], chosen: &[Setting]) -> Option<usize> {
    let mut covered = 0;
    for coat in coats {
        if coat.grids & !covered == 0 {
            continue;
        }
        match chosen.iter().find(|(switch, _)| *switch == coat.switch) {
            None => return Some(coat.switch),
            Some((_, true)) => covered |= coat.grids,
            Some((_, false)) => {}
        }
    }
    None
}

impl Decision {
    /// A question whose answer makes no difference is not asked.
    fn fork(switch: usize, on: Self, off: Self) -> Self {
        if on == off {
            return on;
        }
        Self::Fork {
            switch,
            on: Box::new(on),
            off: Box::new(off),
        }
    }

    /// The decision in which each case counts as `same_as` that case.
    pub(super) fn merged(&self, same_as: &[usize]) -> Self {
        match self {
            Self::Case(case) => Self::Case(same_as[*case]),
            Self::Fork { switch, on, off } => {
                Self::fork(*switch, on.merged(same_as), off.merged(same_as))
            }
        }
    }

    /// Each way to a case, with the answers along it.
    fn paths(&self) -> Vec<(usize, Vec<Setting>)> {
        match self {
            Self::Case(case) => vec![(*case, Vec::new())],
            Self::Fork { switch, on, off } => {
                let mut paths = Vec::new();
                for (branch, is_on) in [(on, true), (off, false)] {
                    for (case, mut path) in branch.paths() {
                        path.push((*switch, is_on));
                        paths.push((case, path));
                    }
                }
                paths
            }
        }
    }
}
