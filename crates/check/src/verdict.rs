//! From the proof to errors and warnings.
//!
//! Whether a world passes follows from the proof alone. The explanation only chooses the messages. To
//! avoid follow-on errors it assumes that each error has been mended, and that assumption can suppress
//! a message only in a world that already has an error.

use source::{Code, Diagnostics};
use world::MapId;

use crate::explain::{
    Mended, Strictness, TrapReporter, check_unused_interiors, explain, keep_as_warnings,
    report_barred_ways_out, report_blocked_start, report_leaves_to_nowhere, report_unwinnable,
};
use crate::lints;
use crate::names::Names;
use crate::proof::{Proof, WorldGraph};
use crate::search::Search;
use crate::why::{Actors, Possibilities, Reasoner};

/// Reports every error and warning that follows from the proof. The result can give a route into each
/// trap that was reported.
pub(crate) fn report<'a>(
    world: &'a WorldGraph<'a>,
    search: &'a Search<'a>,
    proof: &'a Proof,
    names: &Names,
    diagnostics: &mut Diagnostics,
) -> TrapReporter<'a> {
    let survey = world.survey;
    let actors;
    let mut reasoner = None;
    if survey.has_story {
        actors = Actors::new(world);
        let possibilities =
            Possibilities::new(world, &actors, &proof.coverage, world.graph.new_game());
        reasoner = Some(Reasoner::new(possibilities));
    }
    let mut mended = report_misses(world, proof, names, reasoner.as_ref(), diagnostics);

    // On a map with scripts, what no play reaches is only a warning. Such maps are explained in a pass
    // of their own, since a warning must not suppress an error on any other map.
    let mut is_broken_or_warned = mended.is_broken.clone();
    if first_missed_map(world, proof, Strictness::Scripted).is_some() {
        let mut found = Diagnostics::default();
        let with_scripts = explain(world, proof, names.rules, Strictness::Scripted, &mut found);
        keep_as_warnings(names, found, diagnostics);
        for (map, is_broken) in with_scripts.is_broken.iter_enumerated() {
            is_broken_or_warned[map] |= is_broken;
        }
    }
    if !mended.has_hidden_links {
        check_unused_interiors(world, names, &mut mended, diagnostics);
    }

    // Traps are looked for only if every start is valid, since the starts are the homes. In a world
    // with a story they are also skipped after an error, since an error on one map may be why a walker
    // is stranded on any other.
    let mut traps = TrapReporter::new(world, search, proof);
    let is_unclear =
        names.rules.is_incomplete || (survey.has_story && diagnostics.has_gate_errors());
    if world.links.has_sound_starts() && !is_unclear && !names.rules.allows(Code::Trap) {
        traps.report(Strictness::Strict, &mended.is_broken, diagnostics);
        if survey.maps.iter().any(|map| map.policy.has_scripts) {
            traps.report(Strictness::Scripted, &is_broken_or_warned, diagnostics);
        }
    }
    lints::run(world, proof, &mended, reasoner.as_ref(), diagnostics);
    traps
}

/// Reports the maps, ways out and goal that no play comes to. A world with a story has a `reasoner`.
fn report_misses(
    world: &WorldGraph,
    proof: &Proof,
    names: &Names,
    reasoner: Option<&Reasoner>,
    diagnostics: &mut Diagnostics,
) -> Mended {
    let mut mended = Mended::unchanged(world.survey, proof);
    let failed_map = first_failed_map(world, proof);
    let had_errors = diagnostics.has_gate_errors();
    if failed_map.is_some() || had_errors {
        mended = explain(world, proof, names.rules, Strictness::Strict, diagnostics);
        report_leaves_to_nowhere(world, proof, &mut mended, diagnostics);
    }
    // An earlier error may hide any part of the story.
    if let Some(reasoner) = reasoner
        && !had_errors
    {
        if failed_map.is_some() {
            report_barred_ways_out(reasoner, proof, &mut mended, diagnostics);
            if !diagnostics.has_gate_errors() {
                report_blocked_start(world, proof, diagnostics);
            }
        }
        if proof.is_unwinnable {
            report_unwinnable(reasoner, proof, diagnostics);
        }
    }
    // A world with something out of reach must fail, even if the explanation has suppressed every
    // message about it.
    if let Some(id) = failed_map
        && !diagnostics.has_gate_errors()
    {
        let map = world.survey.maps[id];
        let message = format!(
            "it is not proved that every way into and out of `{}` can be taken",
            map.name
        );
        diagnostics
            .error(Code::UnreachableMap, map.source.top(), message)
            .on(&map.name, []);
    }
    mended
}

/// The first map that has an error according to the proof, not counting traps: either something on it
/// is out of reach, or a walker who never came in can take its `leave`.
fn first_failed_map(world: &WorldGraph, proof: &Proof) -> Option<MapId> {
    let leads_nowhere = proof.leaves_to_nowhere.first().map(|leave| leave.warp.map);
    first_missed_map(world, proof, Strictness::Strict).or(leads_nowhere)
}

/// The first map of this `strictness` that is in use, and that either is never entered or has a way out that is
/// never taken.
fn first_missed_map(world: &WorldGraph, proof: &Proof, strictness: Strictness) -> Option<MapId> {
    let survey = world.survey;
    survey.maps.keys().find(|&id| {
        Strictness::of(survey.maps[id]) == strictness
            && world.links.is_used[id]
            && !proof.reach.covers(survey, id)
    })
}
