//! Where `leave` leads for a walker who is indoors without having come in.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use world::{Kind, Landing, Leads, Side, Way};

use crate::World;
use crate::names::{Lost, Names};

type AllLeads = [Vec<Result<Leads, Lost>>];

/// A warp of a town.
struct Entrance<'a> {
    is_door: bool,
    inside: &'a Landing,
    doorstep: Landing,
}

fn entrances<'a>(world: &'a World, leads: &'a AllLeads) -> impl Iterator<Item = Entrance<'a>> + Clone {
    let towns = world.maps.iter().enumerate().filter(|(_, map)| map.kind == Kind::Town);
    let warps = towns.flat_map(|(map, town)| town.warps.iter().zip(&leads[map]).map(move |warp| (map, warp)));
    warps.filter_map(|(map, (warp, leads))| {
        let (is_door, sides) =
            (matches!(warp.way, Way::Door { .. }), [Side::South, Side::North, Side::East, Side::West]);
        let mut beside = warp.cells.iter().flat_map(|cell| sides.map(|side| cell.toward(side)));
        let cell = beside.find(|cell| is_door || world.regions[map].at(*cell).is_some())?;
        let inside = leads.as_ref().ok()?.landings().first()?;
        Some(Entrance { is_door, inside, doorstep: Landing { map, instance: None, cell } })
    })
}

/// A game that starts indoors leaves by the first door that leads there, directly or by stairs.
pub(crate) fn of_start(world: &World, names: &Names, leads: &AllLeads, start: &Landing) -> Option<Landing> {
    if world.maps[start.map].kind == Kind::Town {
        return None;
    }
    let house = FxHashSet::from_iter(names.house(start.map));
    let mut doors = entrances(world, leads).filter(|way| way.is_door && house.contains(&way.inside.map));
    let fits = |door: &Entrance| start.instance.is_none() || door.inside.instance == start.instance;
    doors.clone().find(fits).or(doors.next()).map(|door| door.doorstep)
}

/// For each interior, where the first way in from a town starts.
pub(crate) fn of_maps(world: &World, leads: &AllLeads) -> Vec<Option<Landing>> {
    let mut open = VecDeque::from_iter(entrances(world, leads).map(|way| (way.inside.map, way.doorstep)));
    let mut doorsteps = vec![None; world.maps.len()];
    while let Some((map, doorstep)) = open.pop_front() {
        if world.maps[map].kind == Kind::Interior && doorsteps[map].is_none() {
            let further = leads[map].iter().flatten().flat_map(Leads::landings);
            open.extend(further.map(|further| (further.map, doorstep.clone())));
            doorsteps[map] = Some(doorstep);
        }
    }
    doorsteps
}
