//! The lint `never-happens`: a part of the story that no play comes to.

use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostic, Diagnostics, Name, Span};
use world::{KeyOrigin, MapId, ThingId, can_both_hold, condition_text};

use crate::proof::WorldGraph;
use crate::why::{ActorId, BarredPath, Chain, CutOffActor, Reasoner};

/// Once there are this many diagnostics, a warning no longer names the obstacles round a thing, since
/// finding them costs a search of the thing's map.
const MOST_EXPLAINED: usize = 50;

pub(super) fn check(reasoner: &Reasoner, diagnostics: &mut Diagnostics) {
    let world = reasoner.possibilities.world;
    check_keys(world, diagnostics);
    check_whens(reasoner, diagnostics);
    check_things(reasoner, diagnostics);
}

fn check_keys(world: &WorldGraph, diagnostics: &mut Diagnostics) {
    let mut given = FxHashSet::<&Name>::default();
    for map in world.survey.maps {
        for thing in &map.story.things {
            given.extend(&thing.rules.gives);
        }
    }
    for (name, key) in world.survey.story.keys.iter() {
        if matches!(key.origin, KeyOrigin::Given) && !given.contains(name) {
            let message = format!("nothing gives the key `{name}`");
            diagnostics
                .warning(Code::NeverHappens, key.span, message)
                .help("list it under a thing's `gives`, or say with `at` where it lies");
        }
    }
}

fn check_whens(reasoner: &Reasoner, diagnostics: &mut Diagnostics) {
    let world = reasoner.possibilities.world;
    let has_held = &reasoner.possibilities.coverage.has_held;
    for (when, has_held) in world.watched.iter().zip(has_held) {
        // A condition that contradicts itself has already had its message.
        let condition = Some(when.condition.clone().into());
        if !has_held && can_both_hold(&condition, &None) {
            let message = format!("no play makes `{}` true", condition_text(when.condition));
            let chain = reasoner.why_never(when.condition);
            warn(when.span, message, &chain, diagnostics).on(&world.survey.maps[when.map].name, []);
        }
    }
}

fn check_things(reasoner: &Reasoner, diagnostics: &mut Diagnostics) {
    let world = reasoner.possibilities.world;
    let mut used = FxHashSet::<(MapId, ThingId)>::default();
    let mut paths = FxHashMap::<(MapId, ThingId), BarredPath>::default();
    for actor in reasoner.possibilities.actors.iter() {
        if let ActorId::Thing(scope, thing) = &actor.id {
            if reasoner.possibilities.can_act(actor) {
                used.insert((scope.map, *thing));
            } else if let Some(path) = reasoner.path_to(actor) {
                paths.insert((scope.map, *thing), path);
            }
        }
    }
    for (id, map) in world.survey.maps.iter_enumerated() {
        for (thing_id, thing) in map.story.things.iter_enumerated() {
            if !world.links.is_used[id] || used.contains(&(id, thing_id)) {
                continue;
            }
            let mut message = format!("no play uses `{}`", thing.id);
            let mut chain = Chain::default();
            match paths.get(&(id, thing_id)) {
                Some(&path) => chain = reasoner.why_barred(path),
                None if diagnostics.as_slice().len() < MOST_EXPLAINED => {
                    let obstacles = reasoner.why_cut_off(&CutOffActor::thing(id, map, thing));
                    message += &format!(": {obstacles}");
                }
                None => message += ": no walker can come next to it",
            }
            warn(map.source.span(thing.entry), message, &chain, diagnostics)
                .on(&map.name, thing.cells.iter().copied());
        }
    }
}

/// Adds a warning whose message ends with the root cause in `chain`, the chain of reasons why something
/// never happens.
fn warn<'d>(
    span: Span,
    mut message: String,
    chain: &Chain,
    diagnostics: &'d mut Diagnostics,
) -> &'d mut Diagnostic {
    if let Some(cause) = chain.root_cause(", and ") {
        message += &format!(": {cause}");
    }
    let diagnostic = diagnostics.warning(Code::NeverHappens, span, message);
    chain.add_to(diagnostic);
    diagnostic
}
