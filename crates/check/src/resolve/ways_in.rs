//! Where `leave` leads for a walker who starts indoors, and so never came in.
//!
//! An *entrance* is a warp from a town into an interior, and its *doorstep* is the town cell outside
//! it.

use std::cmp::Reverse;

use runtime::{MapKind, Side};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Name, Spanned};
use world::{Landing, MapId};

use super::entrances::{approaches, entrances};
use super::links::{ByWarp, Target};
use crate::survey::{MapWarp, Survey};

/// An interior, and perhaps one instance of it.
type Room = (MapId, Option<Name>);

/// The doorstep of the first way in from a town, for each interior and for each instance of an
/// interior. Each doorstep has the span of its door or warp.
#[derive(Default)]
pub(super) struct WaysIn {
    by_room: FxHashMap<Room, Spanned<Landing>>,
    by_map: FxHashMap<MapId, Spanned<Landing>>,
}

/// How far indoors a way in is followed.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// Only from a building's door, and onwards only by stairs and lifts.
    OwnHouse,
    /// From any entrance, and onwards through any warp.
    Anywhere,
}

impl WaysIn {
    pub(super) fn new(survey: &Survey, targets: &ByWarp<Target>) -> Self {
        let entrances = entrances(survey, targets);
        let mut ways_in = Self::default();
        // A house's own door is preferred to any way that leads there through other places.
        for depth in [Depth::OwnHouse, Depth::Anywhere] {
            let mut seen = FxHashSet::default();
            for entrance in &entrances {
                if depth == Depth::OwnHouse && !survey.warp(entrance.warp).is_door() {
                    continue;
                }
                let Some(doorstep) = doorstep_of(survey, entrance.warp) else {
                    continue;
                };
                for room in rooms_behind(survey, targets, entrance.inside, depth, &mut seen) {
                    ways_in
                        .by_map
                        .entry(room.0)
                        .or_insert_with(|| doorstep.clone());
                    ways_in
                        .by_room
                        .entry(room)
                        .or_insert_with(|| doorstep.clone());
                }
            }
        }
        ways_in
    }

    /// The doorstep of the way in to a landing's own instance.
    pub(super) fn to_same_instance(&self, landing: &Landing) -> Option<&Spanned<Landing>> {
        self.by_room.get(&(landing.map, landing.instance.clone()))
    }

    /// The doorstep of the way in to any instance of an interior.
    pub(super) fn to_any_instance(&self, interior: MapId) -> Option<&Spanned<Landing>> {
        self.by_map.get(&interior)
    }
}

/// The cell outside an entrance.
fn doorstep_of(survey: &Survey, entrance: MapWarp) -> Option<Spanned<Landing>> {
    let warp = survey.warp(entrance);
    let regions = &survey.regions[entrance.map];
    // Of the regions next to the warp, the largest is the likeliest to be the town's main area.
    let widest = approaches(survey, entrance)
        .into_iter()
        .min_by_key(|approach| Reverse(regions.size(approach.region.region)));
    let cell = match widest {
        Some(approach) => approach.cell,
        // The cell in front of the door is blocked. The caller reports that as a bad landing.
        None if warp.is_door() => warp.cells.first()?.toward(Side::South),
        None => return None,
    };
    let span = survey.maps[entrance.map].source.span(warp.entry);
    Some(Spanned::new(Landing::new(entrance.map, cell), span))
}

/// The rooms that warps lead to from `inside` without going outdoors, including the room of `inside`
/// itself. Rooms that are in `seen` are skipped.
fn rooms_behind(
    survey: &Survey,
    targets: &ByWarp<Target>,
    inside: &Landing,
    depth: Depth,
    seen: &mut FxHashSet<Room>,
) -> Vec<Room> {
    let mut rooms = Vec::new();
    let mut pending = vec![(inside.map, inside.instance.clone())];
    while let Some((map, instance)) = pending.pop() {
        if survey.maps[map].kind == MapKind::Town || !seen.insert((map, instance.clone())) {
            continue;
        }
        for target in targets[map].iter().flatten() {
            for landing in target.landings() {
                if target.keeps_instance() {
                    pending.push((landing.map, instance.clone()));
                } else if depth == Depth::Anywhere {
                    pending.push((landing.map, landing.instance.clone()));
                }
            }
        }
        rooms.push((map, instance));
    }
    rooms
}
