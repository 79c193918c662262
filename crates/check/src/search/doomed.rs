//! The *doomed* states: states that plays come to, and from which no play can finish. To *finish* is to
//! meet the goal, or in a world with no goal to get home.
//!
//! A *rule* is a move that changes the story or takes the walker to another district.

use typed_index_collections::TiVec;

use super::change::Algebra;
use super::districts::DistrictId;
use super::fixpoint::{Direction, Schedule};
use super::sets::{Result, StateSet};
use super::system::System;

pub(super) type SetsByDistrict = TiVec<DistrictId, StateSet>;

/// The doomed states of each district, or `None` if there are none. `unfinished` holds the states that
/// plays come to, except for those that count as finished.
///
/// Most worlds have no doomed state, and a quicker test shows that first. Each lasting variable turns
/// true at most once. So if from every state a walker can either finish or set a further lasting
/// variable, the walker can always finish in the end.
pub(super) fn doomed_states(
    system: &System,
    algebra: &Algebra,
    unfinished: SetsByDistrict,
) -> Result<Option<SetsByDistrict>> {
    let mut stalled = unfinished.clone();
    for rule in &system.rules {
        algebra.space.check_limit()?;
        if stalled[rule.from].is_empty() {
            continue;
        }
        let mut lasting = Vec::new();
        for variable in rule.change.writes.variables() {
            if system.is_lasting[variable] {
                lasting.push((variable, true));
            }
        }
        let is_done = algebra.space.with_all(lasting)?;
        let makes_progress = algebra
            .before(&rule.change, &StateSet::All)?
            .minus(&is_done)?;
        stalled[rule.from] = stalled[rule.from].minus(&makes_progress)?;
    }
    keep_inescapable(system, algebra, &mut stalled)?;
    if stalled.iter().all(StateSet::is_empty) {
        return Ok(None);
    }
    let mut doomed = unfinished;
    keep_inescapable(system, algebra, &mut doomed)?;
    Ok(Some(doomed))
}

/// Drops the states from which some play leads out of the sets.
pub(super) fn keep_inescapable(
    system: &System,
    algebra: &Algebra,
    sets: &mut SetsByDistrict,
) -> Result<()> {
    let districts: Vec<DistrictId> = sets.keys().rev().collect();
    Schedule::new(system, Direction::Backwards).run(districts, |id| {
        algebra.space.check_limit()?;
        let rule = &system.rules[id];
        let mut change = rule.change.clone();
        change.guard = change.guard.and(&sets[rule.from])?;
        if change.guard.is_empty() {
            return Ok(false);
        }
        let escaping = algebra.before(&change, &sets[rule.to].not()?)?;
        sets[rule.from] = sets[rule.from].minus(&escaping)?;
        Ok(!escaping.is_empty())
    })
}
