//! Which of the kit's fittings suits each doorway, bridge and window of a plan.
//!
//! A wall's *face* is the lower row of a wall that faces the viewer. A *sill* is the floor of a
//! doorway. The fittings named `…Across` are those that are walked over between west and east.

use composer::{Pieces, PlacedPiece};
use kit::FittingRole;
use runtime::{Cell, Grid, Rect, Side};
use rustc_hash::FxHashMap;

use crate::placed::letters::{
    BRIDGE, FACE, LIFT, PIT, STAIR_DOWN, STAIR_UP, WINDOW, is_stair_or_lift, is_walkable, is_wall,
    letter_at,
};

/// The letters that stand in a wall's face, one cell wide, each with its fitting.
pub(crate) const STAIRS_AND_LIFT: [(u8, FittingRole); 3] = [
    (STAIR_UP, FittingRole::StairUp),
    (STAIR_DOWN, FittingRole::StairDown),
    (LIFT, FittingRole::Lift),
];

/// Cells of bridge that touch.
pub(crate) struct Bridge {
    pub cells: Vec<Cell>,
    pub fitting: FittingRole,
}

/// One window in a wall's face.
pub(crate) struct Window<'a> {
    /// Its west cell.
    pub cell: Cell,
    /// How many window letters (`N`) of the plan it covers: 1 or 2.
    pub width: i32,
    pub fitting: FittingRole,
    /// The pieces beside the window that the story may take away. While any of them is present, the
    /// window has no room for curtains and is drawn narrow.
    pub crowded_by: Vec<&'a PlacedPiece>,
}

/// The sill that suits the direction in which a doorway is walked through. `None` unless the doorway
/// has wall on two opposite sides and walkable cells on the other two.
pub(crate) fn doorway_sill(letters: &Grid<u8>, doorway: Rect) -> Option<FittingRole> {
    let is_flanked = |side: Side, is_wanted: fn(u8) -> bool| {
        [side, side.opposite()]
            .into_iter()
            .flat_map(|side| doorway.rim(side, 1).moved(side.offset()).cells())
            .all(|cell| is_wanted(letter_at(letters, cell)))
    };
    if is_flanked(Side::North, is_wall) && is_flanked(Side::West, is_walkable) {
        Some(FittingRole::SillAcross)
    } else if is_flanked(Side::West, is_wall) && is_flanked(Side::North, is_walkable) {
        Some(FittingRole::Sill)
    } else {
        None
    }
}

/// The bridges of a plan. A bridge runs west to east if it touches more pit to its north and south than
/// to its west and east.
pub(crate) fn bridges(letters: &Grid<u8>) -> Vec<Bridge> {
    let mut bridges = Vec::new();
    for cells in letters.connected_parts(|letter| letter == BRIDGE) {
        let pits = |side: Side| {
            cells
                .iter()
                .filter(|cell| letter_at(letters, cell.toward(side)) == PIT)
                .count()
        };
        let fitting = if pits(Side::North) + pits(Side::South) > pits(Side::West) + pits(Side::East)
        {
            FittingRole::BridgeAcross
        } else {
            FittingRole::Bridge
        };
        bridges.push(Bridge { cells, fitting });
    }
    bridges
}

/// The windows of a plan. A window with curtains is two cells wide: it covers a pair of window letters,
/// or is centred on one letter and overlaps the bare wall on both sides.
pub(crate) fn windows<'a>(letters: &Grid<u8>, pieces: &'a Pieces) -> Vec<Window<'a>> {
    let wall = CoveredWall::new(letters, pieces);
    let is_bare_toward = |cell: Cell, side: Side| {
        let next = cell.toward(side);
        letter_at(letters, next) == FACE
            && !wall.always[next]
            && !is_stair_or_lift(letter_at(letters, next.toward(side)))
    };
    let mut windows = Vec::new();
    let mut cells = letters.find(|letter| letter == WINDOW).peekable();
    while let Some(cell) = cells.next() {
        let mut window = Window {
            cell,
            width: 1,
            fitting: FittingRole::Window,
            crowded_by: Vec::new(),
        };
        if cells.next_if_eq(&cell.toward(Side::East)).is_some() {
            window.width = 2;
        } else if is_bare_toward(cell, Side::West) && is_bare_toward(cell, Side::East) {
            for side in [Side::West, Side::East] {
                let beside = wall.sometimes.get(&cell.toward(side));
                window.crowded_by.extend(beside.into_iter().flatten());
            }
        } else {
            window.fitting = FittingRole::NarrowWindow;
        }
        windows.push(window);
    }
    windows
}

/// The wall that a picture hangs on, or that furniture stands against.
struct CoveredWall<'a> {
    always: Grid<bool>,
    /// For each cell, the pieces that cover it and that the story may take away.
    sometimes: FxHashMap<Cell, Vec<&'a PlacedPiece>>,
}

impl<'a> CoveredWall<'a> {
    fn new(letters: &Grid<u8>, pieces: &'a Pieces) -> Self {
        let mut wall = Self {
            always: Grid::new(letters.size(), false),
            sometimes: FxHashMap::default(),
        };
        for placed in pieces.iter().filter(|placed| !placed.is_loose) {
            let Rect { x, y, w, .. } = placed.footprint;
            let cells = Rect::new(x, y - 1, w, 2);
            if placed.when.is_none() && placed.thing.is_none() {
                wall.always.fill(cells, true);
                continue;
            }
            for cell in cells.cells() {
                wall.sometimes.entry(cell).or_default().push(placed);
            }
        }
        wall
    }
}
