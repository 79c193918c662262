//! For each interior, one place that `leave` may lead to: where the first way in from a town starts.

use std::collections::VecDeque;

use world::{Kind, Landing, Leads, Side};

use crate::World;

pub fn find(world: &World, leads: &[Vec<Leads>]) -> Vec<Option<Landing>> {
    let mut open = VecDeque::new();
    for (map, town) in world.maps.iter().enumerate().filter(|(_, map)| map.kind == Kind::Town) {
        for (warp, leads) in town.warps.iter().zip(&leads[map]) {
            let sides = [Side::South, Side::North, Side::East, Side::West];
            let mut beside = warp.cells.iter().flat_map(|cell| sides.map(|side| cell.toward(side)));
            let Some(cell) = beside.find(|cell| world.regions[map].at(*cell).is_some()) else { continue };
            open.extend(leads.landings().iter().map(|inside| (inside.map, Landing { map, instance: None, cell })));
        }
    }
    let mut doorsteps = vec![None; world.maps.len()];
    while let Some((map, doorstep)) = open.pop_front() {
        if world.maps[map].kind == Kind::Interior && doorsteps[map].is_none() {
            open.extend(leads[map].iter().flat_map(Leads::landings).map(|further| (further.map, doorstep.clone())));
            doorsteps[map] = Some(doorstep);
        }
    }
    doorsteps
}
