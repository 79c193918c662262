//! The walls and fittings of an interior, as its ground meets them.
//!
//! Only the floor, the rugs and the pits have ground of their own. Every other cell near them has that of
//! its *source*, so that the ground goes on under a wall, and a mat or a stair is level with the floor in
//! front of it.

use std::hash::{Hash, Hasher};

use kit::{FloorId, WallpaperId};
use runtime::{Cell, Grid, Legend, Rect, Side};

use crate::placed::floor::FLOOR;

/// How many steps the ground goes on under a wall.
pub(crate) const REACH: i32 = 2;

/// Of two cells that are equally near, a cell goes by the one on the earlier side. The face of a wall
/// stands on the floor to its south.
const SIDES_BY_PREFERENCE: [Side; 4] = [Side::South, Side::North, Side::West, Side::East];

/// What a letter of an interior's plan is to the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoomCell {
    Floor,
    Corridor,
    Rug,
    Pit,
    PitBridge,
    Mat,
    Doorway,
    SecretDoor,
    /// A stair or a lift, which stands in the face of a wall.
    Niche,
    /// A wall, or the void beyond it.
    Wall,
}

impl RoomCell {
    /// Whether terrain lies on it.
    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Corridor)
    }

    pub(crate) fn has_own_ground(self) -> bool {
        self.is_floor() || matches!(self, Self::Rug | Self::Pit | Self::PitBridge)
    }

    pub(crate) fn is_in_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Niche | Self::SecretDoor)
    }

    pub(crate) fn is_doorway(self) -> bool {
        matches!(self, Self::Doorway | Self::SecretDoor)
    }

    pub(crate) fn is_walked(self) -> bool {
        !matches!(self, Self::Wall | Self::Pit)
    }
}

/// An interior's plan, and whose ground each of its cells has.
#[derive(Debug)]
pub struct Room {
    pub(crate) cells: Grid<RoomCell>,
    pub(crate) floor: FloorId,
    pub(crate) wallpaper: WallpaperId,
    /// The cell whose ground each cell has. `None` deep in a wall.
    pub(crate) sources: Grid<Option<Cell>>,
    /// For each cell, the nearest that is not in a wall, if one is within [`REACH`].
    pub(crate) nearest_open: Grid<Option<Cell>>,
}

impl Room {
    pub fn new(cells: Grid<RoomCell>, floor: FloorId, wallpaper: WallpaperId) -> Self {
        let itself_if = |wanted: fn(RoomCell) -> bool| {
            Grid::from_fn(cells.size(), |cell| wanted(cells[cell]).then_some(cell))
        };
        let mut sources = itself_if(RoomCell::has_own_ground);
        // All of a doorway has one height: that of the floor to its north, or else to its west.
        for cell in cells.find(RoomCell::is_doorway) {
            let mut before = [Side::North, Side::West].into_iter();
            sources[cell] = before.find_map(|side| sources.get(cell.toward(side))?);
        }
        spread(&mut sources, i32::MAX, |cell| cells[cell].is_walked());

        let mut nearest_open = itself_if(|kind| !kind.is_in_wall());
        spread(&mut nearest_open, REACH, |_| true);
        for cell in cells.find(|kind| kind == RoomCell::Wall) {
            sources[cell] = nearest_open[cell].and_then(|open| sources[open]);
        }
        Self {
            cells,
            floor,
            wallpaper,
            sources,
            nearest_open,
        }
    }

    /// Whether water, or another terrain that is not walked on, may show on a cell. It goes on under a
    /// wall, but stops at a rug, a pit, a mat or a doorway.
    pub(crate) fn can_be_wet(&self, cell: Cell) -> bool {
        self.nearest_open[cell].is_some_and(|open| self.cells[open].is_floor())
    }

    /// Whether a cell is inside the map, and not in a wall.
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|kind| !kind.is_in_wall())
    }

    pub(crate) fn is_corridor(&self, cell: Cell) -> bool {
        self.nearest_open[cell].is_some_and(|open| self.cells[open] == RoomCell::Corridor)
    }

    /// Takes the letters of terrains off all that is not floor.
    pub(crate) fn restore_letters(&self, letters: &mut Grid<u8>) {
        for cell in self.cells.find(|kind| !kind.is_floor()) {
            letters[cell] = if self.cells[cell].is_walked() {
                FLOOR.letter
            } else {
                Legend::SOLID
            };
        }
    }

    pub(crate) fn has_wall_in(&self, rect: Rect) -> bool {
        let mut cells = rect.clipped(self.cells.bounds()).cells();
        cells.any(|cell| self.cells[cell].is_in_wall())
    }
}

/// The other fields follow from these.
impl Hash for Room {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.cells, self.floor, self.wallpaper).hash(state);
    }
}

/// Gives each empty cell that is `wanted` the value of the nearest cell that has one, up to `steps` away.
fn spread(values: &mut Grid<Option<Cell>>, steps: i32, wanted: impl Fn(Cell) -> bool) {
    let mut front: Vec<Cell> = values.find(|value| value.is_some()).collect();
    for _ in 0..steps {
        let mut next = Vec::new();
        for side in SIDES_BY_PREFERENCE {
            for &known in &front {
                let cell = known.toward(side.opposite());
                if values.get(cell) == Some(None) && wanted(cell) {
                    values[cell] = values[known];
                    next.push(cell);
                }
            }
        }
        if next.is_empty() {
            return;
        }
        front = next;
    }
}
