//! Finding the plays after which a walker cannot *finish*: meet the goal, or in a world with no goal
//! get home.
//!
//! A state from which no play can finish is *doomed*. A doomed state is *lost* unless the query excuses
//! it. A *fatal* move leads from a state that is not doomed to a lost state.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::doomed::{SetsByDistrict, doomed_states, keep_inescapable};
use super::explore::{AtGoal, RulePath};
use super::graph::MoveId;
use super::plan::{Moment, Plan};
use super::planner::Walk;
use super::routes::{Aim, questions_of};
use super::sets::Result;
use super::solver::{Search, judged_openings};
use super::system::RuleId;

/// What counts as a trap.
#[derive(Default)]
pub(crate) struct TrapQuery {
    /// A walker who can come to any of these places is safe. So is a walker who can meet the goal.
    pub homes: Vec<Aim>,
    /// No trap is reported for a walker who can never leave these nodes.
    pub excused: Vec<Aim>,
    /// A trap is still reported for a walker on excused nodes, if the walker can come to any of these
    /// places.
    pub concerned: Vec<Aim>,
}

/// Plays whose last move leaves the walker unable to finish. A play with no moves means that the walker
/// is trapped from the beginning.
///
/// One flaw can often be run into in many ways. So of the fatal moves that lead into one district,
/// only one of each `kind` is given.
pub(crate) fn find_traps<K: Eq + Hash>(
    search: &Search,
    query: &TrapQuery,
    kind: impl Fn(MoveId) -> K + Sync,
) -> Result<Vec<Plan>> {
    let Search {
        system, algebra, ..
    } = search;
    algebra.space.run(|| {
        let mut unfinished = SetsByDistrict::new();
        for district in search.outline.districts.members.keys() {
            unfinished.push(search.judged.states(district).minus(&system.goal)?);
        }
        remove_near(search, &mut unfinished, &query.homes)?;
        let Some(doomed) = doomed_states(system, algebra, unfinished)? else {
            return Ok(Vec::new());
        };
        let lost = without_excused(search, &doomed, query)?;
        let mut paths = lost_openings(search, &lost)?;
        let mut seen = FxHashSet::default();
        let mut rules: Vec<RuleId> = system.rules.keys().collect();
        rules.sort_by_key(|id| system.rules[*id].transition);
        for id in rules {
            let rule = &system.rules[id];
            let (first_move, _) = search.outline.transitions[rule.transition].moves[0];
            let key = (rule.to, kind(first_move));
            if !seen.contains(&key)
                && let Some(path) = fatal_path(search, &doomed, &lost, id)?
            {
                seen.insert(key);
                paths.push(path);
            }
        }
        let planner = search.planner(system);
        let is_in = |sets: &SetsByDistrict, moment: &Moment| {
            let district = planner.district(moment);
            district.is_some_and(|district| algebra.space.contains(&sets[district], &moment.state))
        };
        let may_pass = |moment: &Moment| {
            !algebra.space.contains(&system.goal, &moment.state) && !is_in(&doomed, moment)
        };
        let mut plans = Vec::new();
        for path in paths {
            let mut plan = planner.follow(path);
            planner.trim(&mut plan, Walk::WithinDistrict, may_pass, |end| {
                is_in(&lost, end)
            });
            plans.push(plan);
        }
        Ok(plans)
    })
}

/// Takes out of `sets` the states in which the walker can get to one of `aims` without leaving the
/// district.
fn remove_near(search: &Search, sets: &mut SetsByDistrict, aims: &[Aim]) -> Result<()> {
    for &id in aims.iter().flat_map(|aim| questions_of(search, *aim)) {
        let near = &search.system.questions[id];
        sets[near.district] = sets[near.district].minus(&near.states)?;
    }
    Ok(())
}

fn without_excused(
    search: &Search,
    doomed: &SetsByDistrict,
    query: &TrapQuery,
) -> Result<SetsByDistrict> {
    let mut elsewhere = doomed.clone();
    remove_near(search, &mut elsewhere, &query.excused)?;
    let mut excused = minus(doomed, &elsewhere)?;
    remove_near(search, &mut excused, &query.concerned)?;
    keep_inescapable(&search.system, &search.algebra, &mut excused)?;
    minus(doomed, &excused)
}

fn minus(sets: &SetsByDistrict, others: &SetsByDistrict) -> Result<SetsByDistrict> {
    let pairs = sets.iter().zip(others);
    pairs.map(|(set, other)| set.minus(other)).collect()
}

fn lost_openings(search: &Search, lost: &SetsByDistrict) -> Result<Vec<RulePath>> {
    let mut paths = Vec::new();
    for opening in judged_openings(search.model.graph, &search.system) {
        let lost = opening.states.and(&lost[opening.district])?;
        if !lost.is_empty() {
            paths.push(RulePath {
                root: opening.root,
                first: search.algebra.space.pick(&lost),
                steps: Vec::new(),
            });
        }
    }
    Ok(paths)
}

/// A play that can still finish until its last step, which is the rule `id` and leads into `lost`.
fn fatal_path(
    search: &Search,
    doomed: &SetsByDistrict,
    lost: &SetsByDistrict,
    id: RuleId,
) -> Result<Option<RulePath>> {
    let Search {
        system, algebra, ..
    } = search;
    let rule = &system.rules[id];
    let can_finish = search.judged.states(rule.from).minus(&doomed[rule.from])?;
    let before_fatal_move = algebra.before(&rule.change, &lost[rule.to])?;
    let before_fatal_move = before_fatal_move.and(&can_finish)?.minus(&system.goal)?;
    if before_fatal_move.is_empty() {
        return Ok(None);
    }
    let mut path =
        search
            .judged
            .path_to(system, algebra, rule.from, &before_fatal_move, AtGoal::Stop)?;
    let last = path.steps.last().map_or(&path.first, |(_, state)| state);
    let after = algebra.after(&rule.change, &system.set_of(&algebra.space, last)?)?;
    let lost = algebra.space.pick(&after.and(&lost[rule.to])?);
    path.steps.push((id, lost));
    Ok(Some(path))
}
