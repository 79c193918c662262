//! `never-happens`: a part of the story that no play comes to.

use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostic, Diagnostics, Name, Span};
use world::{KeyOrigin, MapId, ThingId, can_both_hold, condition_text};

use crate::proof::WorldGraph;
use crate::why::{ActorId, Chain, Reasoner, Stranger, Way};

/// Past so many messages a thing's obstacles are not looked for, since each costs a search of its map.
const MOST_EXPLAINED: usize = 50;

pub(super) fn check(reasoner: &Reasoner, diagnostics: &mut Diagnostics) {
    let world = reasoner.prospects.world;
    check_keys(world, diagnostics);
    check_whens(reasoner, diagnostics);
    check_things(reasoner, diagnostics);
}

fn check_keys(world: &WorldGraph, diagnostics: &mut Diagnostics) {
    let things = world.survey.maps.iter().flat_map(|map| &map.story.things);
    let given: FxHashSet<&Name> = things.flat_map(|thing| &thing.rules.gives).collect();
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
    let world = reasoner.prospects.world;
    for (when, has_held) in world
        .watched
        .iter()
        .zip(&reasoner.prospects.coverage.has_held)
    {
        // One that no values at all make true has had its message.
        let condition = Some(when.condition.clone().into());
        if !has_held && can_both_hold(&condition, &None) {
            let message = format!("no play makes `{}` true", condition_text(when.condition));
            let chain = reasoner.why_never(when.condition);
            warn(when.span, message, &chain, diagnostics).on(&world.survey.maps[when.map].name, []);
        }
    }
}

fn check_things(reasoner: &Reasoner, diagnostics: &mut Diagnostics) {
    let world = reasoner.prospects.world;
    let mut used = FxHashSet::<(MapId, ThingId)>::default();
    let mut ways = FxHashMap::<(MapId, ThingId), Way>::default();
    for actor in reasoner.prospects.actors.iter() {
        if let ActorId::Thing(scope, thing) = &actor.id {
            if reasoner.prospects.can_act(actor) {
                used.insert((scope.map, *thing));
            } else if let Some(way) = reasoner.way_to(actor) {
                ways.insert((scope.map, *thing), way);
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
            match ways.get(&(id, thing_id)) {
                Some(&way) => chain = reasoner.why_barred(way),
                None if diagnostics.as_slice().len() < MOST_EXPLAINED => {
                    let obstacles = reasoner.obstacles(&Stranger::thing(id, map, thing));
                    message += &format!(": {obstacles}");
                }
                None => message += ": no walker can come next to it",
            }
            warn(map.source.span(thing.entry), message, &chain, diagnostics)
                .on(&map.name, thing.cells.iter().copied());
        }
    }
}

fn warn<'d>(
    span: Span,
    mut message: String,
    chain: &Chain,
    diagnostics: &'d mut Diagnostics,
) -> &'d mut Diagnostic {
    if let Some(root) = chain.root(", and ") {
        message += &format!(": {root}");
    }
    let diagnostic = diagnostics.warning(Code::NeverHappens, span, message);
    chain.add_to(diagnostic);
    diagnostic
}
