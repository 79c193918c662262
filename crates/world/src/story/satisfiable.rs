//! Whether any values of the flags and keys make conditions hold, whatever a play can do.

use std::sync::Arc;

use indexmap::IndexMap;
use runtime::{Condition, When};
use rustc_hash::{FxBuildHasher, FxHashSet};
use source::Name;

/// How many partial sets of values are tried. No condition that a person writes comes near it.
const MOST_TRIES: u32 = 100_000;

/// A flag, a key or a thing. The last may have the name of one of the others.
type Subject<'a> = (&'a Name, bool);

/// For each subject, the values at which some leaf changes.
type Thresholds<'a> = IndexMap<Subject<'a>, Vec<u32>, FxBuildHasher>;

/// Whether two entries can be present together. If that is too hard to tell, they are taken to be.
pub fn can_both_hold(first: &When, second: &When) -> bool {
    let conditions: Vec<&Condition> = first.iter().chain(second).map(Arc::as_ref).collect();
    can_all_hold(&conditions)
}

/// Whether some values make all of the conditions hold. If that is too hard to tell, they do.
pub fn can_all_hold(conditions: &[&Condition]) -> bool {
    let parts = conditions
        .iter()
        .flat_map(|condition| condition.conjuncts());
    independent_groups(parts.collect())
        .iter()
        .all(|group| can_satisfy(group))
}

/// Splits conditions into groups that have no subject in common. Each can then be solved by itself,
/// and the tries add up where they would have multiplied.
fn independent_groups(parts: Vec<&Condition>) -> Vec<Vec<&Condition>> {
    let mut groups: Vec<(FxHashSet<Subject>, Vec<&Condition>)> = Vec::new();
    for part in parts {
        let leaves = part.leaves().into_iter().filter_map(threshold);
        let mut subjects: FxHashSet<Subject> = leaves.map(|(subject, _)| subject).collect();
        let mut members = vec![part];
        let related: Vec<_> = groups
            .extract_if(.., |(others, _)| !others.is_disjoint(&subjects))
            .collect();
        for (others, parts) in related {
            subjects.extend(others);
            members.extend(parts);
        }
        groups.push((subjects, members));
    }
    groups.into_iter().map(|(_, members)| members).collect()
}

fn can_satisfy(parts: &[&Condition]) -> bool {
    let mut thresholds = Thresholds::default();
    for part in parts {
        list_thresholds(part, &mut thresholds);
    }
    // Those that are asked about most settle most.
    thresholds.sort_by(|_, first, _, second| second.len().cmp(&first.len()));
    for values in thresholds.values_mut() {
        values.push(0);
        values.sort_unstable();
        values.dedup();
    }
    let mut solver = Solver {
        candidates: thresholds,
        chosen: Vec::new(),
        tries: 0,
    };
    solver.can_satisfy(parts)
}

/// The condition under which none of some entries is present.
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

/// What a leaf asks about, and the least value that makes it hold. A flag is 0 or 1.
fn threshold(leaf: &Condition) -> Option<(Subject<'_>, u32)> {
    match leaf {
        Condition::Flag(flag) => Some(((flag, false), 1)),
        Condition::AtLeast(key, count) => Some(((key, false), *count)),
        Condition::Used(thing) => Some(((thing, true), 1)),
        Condition::Not(_) | Condition::All(_) | Condition::Any(_) => None,
    }
}

fn list_thresholds<'a>(condition: &'a Condition, all: &mut Thresholds<'a>) {
    for (subject, least) in condition.leaves().into_iter().filter_map(threshold) {
        all.entry(subject).or_default().push(least);
    }
}

struct Solver<'a> {
    candidates: Thresholds<'a>,
    /// The values of the first few subjects.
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

    /// `None` if it depends on a value that is not chosen yet.
    fn evaluate(&self, condition: &Condition) -> Option<bool> {
        match condition {
            Condition::Not(inner) => self.evaluate(inner).map(|holds| !holds),
            Condition::All(parts) => self.evaluate_list(parts, false),
            Condition::Any(parts) => self.evaluate_list(parts, true),
            leaf => {
                let (subject, least) = threshold(leaf)?;
                let value = self.chosen.get(self.candidates.get_index_of(&subject)?)?;
                Some(*value >= least)
            }
        }
    }

    /// One part that has the value `decisive` gives that to the whole list.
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
