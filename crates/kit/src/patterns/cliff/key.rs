//! All that the crags on one cell depend on, read off the ground round it.
//!
//! A town works its stages out for cells that are two apart, or one more than a face is deep to the
//! north. So nothing here may look further.

use runtime::{Cell, Rect, Side};

use super::corner::{Corner, RUN_PERIOD, Stretch};

/// One cell of a town, as far as it matters to cliffs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CliffCell {
    pub level: u8,
    pub surface: CliffSurface,
    pub is_liquid: bool,
}

/// What a walker meets on a cell. Cliff faces follow from the levels, and are not among these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CliffSurface {
    Ground,
    /// Terrain that nobody ever walks on.
    Blocked,
    Stairs,
    /// It is jumped toward this side.
    Ledge(Side),
    /// Its deck has this level.
    Bridge(u8),
}

/// What a cell lets rock do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Room {
    /// Rock keeps off the place where a walker's feet are.
    Trodden,
    /// Rock may cover any of it.
    Free,
    /// So it may of a ledge that no face hangs over.
    Ledge,
    /// It is blocked by a face.
    Face,
    /// Water comes down the face here.
    Fall,
    /// Stairs, or a way through a face: rock keeps off all of it.
    Gap,
}

/// What goes from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Crossing {
    /// A walker, on level ground.
    Path,
    /// A walker who climbs, jumps or takes a bridge past a cliff.
    Way,
    /// A walker who steps into a gap in a face, or out of it, on level ground.
    Apron,
    /// Water that falls.
    Water,
}

/// One of the nine cells round the one being drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NearCell {
    pub(super) room: Room,
    pub(super) is_liquid: bool,
    /// What crosses its east and its south side, to another of the nine.
    pub(super) east: Option<Crossing>,
    pub(super) south: Option<Crossing>,
}

/// Cells with equal keys have the same crags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CragKey {
    /// How many cells deep a face is.
    pub(super) rows: i32,
    /// For each plateau from the lowest up, the corners of [`corner_bounds`](Self::corner_bounds) in
    /// reading order.
    pub(super) corners: Vec<Corner>,
    /// In reading order.
    pub(super) near: [NearCell; 9],
    /// The cell's place in the texture of a waterfall, if one is near.
    pub(super) fall_phase: Cell,
}

impl CragKey {
    /// The cells whose levels give `cell` its plateaus. If they are all alike it has no crags.
    pub fn window(cell: Cell, rows: i32) -> Rect {
        Rect::new(cell.x - 1, cell.y - rows - 1, 3, rows + 3)
    }

    /// The key of `cell`, and the levels that it shows, from the lowest up. `ground` is asked about cells outside
    /// the map too.
    pub fn new(cell: Cell, rows: i32, ground: impl Fn(Cell) -> CliffCell) -> (Self, Vec<u8>) {
        let reader = KeyReader { rows, ground };
        let window = Self::window(cell, rows).cells();
        let mut levels: Vec<u8> = window.map(|near| reader.level(near)).collect();
        levels.sort_unstable();
        levels.dedup();

        let mut corners = Vec::new();
        for &level in &levels[1..] {
            for offset in Self::corner_bounds(rows).cells() {
                corners.push(reader.corner(cell + offset, level, offset.y < 0));
            }
        }
        let near = std::array::from_fn(|index| reader.near_cell(cell, near_offset(index)));
        let has_fall = |near: &NearCell| {
            near.room == Room::Fall || [near.east, near.south].contains(&Some(Crossing::Water))
        };
        let mut fall_phase = Cell::default();
        if near.iter().any(has_fall) {
            fall_phase = Cell::new(cell.x % RUN_PERIOD, cell.y % 2);
        }
        (
            Self {
                rows,
                corners,
                near,
                fall_phase,
            },
            levels,
        )
    }

    /// The corners that can draw on a cell, each as the offset of the cell whose top left it is.
    pub(super) fn corner_bounds(rows: i32) -> Rect {
        Rect::new(0, -rows, 2, rows + 2)
    }

    /// The nine cells, each with its offset.
    pub(super) fn near_cells(&self) -> impl Iterator<Item = (Cell, NearCell)> {
        (0..).map(near_offset).zip(self.near)
    }

    /// One of the nine cells, by its offset.
    pub(super) fn near_cell(&self, offset: Cell) -> NearCell {
        self.near[(offset.x + 1 + 3 * (offset.y + 1)) as usize]
    }

    /// Whether the crags lie over the cell's stairs or ledge, as the boulders at their sides do.
    pub fn is_gap(&self) -> bool {
        self.near_cell(Cell::default()).room == Room::Gap
    }
}

fn near_offset(index: usize) -> Cell {
    Cell::new(index as i32 % 3 - 1, index as i32 / 3 - 1)
}

struct KeyReader<F> {
    rows: i32,
    ground: F,
}

impl<F: Fn(Cell) -> CliffCell> KeyReader<F> {
    fn at(&self, cell: Cell) -> CliffCell {
        (self.ground)(cell)
    }

    fn level(&self, cell: Cell) -> u8 {
        self.at(cell).level
    }

    /// The corner at the top left of `cell`. Of one that `is_far` above, only a face can show.
    fn corner(&self, cell: Cell, level: u8, is_far: bool) -> Corner {
        let cells_at = |cell: Cell| Corner::CELLS.map(|offset| self.level(cell + offset) >= level);
        let mut corner = Corner {
            cells: cells_at(cell),
            ..Corner::default()
        };
        if is_far && !corner.has_face() {
            return Corner::default();
        }
        let (along, place) = match corner.stretches() {
            [(Stretch::Front | Stretch::Back, _)] => (Side::East, cell.x),
            [(Stretch::Side, _)] => (Side::South, cell.y),
            _ => return corner,
        };
        let goes_on = |side: Side| cells_at(cell.toward(side)) == corner.cells;
        if goes_on(along) && goes_on(along.opposite()) {
            corner.phase = place.rem_euclid(RUN_PERIOD) as u8;
        }
        corner.has_room = along == Side::South
            && Corner::CELLS.iter().all(|offset| {
                let near = self.at(cell + *offset);
                if near.level >= level {
                    !near.is_liquid
                } else {
                    near.surface == CliffSurface::Blocked
                }
            });
        corner
    }

    fn near_cell(&self, middle: Cell, offset: Cell) -> NearCell {
        let cell = middle + offset;
        let crossing = |side: Side| {
            let next = offset.toward(side);
            if next.x > 1 || next.y > 1 {
                return None;
            }
            self.crossing(cell, side)
        };
        NearCell {
            room: self.room(cell),
            is_liquid: self.at(cell).is_liquid,
            east: crossing(Side::East),
            south: crossing(Side::South),
        }
    }

    /// The higher cell from which a face would hang over this one.
    fn cliff_top(&self, cell: Cell) -> Option<CliffCell> {
        let mut above = (1..=self.rows).map(|rows| self.at(cell.by(0, -rows)));
        above.find(|above| above.level > self.level(cell))
    }

    fn room(&self, cell: Cell) -> Room {
        let own = self.at(cell);
        match (own.surface, self.cliff_top(cell)) {
            (CliffSurface::Stairs, _) | (CliffSurface::Ledge(_), Some(_)) => Room::Gap,
            (_, Some(top)) if top.surface == CliffSurface::Stairs => Room::Gap,
            (_, Some(top)) if top.is_liquid && own.is_liquid => Room::Fall,
            (CliffSurface::Bridge(_), _) | (CliffSurface::Blocked, None) => Room::Free,
            (CliffSurface::Ledge(_), None) => Room::Ledge,
            (_, Some(_)) => Room::Face,
            (_, None) => Room::Trodden,
        }
    }

    /// What crosses one side of a cell.
    fn crossing(&self, cell: Cell, side: Side) -> Option<Crossing> {
        let next = cell.toward(side);
        let (here, there) = (self.at(cell), self.at(next));
        let is_step = here.level != there.level;
        let rooms = [self.room(cell), self.room(next)];
        if here.is_liquid && there.is_liquid && (is_step || rooms.contains(&Room::Fall)) {
            return (!rooms.contains(&Room::Face)).then_some(Crossing::Water);
        }
        if !is_step && rooms == [Room::Trodden; 2] {
            return Some(Crossing::Path);
        }
        let is_walked = |cell: CliffCell, room: Room| {
            !matches!(room, Room::Face | Room::Fall) && cell.surface != CliffSurface::Blocked
        };
        if !is_walked(here, rooms[0]) || !is_walked(there, rooms[1]) {
            return None;
        }
        let leads_on = |from: CliffCell, to: CliffCell| match from.surface {
            CliffSurface::Stairs => true,
            CliffSurface::Ledge(jump) => jump == side || jump == side.opposite(),
            CliffSurface::Bridge(level) => level == to.level,
            CliffSurface::Ground | CliffSurface::Blocked => false,
        };
        // A face stands out a little into the cells round it, and must not where it has a gap.
        let is_gap_in_face =
            |cell: Cell, room: Room| room == Room::Gap && self.cliff_top(cell).is_some();
        if is_step {
            (leads_on(here, there) || leads_on(there, here)).then_some(Crossing::Way)
        } else {
            (is_gap_in_face(cell, rooms[0]) || is_gap_in_face(next, rooms[1]))
                .then_some(Crossing::Apron)
        }
    }
}
