//! Warnings about a world that can be walked, but probably not as it was meant.

mod dead_ends;
mod never_happens;
mod out_of_reach;
mod towns_overlap;

use rayon::prelude::*;
use source::Diagnostics;
use world::MapId;

use crate::explain::Mended;
use crate::proof::{Proof, WorldGraph};
use crate::survey::Survey;
use crate::why::Reasoner;

/// Runs every lint. The lints about where a walker can get use `mended`, the world as it would be with
/// its errors fixed, and skip the maps that have errors. So no warning is a mere consequence of an
/// error.
pub(crate) fn run(
    world: &WorldGraph,
    proof: &Proof,
    mended: &Mended,
    reasoner: Option<&Reasoner>,
    diagnostics: &mut Diagnostics,
) {
    let survey = world.survey;
    let by_map: Vec<Diagnostics> = (0..survey.maps.len())
        .into_par_iter()
        .map(|index| check_map(survey, mended, MapId::from(index)))
        .collect();
    for found in by_map {
        diagnostics.append(found);
    }
    if !diagnostics.has_gate_errors() {
        out_of_reach::check_keys(survey, proof, diagnostics);
        if let Some(reasoner) = reasoner {
            never_happens::check(reasoner, diagnostics);
        }
    }
    dead_ends::check_one_way_landings(world, proof, &mended.is_broken, diagnostics);
    towns_overlap::check(survey, diagnostics);
}

fn check_map(survey: &Survey, mended: &Mended, id: MapId) -> Diagnostics {
    let mut found = Diagnostics::default();
    let has_scripts = survey.maps[id].policy.has_scripts;
    if !has_scripts && !mended.is_broken[id] && mended.reach.has_stood_on(id) {
        out_of_reach::check_map(survey, &mended.reach, id, &mut found);
        dead_ends::check_roads(survey, id, &mut found);
    }
    found
}
