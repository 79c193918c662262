//! Finding every result that a function can give, when it depends on the state of the story.
//!
//! The function asks [`Assumptions::holds`] about each condition that it needs. When the answer
//! could be either, [`Cases::explore`] runs the function again, once with each answer assumed. The
//! results form a decision tree. Each leaf is a *case*, and its value is that case's *outcome*.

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
        let cell = self.0;
        let most = limit::CELL_CASES;
        write!(
            f,
            "the story changes the picture of {cell} in more than {most} ways"
        )
    }
}

/// What is assumed of the story during one run of the function that [`Cases::explore`] is given.
pub struct Assumptions {
    given: When,
    /// The first condition that was asked about and that can be either true or false under `given`.
    /// Once there is such a condition, the run's outcome is thrown away.
    unsettled: RefCell<When>,
}

impl Assumptions {
    /// Whether a condition holds in the case that is being explored.
    pub fn holds(&self, when: &When) -> bool {
        let Some(condition) = when else {
            return true;
        };
        if self.unsettled.borrow().is_some() {
            return false;
        }
        if self.is_given(condition) {
            return true;
        }
        if self.is_given(&condition.negated()) || !can_both_hold(&self.given, when) {
            return false;
        }
        if can_both_hold(&self.given, &negated(condition)) {
            self.unsettled.replace(when.clone());
            return false;
        }
        true
    }

    /// Whether each conjunct of a condition appears literally in `given`. This test works even for a
    /// condition that is too hard for the solver.
    fn is_given(&self, condition: &Condition) -> bool {
        let given = match &self.given {
            Some(given) => given.conjuncts(),
            None => &[],
        };
        condition
            .conjuncts()
            .iter()
            .all(|part| given.contains(part))
    }
}

/// A decision tree with an outcome at each leaf. Some state of the story leads to every leaf.
///
/// `C` identifies a condition: by default the condition itself, or else an id that the caller assigns.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Cases<T, C = Arc<Condition>> {
    One(T),
    Split {
        condition: C,
        if_false: Box<Self>,
        if_true: Box<Self>,
    },
}

impl<T> Cases<T> {
    /// Runs `work_out` for each combination of answers that its calls to [`Assumptions::holds`] can get
    /// while `given` holds. If there are too many combinations, the error names `cell`.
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

    /// The outcome that holds under the assumptions of another exploration.
    pub fn decide(&self, story: &Assumptions) -> &T {
        match self {
            Self::One(outcome) => outcome,
            Self::Split {
                condition,
                if_false,
                if_true,
            } => {
                if story.holds(&Some(condition.clone())) {
                    if_true.decide(story)
                } else {
                    if_false.decide(story)
                }
            }
        }
    }

    /// The same tree, with each outcome changed.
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

    /// Every outcome. Those of a false branch come before those of the true one.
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

    /// Groups the outcomes by `key`. For each group it gives the condition that leads there, and
    /// the group's first outcome. Exactly one of those conditions holds at a time.
    ///
    /// The first group is that of the first of the [`outcomes`](Self::outcomes).
    pub fn grouped_by<K: Eq + Hash>(&self, key: impl Fn(&T) -> K) -> Vec<(When, &T)> {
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
                Some((when_true, _)) => if_then_else(condition, &when_true, when),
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

/// The condition "if `condition` then `if_true`, else `if_false`".
fn if_then_else(condition: &Arc<Condition>, if_true: &When, if_false: &When) -> When {
    if if_true == if_false {
        return if_true.clone();
    }
    let is_true = Some(condition.clone());
    let is_false = negated(condition);
    match (if_true, if_false) {
        (None, _) => Condition::either(&is_true, if_false),
        (_, None) => Condition::either(&is_false, if_true),
        _ => Condition::either(
            &Condition::both(&is_true, if_true),
            &Condition::both(&is_false, if_false),
        ),
    }
}
