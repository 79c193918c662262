//! Every outcome of some code that asks about the story, and the condition of each.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use indexmap::IndexMap;
use runtime::{Cell, Condition, When};
use source::limit;

use super::satisfiable::can_both_hold;

/// A cell whose picture depends on more of the story than [`limit::CELL_CASES`] allows.
#[derive(Clone, Copy, Debug)]
pub struct TooManyCases(pub Cell);

impl fmt::Display for TooManyCases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, most) = (self.0, limit::CELL_CASES);
        write!(
            f,
            "the story changes the picture of {cell} in more than {most} ways"
        )
    }
}

/// Answers questions about the story for one run of such code.
pub struct Assumptions {
    given: When,
    /// The first question that `given` does not settle. The run's result is then thrown away.
    unsettled: RefCell<When>,
}

impl Assumptions {
    pub fn holds(&self, when: &When) -> bool {
        let Some(condition) = when else {
            return true;
        };
        if self.unsettled.borrow().is_some() {
            return false;
        }
        if self.states(condition) {
            return true;
        }
        if self.states(&condition.negated()) || !can_both_hold(&self.given, when) {
            return false;
        }
        if can_both_hold(&self.given, &negated(condition)) {
            self.unsettled.replace(when.clone());
            return false;
        }
        true
    }

    /// Whether a condition is given word for word. That settles it even if it is too hard to solve.
    fn states(&self, condition: &Condition) -> bool {
        let given = self.given.as_deref().map_or(&[][..], Condition::conjuncts);
        let mut parts = condition.conjuncts().iter();
        parts.all(|part| given.contains(part))
    }
}

/// A decision tree. It has no branch that no values of the story lead to.
#[derive(Debug, Hash)]
pub enum Cases<T> {
    One(T),
    Split {
        condition: Arc<Condition>,
        if_false: Box<Self>,
        if_true: Box<Self>,
    },
}

impl<T> Cases<T> {
    /// Runs `work_out` for each way in which its questions can be answered while `given` holds.
    /// `cell` is what it is about.
    pub fn explore(
        cell: Cell,
        given: &When,
        mut work_out: impl FnMut(&Assumptions) -> T,
    ) -> Result<Self, TooManyCases> {
        let mut splits_left = limit::CELL_CASES - 1;
        Self::explore_within(given.clone(), &mut work_out, &mut splits_left)
            .ok_or(TooManyCases(cell))
    }

    fn explore_within(
        given: When,
        work_out: &mut impl FnMut(&Assumptions) -> T,
        splits_left: &mut usize,
    ) -> Option<Self> {
        let assumptions = Assumptions {
            given,
            unsettled: RefCell::default(),
        };
        let outcome = work_out(&assumptions);
        let Some(condition) = assumptions.unsettled.take() else {
            return Some(Self::One(outcome));
        };
        *splits_left = splits_left.checked_sub(1)?;
        let mut branch = |answer: When| {
            let given = Condition::both(&assumptions.given, &answer);
            Self::explore_within(given, work_out, splits_left).map(Box::new)
        };
        Some(Self::Split {
            if_false: branch(negated(&condition))?,
            if_true: branch(Some(condition.clone()))?,
            condition,
        })
    }

    /// The outcome that some answers lead to.
    pub fn decide(&self, story: &Assumptions) -> &T {
        match self {
            Self::One(outcome) => outcome,
            Self::Split {
                condition,
                if_false,
                if_true,
            } => {
                let holds = story.holds(&Some(condition.clone()));
                if holds { if_true } else { if_false }.decide(story)
            }
        }
    }

    pub fn map<U>(self, change: &mut impl FnMut(T) -> U) -> Cases<U> {
        match self {
            Self::One(outcome) => Cases::One(change(outcome)),
            Self::Split {
                condition,
                if_false,
                if_true,
            } => Cases::Split {
                condition,
                if_false: Box::new(if_false.map(change)),
                if_true: Box::new(if_true.map(change)),
            },
        }
    }

    /// Every outcome. The first is that of the most answers "false".
    pub fn outcomes(&self) -> Vec<&T> {
        let mut outcomes = Vec::new();
        let mut waiting = vec![self];
        while let Some(cases) = waiting.pop() {
            match cases {
                Self::One(outcome) => outcomes.push(outcome),
                Self::Split {
                    if_false, if_true, ..
                } => waiting.extend([&**if_true, &**if_false]),
            }
        }
        outcomes
    }

    /// One outcome for each distinct `key`, with the condition under which an outcome has that key.
    /// They are in the order of [`outcomes`](Self::outcomes), and exactly one holds at a time.
    pub fn by<K: Eq + Hash>(&self, key: impl Fn(&T) -> K) -> Vec<(When, &T)> {
        self.grouped(&key).into_values().collect()
    }

    fn grouped<K: Eq + Hash>(&self, key: &impl Fn(&T) -> K) -> IndexMap<K, (When, &T)> {
        let (condition, if_false, if_true) = match self {
            Self::One(outcome) => return IndexMap::from([(key(outcome), (None, outcome))]),
            Self::Split {
                condition,
                if_false,
                if_true,
            } => (condition, if_false, if_true),
        };
        let is_true = Some(condition.clone());
        let mut groups = if_false.grouped(key);
        let mut true_groups = if_true.grouped(key);
        for (key, (when, _)) in &mut groups {
            *when = match true_groups.swap_remove(key) {
                Some((when_true, _)) => choice(condition, &when_true, when),
                None => Condition::both(&negated(condition), when),
            };
        }
        for (key, (when, outcome)) in true_groups {
            groups.insert(key, (Condition::both(&is_true, &when), outcome));
        }
        groups
    }
}

fn negated(condition: &Condition) -> When {
    Some(Arc::new(condition.negated()))
}

/// What is `if_true` while `condition` holds, and otherwise `if_false`.
fn choice(condition: &Arc<Condition>, if_true: &When, if_false: &When) -> When {
    let is_true = Some(condition.clone());
    let is_false = negated(condition);
    match (if_true, if_false) {
        _ if if_true == if_false => if_true.clone(),
        (None, _) => either(&is_true, if_false),
        (_, None) => either(&is_false, if_true),
        _ => either(
            &Condition::both(&is_true, if_true),
            &Condition::both(&is_false, if_false),
        ),
    }
}

/// The condition that holds when one of the two does.
pub fn either(first: &When, second: &When) -> When {
    if first == second {
        return first.clone();
    }
    let mut parts = Vec::new();
    for condition in [first.as_deref()?, second.as_deref()?] {
        match condition {
            Condition::Any(inner) => parts.extend(inner.iter().cloned()),
            _ => parts.push(condition.clone()),
        }
    }
    Some(Arc::new(Condition::Any(parts)))
}
