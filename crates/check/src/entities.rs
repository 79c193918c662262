//! `unreachable-entity`: somebody whom no walker can meet.

use rustc_hash::FxHashSet;
use world::{Cell, Code, Faults, Side};

use crate::World;
use crate::reach::Seen;

pub(crate) fn check(world: &World, seen: &[Seen], faults: &mut Faults) {
    for ((map, regions), seen) in world.maps.iter().zip(&world.regions).zip(seen) {
        if map.entities.is_empty() || seen.at_fault || !seen.regions.contains(&true) {
            continue;
        }
        let counters: FxHashSet<Cell> =
            map.things.iter().filter(|thing| thing.is_counter).flat_map(|thing| thing.footprint.cells()).collect();
        let reached = |cell: Cell| regions.is_reached(map, cell, &seen.regions);
        for entity in &map.entities {
            let from = |side: Side| {
                let next = entity.at.toward(side);
                reached(next) || (counters.contains(&next) && reached(next.toward(side)))
            };
            if !reached(entity.at) && !Side::ALL.into_iter().any(from) {
                let message = format!(
                    "no walker can come next to the {} `{}`, or face it across a counter",
                    entity.kind, entity.id
                );
                faults.warning(Code::UnreachableEntity, entity.span, message).on(&map.name, [entity.at]);
            }
        }
    }
}
