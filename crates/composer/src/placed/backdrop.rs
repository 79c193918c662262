//! Where a castle wall shows above a building that it gives way to. Such a cell of it is a *backdrop*:
//! it blocks nothing, and is drawn behind the building, so that the wall looks whole.
//!
//! Cells count from the building's origin.

use kit::RAMPART_RISE;
use runtime::Cell;

use crate::placed::design::{Design, Form, STOREY_ROWS};
use crate::placed::floor::FloorDesign;
use crate::spec::building::RoofShape;

/// How a backdrop is drawn. Its rows count from its own cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Backdrop {
    /// The row from which its picture is left off, since it would cover a floor or show through an arch.
    pub cut_row: i8,
    /// Whether the rest is drawn into the ground, to show where the walls round a floor do not fill their cells.
    pub lies_under_floor: bool,
    /// Its base row. Those who walk on a roof are in front of it.
    pub base_row: i8,
}

impl Backdrop {
    /// The backdrop on a building's cell. `None` if the building would hide all of it.
    pub(crate) fn of(design: &Design, cell: Cell) -> Option<Self> {
        let full_row = first_full_row(design, cell.x);
        if cell.y - RAMPART_RISE >= full_row {
            return None;
        }
        let (cut_row, base_row) = match design.floor {
            Some(FloorDesign::Roof(_)) => (full_row, 0),
            Some(FloorDesign::Room(room)) => (room.top, cell.y),
            // The top row has the gaps between merlons, and no arch reaches it.
            None if design.passage.has(cell.x) => (1, cell.y),
            None => (cell.y + 1, cell.y),
        };
        // Every piece of a map has room for these, so they are kept small.
        let from_cell = |row: i32| (row - cell.y).clamp(i8::MIN.into(), 1) as i8;
        Some(Self {
            cut_row: from_cell(cut_row),
            lies_under_floor: design.floor.is_some(),
            base_row: from_cell(base_row),
        })
    }
}

/// The row from which a building's picture fills the column `x`.
fn first_full_row(design: &Design, x: i32) -> i32 {
    if let Some(FloorDesign::Roof(roof)) = design.floor {
        let stair = roof.stair_cells(design.size);
        return if x == stair.x { stair.y } else { 0 };
    }
    match &design.form {
        // The top of its wall is round, and reaches the sides only halfway down the base.
        Form::Tower(tower) => design.size.y / 2 - STOREY_ROWS * tower.size.storeys,
        Form::Composed(parts)
            if matches!(parts.roof_shape, RoofShape::Flat | RoofShape::Battlement) =>
        {
            0
        }
        // A pitched roof leaves the corners of its top row clear.
        _ => 1,
    }
}
