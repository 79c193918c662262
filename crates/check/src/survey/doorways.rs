//! The ways onto the floors of buildings: the doors of cutaways, and the two ends of each outside stair.
//! They are no warps, and may lie in the middle of a region. So that the proof can tell whether one is
//! ever entered, the step from its doorstep into it is an exit of its own.

use runtime::{Rect, Side};
use source::Code;
use typed_index_collections::TiVec;
use world::{EntryId, Floor, FloorKind, Map, ObjectId, WalkedRoof};

use super::exit::{DoorwayId, Exit, ExitList, MapDoorway};
use super::regions::Regions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DoorwayKind {
    Door,
    /// The tread above the foot of a stair.
    FirstTread,
    /// The cells of a roof that lie beside its landing.
    StairHead,
}

/// A doorway, and the building that has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BuildingDoorway {
    pub building: ObjectId,
    pub kind: DoorwayKind,
    pub cells: Rect,
    /// The direction of the step into it.
    pub inward: Side,
    pub entry: EntryId,
}

impl BuildingDoorway {
    pub(crate) fn doorstep(self) -> Rect {
        self.cells.moved(self.inward.opposite().offset())
    }

    /// The cells that a walker who has passed it comes to next.
    pub(crate) fn beyond(self) -> Rect {
        self.cells.moved(self.inward.offset())
    }

    /// The error if no play enters it.
    pub(crate) fn code(self) -> Code {
        match self.kind {
            DoorwayKind::Door => Code::UnreachableDoor,
            DoorwayKind::FirstTread | DoorwayKind::StairHead => Code::UnreachableWarp,
        }
    }
}

pub(super) fn doorways_of(map: &Map) -> TiVec<DoorwayId, BuildingDoorway> {
    let mut doorways = TiVec::new();
    for &Floor { building, ref kind } in &map.floors {
        match kind {
            FloorKind::Roof(roof) => doorways.extend(stair_ends(map, building, roof)),
            FloorKind::Room(room) => {
                doorways.extend(room.doorways.iter().map(|doorway| BuildingDoorway {
                    building,
                    kind: DoorwayKind::Door,
                    cells: doorway.cells,
                    inward: Side::North,
                    entry: doorway.entry,
                }));
            }
        }
    }
    doorways
}

/// Both are needed: the head alone would be passed by a walker who came onto the roof by a warp.
fn stair_ends(map: &Map, building: ObjectId, roof: &WalkedRoof) -> [BuildingDoorway; 2] {
    let column = map.objects[roof.stair].footprint;
    let first_tread = BuildingDoorway {
        building,
        kind: DoorwayKind::FirstTread,
        cells: column.rim(Side::South, 1).moved(Side::North.offset()),
        inward: Side::North,
        entry: map.objects[building].entry,
    };
    let inward = if column.x < roof.cells.x {
        Side::East
    } else {
        Side::West
    };
    let head = BuildingDoorway {
        kind: DoorwayKind::StairHead,
        cells: column.moved(inward.offset()).clipped(roof.cells),
        inward,
        ..first_tread
    };
    [first_tread, head]
}

/// The other end of the stair that has this head. [`stair_ends`] lists it just before.
pub(crate) fn first_tread_below(head: MapDoorway) -> MapDoorway {
    let doorway = DoorwayId::from(usize::from(head.doorway) - 1);
    MapDoorway { doorway, ..head }
}

pub(super) fn add_doorway_exits(map: &Map, regions: &mut Regions) {
    let mut exits = ExitList::default();
    for (id, door) in doorways_of(map).iter_enumerated() {
        for (cell, doorstep) in door.cells.cells().zip(door.doorstep().cells()) {
            for (height, region) in regions.on_cell(doorstep) {
                for exit in regions.exits_onto(cell, door.inward, doorstep, &height) {
                    let doorway = Some(id);
                    exits.add(region, Exit { doorway, ..exit });
                }
            }
        }
    }
    exits.move_into(&mut regions.exits);
}
