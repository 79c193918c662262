//! Resolving all the links of a world.

use runtime::MapKind;
use source::{Diagnostics, Spanned};
use typed_index_collections::{TiVec, ti_vec};
use world::{KeyId, MapId, Spot, Warp};

use super::landings::Lander;
use super::links::{ByWarp, Links, Target, maps_led_to};
use super::starts::{Starts, resolve_starts};
use super::warps::resolve_warp;
use crate::names::Names;
use crate::survey::Survey;

pub(crate) fn resolve(survey: &Survey, names: &Names, diagnostics: &mut Diagnostics) -> Links {
    let mut locks = ByWarp::new();
    for map in survey.maps {
        locks.push(
            map.warps
                .iter()
                .map(|warp| find_lock(survey, names, warp, diagnostics))
                .collect(),
        );
    }

    let mut lander = Lander::new(survey, names);
    let mut targets = ByWarp::new();
    for (id, map) in survey.maps.iter_enumerated() {
        targets.push(
            map.warps
                .iter()
                .map(|warp| resolve_warp(&mut lander, id, warp, diagnostics))
                .collect(),
        );
    }

    let starts = resolve_starts(&mut lander, &targets, diagnostics);
    let is_used = find_used_maps(survey, &targets, &starts);
    for id in survey.maps.keys() {
        check_arrival(&mut lander, id, is_used[id], diagnostics);
    }
    Links {
        targets,
        locks,
        starts: starts.all,
        blocked_doorsteps: starts.blocked_doorsteps,
        is_used,
    }
}

fn find_lock(
    survey: &Survey,
    names: &Names,
    warp: &Warp,
    diagnostics: &mut Diagnostics,
) -> Option<KeyId> {
    // After an error in reading the project, the key may be one that could not be read.
    if names.rules.is_incomplete {
        return None;
    }
    survey.keys.find(warp.lock.as_ref()?, "key", diagnostics)
}

fn find_used_maps(
    survey: &Survey,
    targets: &ByWarp<Target>,
    starts: &Starts,
) -> TiVec<MapId, bool> {
    let is_town = |id: &MapId| survey.maps[*id].kind == MapKind::Town;
    let mut pending: Vec<MapId> = survey.maps.keys().filter(is_town).collect();
    for start in &starts.all {
        let map = match start {
            Ok(resolved) => Some(resolved.start.landing.map),
            Err(unresolved) => unresolved.likely_map,
        };
        if let Some(map) = map {
            pending.push(map);
        }
    }

    let mut is_used: TiVec<MapId, bool> = ti_vec![false; survey.maps.len()];
    while let Some(map) = pending.pop() {
        if !is_used[map] {
            is_used[map] = true;
            pending.extend(targets[map].iter().flat_map(maps_led_to));
        }
    }
    is_used
}

/// Checks that a walker can land on a map's `arrival` spot, even if no link uses it. This applies to an
/// arrival that the user wrote, and to the arrival of an interior that nothing leads to, since such an
/// interior is checked by walking from its arrival.
fn check_arrival(lander: &mut Lander, id: MapId, is_used: bool, diagnostics: &mut Diagnostics) {
    let map = lander.survey.maps[id];
    if map.policy.spots_are_landings
        && let Some(spot) = map.spots.get(Spot::ARRIVAL)
        && let Some(cell) = spot.cell
        && (spot.is_written || !is_used)
    {
        let cell = Spanned::new(cell, map.source.span(spot.entry));
        // The landing is not needed, only the error that it may report.
        lander.land(id, cell, "the arrival", None, diagnostics).ok();
    }
}
