//! `unused-map`: an interior that nothing leads to. Such an interior is checked on its own, starting
//! from its spot `arrival`, where a door would put the walker.

use runtime::MapKind;
use source::{Code, Diagnostics};
use world::{MapId, Spot};

use super::blocked::{WayOut, find_obstacles};
use super::mended::Mended;
use super::strictness::{Strictness, keep_as_warnings};
use crate::names::Names;
use crate::proof::{Reach, WorldGraph};
use crate::survey::{MapRegion, MapWarp, StepEnd, Survey};

/// Warns of each unused interior and checks that its warps can be reached. The regions and warps that
/// are reached in it are added to `mended`, which records what walkers would reach if all errors were
/// mended.
pub(crate) fn check_unused_interiors(
    world: &WorldGraph,
    names: &Names,
    mended: &mut Mended,
    diagnostics: &mut Diagnostics,
) {
    for (id, map) in world.survey.maps.iter_enumerated() {
        if map.kind != MapKind::Interior || world.links.is_used[id] || mended.reach.is_entered[id] {
            continue;
        }
        let mut found = Diagnostics::default();
        if !names.rules.layouts.contains(&map.name) {
            let message = format!("no door leads to the interior `{}`", map.name);
            found
                .warning(Code::UnusedMap, map.source.top(), message)
                .on(&map.name, []);
        }
        check_from_arrival(world.survey, id, mended, &mut found);
        match Strictness::of(map) {
            Strictness::Strict => diagnostics.append(found),
            Strictness::Scripted => keep_as_warnings(names, found, diagnostics),
        }
    }
}

fn check_from_arrival(
    survey: &Survey,
    id: MapId,
    mended: &mut Mended,
    diagnostics: &mut Diagnostics,
) {
    let map = survey.maps[id];
    let arrival = map.spots.get(Spot::ARRIVAL).and_then(|spot| spot.cell);
    let Some(region) = arrival.and_then(|cell| survey.regions[id].ground_region(cell)) else {
        return;
    };
    walk_within_map(survey, MapRegion { map: id, region }, &mut mended.reach);
    if map.source.unknowns.ground {
        mended.is_broken[id] = true;
        return;
    }

    let mut ways_out = Vec::new();
    for warp in mended.reach.missed_warps(survey, id) {
        mended.is_broken[id] = true;
        if !survey.is_misplaced(warp) && survey.warp(warp).first_cell().is_some() {
            ways_out.push(WayOut::Warp(warp));
        }
    }
    for blocked in find_obstacles(survey, &mended.reach, id, ways_out) {
        blocked.report(survey, diagnostics);
    }
}

/// Adds the regions and warps that can be walked to from `first`, and follows no warp.
fn walk_within_map(survey: &Survey, first: MapRegion, reach: &mut Reach) {
    let map = first.map;
    let mut pending = vec![first];
    while let Some(region) = pending.pop() {
        if reach.has_region(region) {
            continue;
        }
        reach.add_region(region);
        for exit in survey.exits(region) {
            match exit.end {
                StepEnd::Warp(warp) => reach.add_warp(MapWarp { map, warp }),
                StepEnd::Region(region) => pending.push(MapRegion { map, region }),
            }
        }
    }
}
