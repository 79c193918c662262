//! A small solver: whether any state of the story makes some conditions hold.
//!
//! It does not ask whether a walker can bring that state about. It tries values for one variable
//! after another, and backtracks. A *leaf* is a part of a condition that tests one variable.

use std::sync::Arc;

use indexmap::IndexMap;
use runtime::{Condition, When};
use rustc_hash::{FxBuildHasher, FxHashSet};
use source::Name;

/// How many partial assignments the solver tries before it gives up. No condition that a person writes
/// comes near this limit.
const MOST_TRIES: u32 = 100_000;

/// What a leaf tests. A thing may have the same name as a flag or a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable<'a> {
    FlagOrKey(&'a Name),
    Thing(&'a Name),
}

/// A leaf, which holds if its variable is at least `least`. A flag or a thing is 0 or 1.
struct Threshold<'a> {
    variable: Variable<'a>,
    least: u32,
}

/// The values that are worth trying for each variable.
type Candidates<'a> = IndexMap<Variable<'a>, Vec<u32>, FxBuildHasher>;

/// Conditions that share variables, directly or through each other.
struct Group<'a> {
    variables: FxHashSet<Variable<'a>>,
    parts: Vec<&'a Condition>,
}

/// Whether some state makes both conditions hold. If that is too hard to tell, the answer is yes.
pub fn can_both_hold(first: &When, second: &When) -> bool {
    let conditions: Vec<&Condition> = first.iter().chain(second).map(Arc::as_ref).collect();
    can_all_hold(&conditions)
}

/// The parts of `when` in which `test` is false and true, each with that value. A part that never holds is
/// left out, unless `when` itself never does.
pub fn split_by(when: &When, test: &When) -> Vec<(bool, When)> {
    let Some(condition) = test else {
        return vec![(true, when.clone())];
    };
    let opposite = Some(Arc::new(Condition::clone(condition).negated()));
    if !can_both_hold(when, test) {
        return vec![(false, when.clone())];
    }
    if !can_both_hold(when, &opposite) {
        return vec![(true, when.clone())];
    }
    vec![
        (false, Condition::both(when, &opposite)),
        (true, Condition::both(when, test)),
    ]
}

/// Whether some state makes all of the conditions hold. If that is too hard to tell, the answer is yes.
pub fn can_all_hold(conditions: &[&Condition]) -> bool {
    let mut parts = Vec::new();
    for condition in conditions {
        parts.extend(condition.conjuncts());
    }
    independent_groups(parts)
        .iter()
        .all(|group| can_satisfy(&group.parts))
}

/// Splits conditions into groups that have no variable in common. Each can then be solved by itself,
/// and the tries add up where they would have multiplied.
fn independent_groups(parts: Vec<&Condition>) -> Vec<Group<'_>> {
    let mut groups: Vec<Group> = Vec::new();
    for part in parts {
        let mut group = Group {
            variables: thresholds(part).map(|leaf| leaf.variable).collect(),
            parts: vec![part],
        };
        let related: Vec<Group> = groups
            .extract_if(.., |other| !other.variables.is_disjoint(&group.variables))
            .collect();
        for other in related {
            group.variables.extend(other.variables);
            group.parts.extend(other.parts);
        }
        groups.push(group);
    }
    groups
}

fn can_satisfy(parts: &[&Condition]) -> bool {
    let mut candidates = Candidates::default();
    for part in parts {
        for Threshold { variable, least } in thresholds(part) {
            candidates.entry(variable).or_default().push(least);
        }
    }
    // The variables that are tested most often go first, since they settle the most.
    candidates.sort_by(|_, first, _, second| second.len().cmp(&first.len()));
    for values in candidates.values_mut() {
        values.push(0);
        values.sort_unstable();
        values.dedup();
    }
    let mut solver = Solver {
        candidates,
        chosen: Vec::new(),
        tries: 0,
    };
    solver.can_satisfy(parts)
}

/// The condition under which none of `whens` holds. A `when` that is left out always holds.
pub(super) fn none_of<'a>(whens: impl Iterator<Item = &'a When>) -> When {
    let mut absences = Vec::new();
    for when in whens {
        absences.push(when.as_deref().map_or(Condition::NEVER, Condition::negated));
    }
    if absences.len() > 1 {
        return Some(Arc::new(Condition::All(absences)));
    }
    absences.pop().map(Arc::new)
}

/// `None` if the condition is not a leaf.
fn threshold(leaf: &Condition) -> Option<Threshold<'_>> {
    let (variable, least) = match leaf {
        Condition::Flag(flag) => (Variable::FlagOrKey(flag), 1),
        Condition::AtLeast(key, count) => (Variable::FlagOrKey(key), *count),
        Condition::Used(thing) => (Variable::Thing(thing), 1),
        Condition::Not(_) | Condition::All(_) | Condition::Any(_) => return None,
    };
    Some(Threshold { variable, least })
}

fn thresholds(condition: &Condition) -> impl Iterator<Item = Threshold<'_>> {
    condition.leaves().into_iter().filter_map(threshold)
}

struct Solver<'a> {
    candidates: Candidates<'a>,
    /// The values that are chosen so far, for the first variables of `candidates`.
    chosen: Vec<u32>,
    tries: u32,
}

impl Solver<'_> {
    fn can_satisfy(&mut self, parts: &[&Condition]) -> bool {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return true;
        }
        if let Some(holds) = self.evaluate_list(parts.iter().copied(), false) {
            return holds;
        }
        for value in self.candidates[self.chosen.len()].clone() {
            self.chosen.push(value);
            if self.can_satisfy(parts) {
                return true;
            }
            self.chosen.pop();
        }
        false
    }

    /// The value of a condition, or `None` if it depends on a value that is not chosen yet.
    fn evaluate(&self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Not(inner) => self.evaluate(inner).map(|holds| !holds),
            Condition::All(parts) => self.evaluate_list(parts, false),
            Condition::Any(parts) => self.evaluate_list(parts, true),
            leaf => {
                let Threshold { variable, least } = threshold(leaf)?;
                let index = self.candidates.get_index_of(&variable)?;
                let value = self.chosen.get(index)?;
                Some(*value >= least)
            }
        }
    }

    /// Evaluates an `and` or an `or`. One part with the value `decisive` gives that value to the
    /// whole list: it is false for `and`, and true for `or`.
    fn evaluate_list<'c>(
        &self,
        parts: impl IntoIterator<Item = &'c Condition>,
        decisive: bool,
    ) -> Option<bool> {
        let mut value = Some(!decisive);
        for part in parts {
            match self.evaluate(part) {
                Some(holds) if holds == decisive => return Some(decisive),
                Some(_) => {}
                None => value = None,
            }
        }
        value
    }
}
