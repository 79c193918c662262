//! Runs, in order, the passes that report why the proof did not reach some maps, warps and edges.
//!
//! A *hidden link* is a warp, an edge or a start whose destination map is unknown because of an error.
//! A *doorstep* is the outdoor region to which `leave` leads from a start indoors.

use source::Diagnostics;

use super::explainer::Explainer;
use super::flood::Assumption;
use super::hidden_links::HiddenLinks;
use super::leaves::{report_locked_in, ways_out_of_starts};
use super::locks::report_locks;
use super::mended::Mended;
use super::strictness::Strictness;
use super::unreached_maps::{report_cut_off_maps, report_isolated_towns};
use crate::proof::{Proof, WorldGraph};
use crate::rules::Rules;
use crate::survey::MapRegion;

/// Reports what the proof missed on maps without scripts. With [`Strictness::Scripted`] it also covers the
/// maps on which a script may move the walker.
pub(crate) fn explain(
    world: &WorldGraph,
    proof: &Proof,
    rules: &Rules,
    strictness: Strictness,
    diagnostics: &mut Diagnostics,
) -> Mended {
    let ways_out = ways_out_of_starts(world);
    let doorsteps: Vec<MapRegion> = ways_out.iter().map(|way_out| way_out.doorstep).collect();
    let mut explainer = Explainer::new(
        world.survey,
        world.links,
        strictness,
        &doorsteps,
        diagnostics,
    );

    let hidden = HiddenLinks::find(world.survey, world.links, rules);
    if hidden.is_empty() {
        report_isolated_towns(&mut explainer);
        explainer.report_blocked_ways_out();
        report_cut_off_maps(&mut explainer);
        // In a world with a story, a lock may stay shut for many reasons, so locks are explained later,
        // together with the story's other barriers.
        if !world.survey.has_story {
            report_locks(&mut explainer, proof, &doorsteps);
            report_locked_in(&mut explainer, proof, &ways_out);
        }
    } else {
        // A hidden link might lead to any map and any key. So the only certain errors are the ways out
        // that are physically blocked.
        allow_for_hidden_links(&mut explainer, &hidden);
        explainer.report_blocked_ways_out();
    }
    Mended {
        reach: explainer.flood.reach,
        is_broken: explainer.flood.is_broken,
        has_hidden_links: !hidden.is_empty(),
    }
}

/// Assumes that walkers reach every region in which a hidden link might land.
fn allow_for_hidden_links(explainer: &mut Explainer, hidden: &HiddenLinks) {
    let survey = explainer.survey;
    for &map in &hidden.maps {
        explainer.flood.is_broken[map] = true;
    }
    for (id, map) in survey.maps.iter_enumerated() {
        for region in hidden.possible_landings(survey, id) {
            explainer.assume(Assumption::Region(region));
        }
        if map.source.unknowns.ground {
            explainer.assume(Assumption::WholeMap(id));
        }
    }
}
