//! `unreachable-map`: maps that nothing leads to, or that only unreachable warps and edges lead to.
//!
//! A map is *scripted* if a script may move the walker on it, and *strict* if not.

use runtime::MapKind;
use source::Code;
use world::{Map, MapId};

use super::blocked::{WayOut, find_obstacles};
use super::explainer::Explainer;
use super::flood::Assumption;
use super::strictness::Strictness;
use crate::resolve::maps_led_to;
use crate::search::ranks;
use crate::survey::MapWarp;
use crate::wording::warp_title;

const SCRIPTED_MAP_HELP: &str =
    "add a warp to it, or list where a script puts the walker under `entries` in forge.toml";
const TOWN_HELP: &str =
    "add a warp or an edge to it, list it under `entries` in forge.toml, or set `draft = true`";

/// Reports the towns that no warp or edge of another map leads to.
pub(super) fn report_isolated_towns(explainer: &mut Explainer) {
    let survey = explainer.survey;
    let links = explainer.links;
    let mut is_led_to = explainer.flood.reach.is_entered.clone();
    for from in survey.maps.keys() {
        if !links.is_used[from] {
            continue;
        }
        let mut neighbours: Vec<MapId> = links.targets[from].iter().flat_map(maps_led_to).collect();
        for &edge in &survey.edges_of[from] {
            neighbours.extend(survey.edges[edge].both_ways().iter().map(|(town, _)| *town));
        }
        for to in neighbours {
            if to != from {
                is_led_to[to] = true;
            }
        }
    }

    for (id, map) in survey.maps.iter_enumerated() {
        if is_led_to[id] || map.kind != MapKind::Town || !explainer.reports_on(id) {
            continue;
        }
        let (noun, help) = match Strictness::of(map) {
            Strictness::Strict => ("town", TOWN_HELP),
            Strictness::Scripted => ("map", SCRIPTED_MAP_HELP),
        };
        report_map(
            explainer,
            map,
            format!("nothing leads to the {noun} `{}`", map.name),
            help,
        );
        explainer.assume(Assumption::WholeMap(id));
    }
}

/// Reports the maps that something leads to, though never from where a walker can be.
pub(super) fn report_cut_off_maps(explainer: &mut Explainer) {
    match explainer.strictness {
        Strictness::Strict => {
            report_maps_behind_scripted_warps(explainer);
            report_cut_off_towns(explainer);
        }
        Strictness::Scripted => report_cut_off_scripted_maps(explainer),
    }
}

fn report_map(explainer: &mut Explainer, map: &Map, message: String, help: &str) {
    explainer
        .diagnostics
        .error(Code::UnreachableMap, map.source.top(), message)
        .help(help)
        .on(&map.name, []);
}

/// The towns of the explainer's strictness that have not been entered.
fn unentered_towns(explainer: &Explainer) -> Vec<MapId> {
    let mut towns = Vec::new();
    for (id, map) in explainer.survey.maps.iter_enumerated() {
        if map.kind == MapKind::Town
            && Strictness::of(map) == explainer.strictness
            && !explainer.flood.reach.is_entered[id]
        {
            towns.push(id);
        }
    }
    towns
}

/// Reports the ways out of the towns that lead only to each other. No walker enters such a town, so
/// none of its ways out is ever taken.
fn report_cut_off_towns(explainer: &mut Explainer) {
    let survey = explainer.survey;
    let towns = unentered_towns(explainer);
    let reach = &explainer.flood.reach;
    for &town in &towns {
        let mut ways_out = Vec::new();
        for warp in reach.missed_warps(survey, town) {
            if !survey.is_misplaced(warp) {
                ways_out.push(WayOut::Warp(warp));
            }
        }
        for edge in reach.missed_edges(survey, town) {
            // An edge is reported once, from the town that declares it.
            if survey.edges[edge].from == town {
                ways_out.push(WayOut::Edge(edge));
            }
        }
        for blocked in find_obstacles(survey, reach, town, ways_out) {
            blocked.report(survey, explainer.diagnostics);
        }
    }
    for town in towns {
        explainer.assume(Assumption::WholeMap(town));
    }
    explainer.report_blocked_ways_out();
}

/// Reports the scripted maps that no walker enters. A script may take the walker to a whole group of
/// linked maps, so one warning covers a map and all the maps that it leads to.
fn report_cut_off_scripted_maps(explainer: &mut Explainer) {
    let survey = explainer.survey;
    let mut arcs = Vec::new();
    for (from, targets) in explainer.links.targets.iter_enumerated() {
        for to in targets.iter().flat_map(maps_led_to) {
            arcs.push((from, to));
        }
    }
    let ranks = ranks(survey.maps.len(), arcs);
    let mut maps = unentered_towns(explainer);
    maps.sort_by_key(|map| ranks[*map]);

    for id in maps {
        if explainer.flood.reach.is_entered[id] {
            continue;
        }
        let map = survey.maps[id];
        let message = format!(
            "no walker ever comes to the map `{}`, nor to those behind it",
            map.name
        );
        report_map(explainer, map, message, SCRIPTED_MAP_HELP);
        explainer.assume(Assumption::WholeMap(id));
        explainer.report_blocked_ways_out();
    }
}

/// Reports the strict maps that lie behind an unreached warp of a scripted map, so that only a script
/// could bring a walker there.
fn report_maps_behind_scripted_warps(explainer: &mut Explainer) {
    let survey = explainer.survey;
    for (from, map) in survey.maps.iter_enumerated() {
        if Strictness::of(map) == Strictness::Scripted && explainer.links.is_used[from] {
            for warp in survey.warps_of(from) {
                report_map_behind(explainer, warp);
            }
        }
    }
}

fn report_map_behind(explainer: &mut Explainer, warp: MapWarp) {
    let survey = explainer.survey;
    let Some(&behind) = maps_led_to(explainer.links.target(warp)).first() else {
        return;
    };
    let map = survey.maps[behind];
    if Strictness::of(map) == Strictness::Scripted || explainer.flood.reach.is_entered[behind] {
        return;
    }
    let scripted = survey.maps[warp.map];
    let message = format!(
        "no walker comes to `{}`: {} of `{}` leads there, but no route reaches that",
        map.name,
        warp_title(scripted, survey.warp(warp)),
        scripted.name
    );
    explainer
        .diagnostics
        .error(Code::UnreachableMap, map.source.top(), message)
        .also(scripted.source.span(survey.warp(warp).entry), "this leads there")
        .help("if a script opens the way, list where it puts the walker under `entries` in forge.toml")
        .on(&map.name, []);
    explainer.assume(Assumption::Warp(warp));
    explainer.report_blocked_ways_out();
}
