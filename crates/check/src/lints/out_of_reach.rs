//! The lint `unreachable-entity`: an entity, prop, zone, spot or key that the game is meant to use, but
//! that no walker can come to.

use runtime::{Cell, Side};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Name};
use world::{EntryId, Map, MapId, Object, ObjectRole};

use crate::names::KeyPlace;
use crate::proof::{Proof, Reach};
use crate::survey::{MapRegion, MapWarp, Survey};

/// Checks one map's entities, its zones, its props that have an id and `properties`, and the spots that
/// the user wrote.
pub(super) fn check_map(survey: &Survey, reach: &Reach, id: MapId, diagnostics: &mut Diagnostics) {
    let map = survey.maps[id];
    let visited = VisitedMap::new(survey, reach, id);
    let mut warn = |entry: EntryId, cell: Cell, message: String| {
        diagnostics
            .warning(Code::UnreachableEntity, map.source.span(entry), message)
            .on(&map.name, [cell]);
    };

    // Things are left to the lint `never-happens`.
    let things: FxHashSet<&Name> = map.story.things.iter().map(|thing| &thing.id).collect();
    for entity in &map.entities {
        if !things.contains(&entity.id) && !visited.is_met(entity.at) {
            let title = format!("the {} `{}`", entity.kind, entity.id);
            warn(entity.entry, entity.at, nobody_comes_next_to(&title));
        }
    }
    for object in map
        .objects
        .iter()
        .filter(|object| is_prop_with_data(object))
    {
        let footprint = object.footprint.clipped(map.bounds());
        let is_thing = object.id.as_ref().is_some_and(|id| things.contains(id));
        if !is_thing && !footprint.cells().any(|cell| visited.is_met(cell)) {
            warn(
                object.entry,
                footprint.corner(),
                nobody_comes_next_to(&object.title()),
            );
        }
    }
    for zone in &map.zones {
        if let Some(&first) = zone.cells.first()
            && !zone.cells.iter().any(|cell| visited.is_met(*cell))
        {
            let message = format!(
                "no walker can come onto the zone `{}`, or next to it",
                zone.id
            );
            warn(zone.entry, first, message);
        }
    }
    let entity_cells: FxHashSet<Cell> = map.entities.iter().map(|entity| entity.at).collect();
    for (name, spot) in map.spots.iter() {
        // A spot need not be stood on if it marks an entity, a cell behind a counter, or a warp that is
        // taken.
        if spot.is_written
            && let Some(cell) = spot.cell
            && !visited.is_stood_on(cell)
            && !entity_cells.contains(&cell)
            && !visited.is_across_a_counter(cell)
            && !visited.is_taken_warp(cell)
        {
            warn(
                spot.entry,
                cell,
                format!("no walker can come to the spot `{name}`"),
            );
        }
    }
}

/// Warns of keys that no walker picks up. If a lock needs such a key, an error has been reported
/// instead.
pub(super) fn check_keys(survey: &Survey, proof: &Proof, diagnostics: &mut Diagnostics) {
    for key in survey.keys.ids() {
        if let KeyPlace::Lies(place) = &survey.keys[key]
            && !proof.found_keys.contains(&key)
        {
            let map = survey.maps[place.value.map];
            let message = format!(
                "no walker can pick up the key `{}`, at {} in `{}`",
                survey.keys.name(key),
                map.source.cell_in_file(place.value.cell),
                map.name
            );
            diagnostics
                .warning(Code::UnreachableEntity, place.span, message)
                .on(&map.name, [place.value.cell]);
        }
    }
}

fn nobody_comes_next_to(title: &str) -> String {
    format!("no walker can come next to {title}, or face it across a counter")
}

fn is_prop_with_data(object: &Object) -> bool {
    let is_prop = matches!(
        object.role,
        ObjectRole::Solid | ObjectRole::Hung | ObjectRole::Loose
    );
    is_prop && object.id.is_some() && object.properties.is_some()
}

/// One map, and where walkers get to on it.
struct VisitedMap<'a> {
    survey: &'a Survey<'a>,
    reach: &'a Reach,
    id: MapId,
    map: &'a Map,
    counter_cells: FxHashSet<Cell>,
}

impl<'a> VisitedMap<'a> {
    fn new(survey: &'a Survey<'a>, reach: &'a Reach, id: MapId) -> Self {
        let map = survey.maps[id];
        let counters = map.objects.iter().filter(|object| object.is_counter);
        let counter_cells = counters
            .flat_map(|counter| counter.footprint.cells())
            .collect();
        Self {
            survey,
            reach,
            id,
            map,
            counter_cells,
        }
    }

    /// Whether a walker comes onto a cell, next to it, or across a counter from it.
    fn is_met(&self, cell: Cell) -> bool {
        self.is_stood_on(cell)
            || Side::ALL
                .iter()
                .any(|side| self.stands_level_with(cell.toward(*side), cell))
            || self.is_across_a_counter(cell)
    }

    fn is_stood_on(&self, cell: Cell) -> bool {
        self.reach.has_cell(self.survey, self.id, cell)
    }

    fn is_across_a_counter(&self, cell: Cell) -> bool {
        Side::ALL.iter().any(|&side| {
            let next = cell.toward(side);
            self.counter_cells.contains(&next) && self.stands_level_with(next.toward(side), cell)
        })
    }

    fn is_taken_warp(&self, cell: Cell) -> bool {
        let warp = self.survey.regions[self.id].warp_at(cell);
        warp.is_some_and(|warp| self.reach.has_warp(MapWarp { map: self.id, warp }))
    }

    /// Whether a walker stands on the cell `standpoint`, at a height that suits the cell `target`.
    fn stands_level_with(&self, standpoint: Cell, target: Cell) -> bool {
        let wanted = self.map.collision.height(target);
        self.survey.regions[self.id]
            .on_cell(standpoint)
            .into_iter()
            .any(|(height, region)| {
                let is_level = height.value.is_level_with(wanted);
                is_level
                    && self.reach.has_region(MapRegion {
                        map: self.id,
                        region,
                    })
            })
    }
}
