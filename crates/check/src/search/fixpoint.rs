//! A worklist that applies rules, forwards or backwards, until no district's set of states changes.
//!
//! A *rule* is a move that changes the story or takes the walker to another district.

use std::collections::VecDeque;

use typed_index_collections::TiVec;

use super::districts::DistrictId;
use super::sets::Result;
use super::system::{RuleId, System};

/// For each district, the rules to follow once its set of states has changed.
pub(super) struct Schedule {
    /// The rules that begin and end in the district.
    within: TiVec<DistrictId, Vec<RuleId>>,
    /// The rules between this district and another, each with that other district, whose set it may
    /// change.
    across: TiVec<DistrictId, Vec<(RuleId, DistrictId)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

impl Schedule {
    pub(super) fn new(system: &System, direction: Direction) -> Self {
        let mut within = system.by_district(Vec::new());
        let mut across = system.by_district(Vec::new());
        for (id, rule) in system.rules.iter_enumerated() {
            if rule.from == rule.to {
                within[rule.from].push(id);
            } else if direction == Direction::Forwards {
                across[rule.from].push((id, rule.to));
            } else {
                across[rule.to].push((id, rule.from));
            }
        }
        Self { within, across }
    }

    /// Calls `follow`, which says whether it has changed a set, until no rule changes any.
    pub(super) fn run(
        &self,
        changed: impl IntoIterator<Item = DistrictId>,
        mut follow: impl FnMut(RuleId) -> Result<bool>,
    ) -> Result<()> {
        let mut queue: VecDeque<DistrictId> = changed.into_iter().collect();
        let mut is_queued: TiVec<DistrictId, bool> = self.within.iter().map(|_| false).collect();
        for &district in &queue {
            is_queued[district] = true;
        }
        while let Some(district) = queue.pop_front() {
            is_queued[district] = false;
            let mut rules = self.within[district].clone();
            let mut has_changed = true;
            while has_changed {
                has_changed = false;
                for &rule in &rules {
                    has_changed |= follow(rule)?;
                }
                // A rule may enable an earlier rule as well as a later one, so the passes alternate in
                // direction.
                rules.reverse();
            }
            for &(rule, other) in &self.across[district] {
                if follow(rule)? && !is_queued[other] {
                    is_queued[other] = true;
                    queue.push_back(other);
                }
            }
        }
        Ok(())
    }
}
