//! The exits that use a thing: one for each region from which the thing is within reach.

use runtime::{Cell, Condition, Height, Position, Standpoint, When, standpoints};
use rustc_hash::FxHashMap;
use world::{Map, MapId};

use super::exit::{Exit, ExitList, StepEnd};
use super::regions::Regions;

/// For each cell that can have a counter (furniture that a walker can reach across, as in a shop), the
/// condition under which the counter is there.
type Counters = FxHashMap<Cell, When>;

pub(super) fn add_uses(id: MapId, map: &Map, regions: &mut Regions) {
    if map.story.things.is_empty() {
        return;
    }
    let counters = counters(map);
    let mut exits = ExitList::default();
    for (thing_id, thing) in map.story.things.iter_enumerated() {
        for &target in &thing.cells {
            for standpoint in standpoints(target) {
                for (height, region) in regions.on_cell(standpoint.cell) {
                    let Some(when) = reach(regions, &counters, standpoint, height.value, target)
                    else {
                        continue;
                    };
                    let position = Position {
                        cell: standpoint.cell,
                        height: height.value,
                    };
                    let end = thing.warp.map_or(StepEnd::Region(region), StepEnd::Warp);
                    let exit = Exit {
                        thing: Some(thing_id),
                        from_when: height.when,
                        when,
                        ..Exit::in_place(id, position, end)
                    };
                    exits.add(region, exit);
                }
            }
        }
    }
    exits.move_into(&mut regions.exits);
}

fn counters(map: &Map) -> Counters {
    let mut counters = Counters::default();
    for object in map.objects.iter().filter(|object| object.is_counter) {
        for cell in object.footprint.cells() {
            counters
                .entry(cell)
                .and_modify(|when| *when = Condition::either(when, &object.when))
                .or_insert(object.when.clone());
        }
    }
    counters
}

/// The condition under which a walker at some height reaches `target`. `None` if they never do.
fn reach(
    regions: &Regions,
    counters: &Counters,
    standpoint: Standpoint,
    height: Height,
    target: Cell,
) -> Option<When> {
    if standpoint.cell == target {
        return Some(None);
    }
    let has_counter = match standpoint.across {
        Some(cell) => counters.get(&cell)?,
        None => &None,
    };
    let mut level_whens = Vec::new();
    for ground in regions.ground.heights(target) {
        if height.is_level_with(ground.value) {
            level_whens.push(ground.when);
        }
    }
    let is_level = level_whens
        .into_iter()
        .reduce(|first, second| Condition::either(&first, &second))?;
    Some(Condition::both(has_counter, &is_level))
}
