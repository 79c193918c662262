//! The doors of cutaways. They are no warps, and may lie in the middle of a region. So that the proof can
//! tell whether one is ever entered, the step from its doorstep into it is an exit of its own.

use runtime::Side;
use typed_index_collections::TiVec;
use world::{Doorway, Map, ObjectId};

use super::exit::{DoorwayId, Exit, ExitList};
use super::regions::Regions;

/// A doorway, and the building that has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BuildingDoorway {
    pub building: ObjectId,
    pub doorway: Doorway,
}

pub(super) fn doorways_of(map: &Map) -> TiVec<DoorwayId, BuildingDoorway> {
    let mut doorways = TiVec::new();
    for floor in &map.floors {
        for &doorway in floor.room().iter().flat_map(|room| &room.doorways) {
            let building = floor.building;
            doorways.push(BuildingDoorway { building, doorway });
        }
    }
    doorways
}

pub(super) fn add_doorway_exits(map: &Map, regions: &mut Regions) {
    let mut exits = ExitList::default();
    for (id, door) in doorways_of(map).iter_enumerated() {
        for cell in door.doorway.cells.cells() {
            let doorstep = cell.toward(Side::South);
            for (height, region) in regions.on_cell(doorstep) {
                for exit in regions.exits_onto(cell, Side::North, doorstep, &height) {
                    let doorway = Some(id);
                    exits.add(region, Exit { doorway, ..exit });
                }
            }
        }
    }
    exits.move_into(&mut regions.exits);
}
