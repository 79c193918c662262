//! The ground round one cell of a room, without what lies behind a wall.
//!
//! A pool or a plateau must not put its bank or its cliff on the far side of a thin wall. So a cell
//! *sees* another only if open cells join the two nearly as directly as if there were no wall.

use runtime::{Cell, Grid, Rect, Side};

use crate::placed::room::{REACH, Room};

/// By how many steps the way between two cells may be longer than the direct one. It leads round a pillar.
const DETOUR: i32 = 2;

/// What one cell sees of a window round it.
pub(crate) struct View {
    from: Cell,
    /// The part of the window that is inside the map.
    window: Rect,
    is_seen: Grid<bool>,
}

impl View {
    /// `window` holds `from`. `None` if it has no wall, so that all of it is seen.
    pub(crate) fn new(room: &Room, from: Cell, window: Rect) -> Option<Self> {
        if !room.has_wall_in(window) {
            return None;
        }
        let bounds = room.cells.bounds();
        let window = window.clipped(bounds);
        let mut is_seen = Grid::new(window.size(), false);
        if let Some(start) = room.nearest_open[from] {
            let searched = window.grown(REACH + DETOUR / 2).clipped(bounds);
            let is_reached = reached_directly(room, start, searched);
            for cell in window.cells() {
                let open = room.nearest_open[cell];
                is_seen[cell - window.corner()] =
                    open.is_some_and(|open| is_reached[open - searched.corner()]);
            }
        }
        Some(Self {
            from,
            window,
            is_seen,
        })
    }

    pub(crate) fn sees(&self, cell: Cell) -> bool {
        self.is_seen.get(cell - self.window.corner()) == Some(true)
    }

    /// The cell whose ground is taken for that of `cell`: the nearest that is seen on the way there.
    pub(crate) fn stand_in(&self, cell: Cell) -> Cell {
        if self.sees(cell) {
            return cell;
        }
        let seen = Rect::between(self.from, cell)
            .cells()
            .filter(|near| self.sees(*near));
        seen.min_by_key(|near| distance(*near, cell))
            .unwrap_or(self.from)
    }
}

pub(crate) fn distance(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

/// For each cell of `searched`, whether open cells lead there from `start` within the [`DETOUR`].
fn reached_directly(room: &Room, start: Cell, searched: Rect) -> Grid<bool> {
    let mut is_reached = Grid::new(searched.size(), false);
    is_reached[start - searched.corner()] = true;
    let mut queue = vec![(start, 0)];
    let mut index = 0;
    while let Some(&(cell, steps)) = queue.get(index) {
        index += 1;
        for next in Side::ALL.map(|side| cell.toward(side)) {
            if is_reached.get(next - searched.corner()) == Some(false)
                && !room.cells[next].is_in_wall()
                && steps < distance(start, next) + DETOUR
            {
                is_reached[next - searched.corner()] = true;
                queue.push((next, steps + 1));
            }
        }
    }
    is_reached
}
