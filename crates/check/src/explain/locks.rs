//! `unreachable-door` and `unreachable-warp`, for a locked warp that no walker reaches while holding
//! its key.
//!
//! A *flood* is a flood fill of the world that picks up keys as it goes. A *detour* is the way to an
//! unreachable cell that passes the fewest obstacles.

use std::collections::{BTreeMap, BTreeSet};

use source::Diagnostics;
use world::{KeyId, MapId};

use super::explainer::Explainer;
use super::flood::Flood;
use super::key_set::KeySet;
use crate::names::KeyPlace;
use crate::proof::{Proof, Reach};
use crate::resolve::Links;
use crate::survey::{MapRegion, MapWarp, Survey};
use crate::why::detours::{Detour, Goal, find_detours};
use crate::why::obstacles::{in_the_way, obstacle_titles, show_obstacles, unreachable_code};
use crate::wording::{excerpt, warp_title};

/// For each key that is reported as missing, the warps that stay shut without it.
type Blame = BTreeMap<KeyId, BTreeSet<MapWarp>>;

/// Reports the locks that would stay shut even if all the errors reported so far were mended.
/// `doorsteps` are the outdoor regions to which `leave` leads from the starts that are indoors.
pub(super) fn report_locks(explainer: &mut Explainer, proof: &Proof, doorsteps: &[MapRegion]) {
    let survey = explainer.survey;
    if survey.keys.is_empty() {
        return;
    }
    let is_held = |key: KeyId| survey.keys[key].landing().is_none();
    let held = KeySet::new(survey.keys.len(), is_held);
    let mut flood = Flood::new(survey, explainer.links, held, doorsteps);
    for &assumption in &explainer.assumptions {
        flood.assume(assumption);
    }
    let mut blame = blame_missing_keys(&mut flood);
    // The flood found every key. A real walker may still lack one, if it lies in another instance, or
    // beyond a step that cannot be undone.
    if blame.is_empty() && !explainer.flood.is_broken.contains(&true) {
        blame = blame_keys_never_brought(explainer.links, proof);
    }

    let detours = detours_to_keys(survey, &explainer.flood.reach, &blame);
    for (&key, warps) in &blame {
        for &warp in warps {
            explainer.flood.is_broken[warp.map] = true;
            report_lock(survey, warp, key, detours.get(&key), explainer.diagnostics);
        }
    }
}

/// Gives the flood, one at a time, the keys of the locks that stopped it, and blames those keys. A key
/// is not blamed if the flood finds it after being given another key.
fn blame_missing_keys(flood: &mut Flood) -> Blame {
    let mut blame = Blame::new();
    let mut next = 0;
    while let Some((&key, exits)) = flood.waiting.get_index(next) {
        next += 1;
        let is_shut = |warp: &MapWarp| !flood.reach.has_warp(*warp);
        let warps: BTreeSet<MapWarp> = exits
            .iter()
            .filter_map(|exit| exit.warp())
            .filter(is_shut)
            .collect();
        flood.newly_found.clear();
        flood.grant(key);
        for found in &flood.newly_found {
            blame.remove(found);
        }
        if !warps.is_empty() {
            blame.insert(key, warps);
        }
    }
    blame
}

/// Blames the keys of the warps that walkers came to, but never with the key.
fn blame_keys_never_brought(links: &Links, proof: &Proof) -> Blame {
    let mut blame = Blame::new();
    for &warp in &proof.refused {
        if let Some(key) = links.lock(warp)
            && !proof.reach.has_warp(warp)
        {
            blame.entry(key).or_default().insert(warp);
        }
    }
    blame
}

/// The detours to the blamed keys whose cells are out of `reach` even with every lock open.
fn detours_to_keys(survey: &Survey, reach: &Reach, blame: &Blame) -> BTreeMap<KeyId, Detour> {
    let mut goals_by_map = BTreeMap::<MapId, (Vec<KeyId>, Vec<Goal>)>::new();
    for &key in blame.keys() {
        if let Some(place) = survey.keys[key].landing()
            && !reach.has_cell(survey, place.map, place.cell)
        {
            let (keys, goals) = goals_by_map.entry(place.map).or_default();
            keys.push(key);
            goals.push(Goal::ground(vec![place.cell]));
        }
    }

    let mut detours = BTreeMap::new();
    for (map, (keys, goals)) in goals_by_map {
        for (key, detour) in keys
            .into_iter()
            .zip(find_detours(survey, reach, map, &goals))
        {
            if let Some(detour) = detour {
                detours.insert(key, detour);
            }
        }
    }
    detours
}

/// Reports one locked warp. `detour` is the way to its key, if obstacles keep walkers from the key.
fn report_lock(
    survey: &Survey,
    locked: MapWarp,
    key: KeyId,
    detour: Option<&Detour>,
    diagnostics: &mut Diagnostics,
) {
    let KeyPlace::Lies(place) = &survey.keys[key] else {
        return;
    };
    if detour.is_some_and(|detour| detour.is_all_misplaced) {
        return;
    }
    let map = survey.maps[locked.map];
    let warp = survey.warp(locked);
    let key_map = survey.maps[place.value.map];
    let key_cell = place.value.cell;

    let mut message = format!(
        "no route reaches {} with its key `{}`",
        warp_title(map, warp),
        survey.keys.name(key)
    );
    if let Some(detour) = detour
        && let Some(obstacles) = in_the_way(&obstacle_titles(key_map, detour))
    {
        let cell = key_map.source.cell_in_file(key_cell);
        message += &format!(
            ": the key lies at {cell} in `{}`, and {obstacles}",
            key_map.name
        );
    }
    let diagnostic = diagnostics
        .error(unreachable_code(warp), map.source.span(warp.entry), message)
        .on(&map.name, warp.cells.iter().copied())
        .also(
            place.span,
            "a walker cannot pick it up here and then come to the lock",
        );
    if detour.is_some() {
        show_obstacles(diagnostic, key_map, detour, Some(key_cell));
    } else {
        diagnostic.note(excerpt(key_map, key_cell, &[key_cell]));
    }
}
