//! What goes wrong for a walker who starts indoors: a `leave` that leads nowhere, or stays locked.

use source::{Code, Diagnostics};
use world::MapId;

use super::explainer::Explainer;
use super::mended::Mended;
use super::strictness::Strictness;
use crate::proof::{Proof, WorldGraph};
use crate::resolve::StartId;
use crate::survey::MapRegion;
use crate::wording::warp_title;

/// A start indoors from which the walker could reach a `leave`, if locks are ignored.
pub(super) struct WayOutOfStart {
    start: StartId,
    /// The outdoor region to which that `leave` leads.
    pub doorstep: MapRegion,
}

pub(super) fn ways_out_of_starts(world: &WorldGraph) -> Vec<WayOutOfStart> {
    let can_leave = world.can_leave();
    let mut ways_out = Vec::new();
    for (root, &node) in world.graph.roots.iter_enumerated() {
        if can_leave[node]
            && let Some(doorstep) = world.whereabouts(node).visit.origin
        {
            ways_out.push(WayOutOfStart {
                start: world.starts[root],
                doorstep,
            });
        }
    }
    ways_out
}

/// Reports a map that can be fully reached only through the locked `leave` of a start indoors, in the
/// case that other walkers can open that lock but the walker who starts there cannot.
pub(super) fn report_locked_in(
    explainer: &mut Explainer,
    proof: &Proof,
    ways_out: &[WayOutOfStart],
) {
    let survey = explainer.survey;
    if explainer.flood.is_broken.contains(&true) {
        return;
    }
    let Some(shut) = ways_out
        .iter()
        .find(|way_out| !proof.reach.has_region(way_out.doorstep))
    else {
        return;
    };
    let Ok(resolved) = &explainer.links.starts[shut.start] else {
        return;
    };
    let is_missed = |id: &MapId| {
        Strictness::of(survey.maps[*id]) == explainer.strictness
            && explainer.flood.reach.covers(survey, *id)
            && !proof.reach.covers(survey, *id)
    };
    let missed: Vec<MapId> = survey.maps.keys().filter(is_missed).collect();
    let Some(&first) = missed.first() else {
        return;
    };

    let map = survey.maps[first];
    let message = format!(
        "no route reaches all of `{}`: it lies beyond the way out of `{}`, and a walker who starts \
         there never has the key",
        map.name, survey.maps[resolved.start.landing.map].name
    );
    explainer
        .diagnostics
        .error(Code::UnreachableMap, map.source.top(), message)
        .also(resolved.span, "this walker is locked in")
        .help("put the key where this walker can pick it up, or add another way there")
        .on(&map.name, []);
    for id in missed {
        explainer.flood.is_broken[id] = true;
    }
}

/// Reports each `leave` that has no destination, because the walker started indoors and no entrance
/// from a town leads to that interior.
pub(crate) fn report_leaves_to_nowhere(
    world: &WorldGraph,
    proof: &Proof,
    mended: &mut Mended,
    diagnostics: &mut Diagnostics,
) {
    let survey = world.survey;
    let links = world.links;
    // Another error may hide the interior's entrance, or may be in the very warp that was meant as the
    // entrance.
    let is_certain = !mended.has_hidden_links
        && links.has_sound_starts()
        && links.targets.iter().flatten().all(Result::is_ok);
    for leave in &proof.leaves_to_nowhere {
        mended.is_broken[leave.warp.map] = true;
        if is_certain && let Ok(resolved) = &links.starts[leave.start] {
            let map = survey.maps[leave.warp.map];
            let warp = survey.warp(leave.warp);
            let message = format!(
                "{} of `{}` leads nowhere for a walker who starts in `{}`: no door or warp of a town \
                 leads there",
                warp_title(map, warp),
                map.name,
                survey.maps[resolved.start.landing.map].name
            );
            let help = "add a way in from a town, or replace this `leave` with an entry of `warps` \
                        that names a place";
            diagnostics
                .error(Code::UnknownDestination, resolved.span, message)
                .also(map.source.span(warp.entry), "this is a `leave`")
                .help(help)
                .on(&map.name, warp.cells.iter().copied());
        }
    }
}
