//! The lint `towns-overlap`: towns that would lie on each other if they were put side by side as their
//! edges say.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use runtime::Rect;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Code, Diagnostics};
use world::{MapId, PlacedTown, town_groups};

use crate::survey::{DeclaredEdge, Survey, crossings, edges_by_map};

const HELP: &str = "check the `offset` of each edge on the way round";

pub(super) fn check(survey: &Survey, diagnostics: &mut Diagnostics) {
    let declared: Vec<&DeclaredEdge> = survey
        .edges
        .iter()
        .filter(|edge| places_a_town(survey, edge))
        .collect();
    if declared.is_empty() {
        return;
    }
    let edges = edges_by_map(survey.maps.len(), declared.iter().copied());
    let groups = town_groups(survey.maps, |town| &edges[town]);
    let rects: FxHashMap<MapId, Rect> = groups
        .iter()
        .flatten()
        .map(|town| (town.map, town.rect))
        .collect();

    let mut disputed_towns = FxHashSet::default();
    for edge in declared {
        if let Some(town) = report_disagreement(survey, edge, &rects, diagnostics) {
            disputed_towns.insert(town);
        }
    }
    for group in groups {
        // Where edges disagree about a town's place, an overlap may be a mere consequence, and is not
        // reported.
        if group.iter().all(|town| !disputed_towns.contains(&town.map)) {
            for (town, other) in overlapping_pairs(group) {
                report_overlap(survey, town, other, diagnostics);
            }
        }
    }
}

/// Whether an edge is meant to be crossed, and its two towns touch.
fn places_a_town(survey: &Survey, declared: &DeclaredEdge) -> bool {
    let touches = |edge| crossings(survey.maps, declared.from, edge).next().is_some();
    !declared.may_be_closed && declared.edge.is_ok_and(touches)
}

/// Warns if an edge puts a town a little off from where other edges put it, and gives that town.
///
/// A ring of edges that comes back a whole town's length away is a world that wraps, and is left alone.
fn report_disagreement(
    survey: &Survey,
    declared: &DeclaredEdge,
    rects: &FxHashMap<MapId, Rect>,
    diagnostics: &mut Diagnostics,
) -> Option<MapId> {
    let edge = declared.edge.ok()?;
    let here = survey.maps[declared.from];
    let there = survey.maps[edge.map];
    let placed = rects[&edge.map];
    let wanted = edge.place(rects[&declared.from], there.size());
    if placed == wanted || placed.clipped(wanted).area() == 0 {
        return None;
    }
    let message = format!(
        "this edge of `{}` puts `{}` {} cells from where other edges put it",
        here.name,
        there.name,
        wanted.corner() - placed.corner()
    );
    diagnostics
        .warning(Code::TownsOverlap, declared.span, message)
        .help(HELP)
        .on(&here.name, []);
    Some(edge.map)
}

fn report_overlap(
    survey: &Survey,
    town: PlacedTown,
    other: PlacedTown,
    diagnostics: &mut Diagnostics,
) {
    let map = survey.maps[town.map];
    let shared = town.rect.clipped(other.rect);
    let message = format!(
        "joined by their edges, `{}` and `{}` would share {} by {} cells",
        map.name, survey.maps[other.map].name, shared.w, shared.h
    );
    let span = match survey.edges_of[town.map].first() {
        Some(&edge) => survey.edges[edge].span,
        None => map.source.top(),
    };
    diagnostics
        .warning(Code::TownsOverlap, span, message)
        .help(HELP)
        .on(&map.name, []);
}

/// Pairs of overlapping towns, in which the second town begins no further east than the first. They are
/// found by sweeping a line from west to east.
fn overlapping_pairs(mut towns: Vec<PlacedTown>) -> Vec<(PlacedTown, PlacedTown)> {
    towns.sort_by_key(|town| (town.rect.x, town.map));
    let mut pairs = Vec::new();
    // The towns that the line crosses, by their top row. No two of them overlap.
    let mut on_line = BTreeMap::<i32, PlacedTown>::new();
    // The east side and top row of each town in `on_line`, in a heap that gives the westernmost east
    // side first.
    let mut ends = BinaryHeap::new();
    for town in towns {
        while let Some(&Reverse((right, top))) = ends.peek()
            && right <= town.rect.x
        {
            ends.pop();
            on_line.remove(&top);
        }
        match on_line.range(..town.rect.bottom()).next_back() {
            Some((_, &other)) if other.rect.bottom() > town.rect.y => pairs.push((town, other)),
            _ => {
                on_line.insert(town.rect.y, town);
                ends.push(Reverse((town.rect.right(), town.rect.y)));
            }
        }
    }
    pairs
}
