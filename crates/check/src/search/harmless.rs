//! Taking out the rules that can do no harm, such as opening most chests and finishing most side
//! quests. A *rule* is a move that changes the story or takes the walker to another district.
//!
//! A rule is harmless if it stays in its district, can never stop being possible, and only sets
//! lasting variables that close no way and that no other district reads. A walker loses nothing by
//! following it as early as they can, or as late. So each of its variables can be replaced by the
//! condition under which it could be set, and every answer stays the same.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::{TiVec, ti_vec};

use super::districts::DistrictId;
use super::formula::VariableId;
use super::sets::{Result, Space, StateSet};
use super::system::{Rule, RuleId, System};

/// For each variable that is taken out, the condition that replaces it.
type Replacements = TiVec<VariableId, Option<StateSet>>;

/// For each variable, the rules that write it.
type Writers = TiVec<VariableId, Vec<RuleId>>;

/// Takes every harmless rule out of `system`. It works in rounds, since taking some rules out may show
/// others to be harmless, such as spending a key on the door of a room that gives the key back.
pub(super) fn take_out_harmless(system: &mut System, space: &Space) -> Result<()> {
    loop {
        let mut writers: Writers = ti_vec![Vec::new(); space.variable_count()];
        for (id, rule) in system.rules.iter_enumerated() {
            for variable in rule.change.writes.variables() {
                writers[variable].push(id);
            }
        }
        allow_repeats(system, space, &writers)?;
        let is_harmless = find_harmless(system, space, &writers)?;
        if !is_harmless.contains(&true) {
            return Ok(());
        }
        let mut harmless = Vec::new();
        for (rule, is_harmless) in std::mem::take(&mut system.rules)
            .into_iter()
            .zip(is_harmless)
        {
            if is_harmless {
                system.harmless.push(rule.transition);
                harmless.push(rule);
            } else {
                system.rules.push(rule);
            }
        }
        replace(system, space, &find_replacements(harmless, space)?)?;
    }
}

/// Whether a rule does nothing but set lasting variables.
fn only_sets(system: &System, rule: &Rule) -> bool {
    let mut variables = rule.change.writes.variables();
    rule.from == rule.to
        && rule.change.after_game.is_none()
        && variables.all(|variable| system.is_lasting[variable])
}

/// Drops "not done yet" from the guard of each rule that would change nothing a second time.
fn allow_repeats(system: &mut System, space: &Space, writers: &Writers) -> Result<()> {
    let set_at_start = variables_set_at_start(system, space);
    for id in system.rules.keys() {
        if !only_sets(system, &system.rules[id]) {
            continue;
        }
        let change = &mut system.rules[id].change;
        for variable in change.writes.variables() {
            if writers[variable].len() == 1 && !set_at_start.contains(&variable) {
                change.guard = change.guard.assuming(&space.with(variable, false)?)?;
            }
        }
    }
    Ok(())
}

/// The variables that may be true in a new game.
fn variables_set_at_start(system: &System, space: &Space) -> FxHashSet<VariableId> {
    let mut variables = FxHashSet::default();
    let mut seen = FxHashSet::default();
    for opening in &system.openings {
        for branch in space.branches(&opening.states, &mut seen) {
            if !branch.if_true.is_empty() {
                variables.insert(branch.variable);
            }
        }
    }
    variables
}

fn find_harmless(system: &System, space: &Space, writers: &Writers) -> Result<TiVec<RuleId, bool>> {
    let mut known = FxHashMap::default();
    let mut is_harmless: TiVec<RuleId, bool> = TiVec::new();
    for rule in &system.rules {
        is_harmless
            .push(only_sets(system, rule) && lasts(system, space, &rule.change.guard, &mut known)?);
    }
    let mut needed = needed_variables(system, space, writers)?;
    for (id, rule) in system.rules.iter_enumerated() {
        if !is_harmless[id] {
            needed.extend(rule.change.writes.variables());
        }
    }
    // If a variable must stay, so must every rule that writes it, and then so must every variable that
    // those rules write.
    while let Some(variable) = needed.pop() {
        for &id in &writers[variable] {
            if is_harmless[id] {
                is_harmless[id] = false;
                needed.extend(system.rules[id].change.writes.variables());
            }
        }
    }
    Ok(is_harmless)
}

/// Whether a play whose state is in `set` can never come to a state outside `set`. `known` memoizes the
/// results.
fn lasts(
    system: &System,
    space: &Space,
    set: &StateSet,
    known: &mut FxHashMap<StateSet, bool>,
) -> Result<bool> {
    if let Some(&answer) = known.get(set) {
        return Ok(answer);
    }
    let Some(branch) = space.branch(set) else {
        return Ok(true);
    };
    let answer = system.is_lasting[branch.variable]
        && branch.if_false.minus(&branch.if_true)?.is_empty()
        && lasts(system, space, &branch.if_false, known)?
        && lasts(system, space, &branch.if_true, known)?;
    known.insert(set.clone(), answer);
    Ok(answer)
}

/// The variables that cannot be replaced, even if the rules that write them look harmless.
fn needed_variables(system: &System, space: &Space, writers: &Writers) -> Result<Vec<VariableId>> {
    let mut needed = Vec::new();
    let set_at_start = variables_set_at_start(system, space);
    let mut written_in: TiVec<VariableId, Option<DistrictId>> = TiVec::new();
    for (variable, rules) in writers.iter_enumerated() {
        let district = rules.first().map(|id| system.rules[*id].from);
        if set_at_start.contains(&variable)
            || rules
                .iter()
                .any(|id| Some(system.rules[*id].from) != district)
        {
            needed.push(variable);
        }
        written_in.push(district);
    }
    // The goal's variables must stay. A replacement holds as soon as its variable could be set, so in
    // the goal it would end plays early, and hide the traps that await a player who puts the goal off.
    for branch in space.branches(&system.goal, &mut FxHashSet::default()) {
        needed.push(branch.variable);
    }
    for (district, sets) in sets_read_in(system).into_iter_enumerated() {
        let mut seen = FxHashSet::default();
        for set in sets {
            space.check_limit()?;
            for branch in space.branches(set, &mut seen) {
                if written_in[branch.variable] != Some(district)
                    || !branch.if_false.minus(&branch.if_true)?.is_empty()
                {
                    needed.push(branch.variable);
                }
            }
        }
    }
    Ok(needed)
}

fn sets_read_in(system: &System) -> TiVec<DistrictId, Vec<&StateSet>> {
    let mut sets = system.by_district(Vec::new());
    for rule in &system.rules {
        sets[rule.from].push(&rule.change.guard);
        if let Some(allowed) = &rule.change.after_game {
            sets[rule.from].push(allowed);
        }
    }
    for question in &system.questions {
        sets[question.district].push(&question.states);
    }
    sets
}

/// For each variable that the harmless `rules` write, the states in which those rules could set it.
fn find_replacements(mut rules: Vec<Rule>, space: &Space) -> Result<Replacements> {
    let mut replacements: Replacements = ti_vec![None; space.variable_count()];
    for variable in rules.iter().flat_map(|rule| rule.change.writes.variables()) {
        replacements[variable] = Some(StateSet::Empty);
    }
    loop {
        // The results in `known` go stale as the replacements grow. That is safe, since the last pass
        // changes no replacement.
        let mut known = FxHashMap::default();
        let mut has_grown = false;
        for rule in &rules {
            space.check_limit()?;
            let possible = substitute(space, &rule.change.guard, &replacements, &mut known)?;
            for variable in rule.change.writes.variables() {
                if let Some(replacement) = &mut replacements[variable] {
                    let grown = replacement.or(&possible)?;
                    has_grown |= grown != *replacement;
                    *replacement = grown;
                }
            }
        }
        if !has_grown {
            return Ok(replacements);
        }
        // A rule may enable an earlier rule as well as a later one, so the passes alternate in
        // direction.
        rules.reverse();
    }
}

fn replace(system: &mut System, space: &Space, replacements: &Replacements) -> Result<()> {
    let mut known = FxHashMap::default();
    for rule in &mut system.rules {
        let change = &mut rule.change;
        change.guard = substitute(space, &change.guard, replacements, &mut known)?;
        if let Some(allowed) = &mut change.after_game {
            *allowed = substitute(space, allowed, replacements, &mut known)?;
        }
    }
    system.rules.retain(|rule| !rule.change.guard.is_empty());
    for question in &mut system.questions {
        question.states = substitute(space, &question.states, replacements, &mut known)?;
    }
    let mut gone = Vec::new();
    for variable in std::mem::take(&mut system.variables) {
        if replacements[variable].is_some() {
            gone.push((variable, true));
        } else {
            system.variables.push(variable);
        }
    }
    let gone = space.with_all(gone)?;
    for opening in &mut system.openings {
        opening.states = opening.states.forget(&gone)?;
    }
    Ok(())
}

/// `set`, with each variable that has a replacement exchanged for that replacement. `known` memoizes
/// the results.
fn substitute(
    space: &Space,
    set: &StateSet,
    replacements: &Replacements,
    known: &mut FxHashMap<StateSet, StateSet>,
) -> Result<StateSet> {
    if let Some(answer) = known.get(set) {
        return Ok(answer.clone());
    }
    let Some(branch) = space.branch(set) else {
        return Ok(set.clone());
    };
    space.check_limit()?;
    let test = match &replacements[branch.variable] {
        Some(replacement) => replacement.clone(),
        None => space.with(branch.variable, true)?,
    };
    let mut substitute = |part| substitute(space, part, replacements, known);
    let answer = match test {
        StateSet::Empty => substitute(&branch.if_false)?,
        StateSet::All => substitute(&branch.if_true)?,
        _ => test.choose(
            &substitute(&branch.if_true)?,
            &substitute(&branch.if_false)?,
        )?,
    };
    known.insert(set.clone(), answer.clone());
    Ok(answer)
}
