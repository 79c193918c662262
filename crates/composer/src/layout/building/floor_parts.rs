//! The objects that a building with a floor has besides its main block.

use std::sync::Arc;

use runtime::{Cell, Legend, Rect};
use world::{Doorway, Floor, FloorKind, Object, ObjectId, ObjectRole, Room, WalkedRoof};

use crate::layout::builder::MapBuilder;
use crate::placed::design::Design;
use crate::placed::floor::{FloorDesign, Part};
use crate::placed::piece::Piece;

/// A building whose main block is on the map.
pub(super) struct PlacedBuilding<'a> {
    pub id: ObjectId,
    pub design: &'a Arc<Design>,
    /// The top left cell of its picture.
    pub origin: Cell,
}

impl PlacedBuilding<'_> {
    /// Adds the stair and the parapets, or the cover. The floor stays blocked until the town opens it, so
    /// that what is placed by rule keeps off.
    pub(super) fn add_floor(
        &self,
        builder: &mut MapBuilder,
        doorways: impl Iterator<Item = Doorway>,
    ) {
        let size = self.design.size;
        let kind = match self.design.floor {
            None => return,
            Some(FloorDesign::Roof(roof)) => {
                let cells = roof.cells(size).moved(self.origin);
                let back = Rect { h: 1, ..cells };
                self.add_part(builder, Part::BackParapet, "parapet", back);
                // It belongs to the row under the roof, so that it hides the feet of those behind it.
                let front = back.moved(Cell::new(0, cells.h));
                self.add_part(builder, Part::FrontParapet, "parapet", front);
                let column = roof.stair_cells(size).moved(self.origin);
                let stair = self.add_part(builder, Part::Stair, "stair", column);
                FloorKind::Roof(WalkedRoof { cells, stair })
            }
            Some(FloorDesign::Room(room)) => {
                let footprint = builder.map.objects[self.id].footprint;
                FloorKind::Room(Room {
                    cells: room.cells(size).moved(self.origin),
                    cover: self.add_part(builder, Part::Cover, "cover", footprint),
                    doorways: doorways.collect(),
                })
            }
        };
        // A building that is partly off the map is only drawn.
        if builder.map.objects[self.id].role == ObjectRole::Building {
            let building = self.id;
            builder.map.floors.push(Floor { building, kind });
        }
    }

    fn add_part(&self, builder: &mut MapBuilder, part: Part, kind: &str, cells: Rect) -> ObjectId {
        let main = &builder.map.objects[self.id];
        let role = if part == Part::Stair && main.role == ObjectRole::Building {
            ObjectRole::Wing
        } else {
            ObjectRole::Loose
        };
        let object = Object {
            id: main.id.clone(),
            when: main.when.clone(),
            letter: Legend::BUILDING,
            part_of: Some(self.id),
            ..Object::new(role, kind.into(), cells, main.entry)
        };
        let piece = Piece::Building {
            design: self.design.clone(),
            block: part as u8,
            origin: self.origin,
        };
        builder.add_object(object, piece)
    }
}
