//! How dark the top of the rock is. The *gloom* is a number of stops, given at the corners of the cells.

use runtime::{Cell, Grid, Point};

/// How many rows of rock above open ground are face.
const FACE_ROWS: i32 = 2;
/// The gloom of the corners next to a dark part, of those on its rim, and of those within it.
const NEAR_DARK: u8 = 1;
const DARK: u8 = 3;
pub(super) const BLACK: u8 = 5;
/// A dark part with fewer corners would look like a hollow in the rock, and stays lit.
const LEAST_DARK_CORNERS: usize = 24;

/// The gloom at every corner of a map's cells. Cell (x, y) has the corners from (x, y) to (x + 1, y + 1).
pub fn gloom_at_corners(is_rock: &Grid<bool>) -> Grid<u8> {
    let is_top = Grid::from_fn(is_rock.size(), |cell| {
        (0..=FACE_ROWS).all(|down| is_rock.clamped(cell.by(0, down)))
    });
    let is_within_top = Grid::from_fn(is_rock.size().by(1, 1), |corner| {
        [(-1, -1), (0, -1), (-1, 0), (0, 0)]
            .iter()
            .all(|(dx, dy)| is_top.clamped(corner.by(*dx, *dy)))
    });
    let mut is_dark = spread(&is_within_top, false);
    let inland = is_dark.bounds().grown(-1);
    for part in is_dark.connected_parts(|is_dark| is_dark) {
        if part.len() < LEAST_DARK_CORNERS && part.iter().all(|corner| inland.has(*corner)) {
            for corner in part {
                is_dark[corner] = false;
            }
        }
    }
    let is_black = spread(&is_dark, false);
    let is_near_dark = spread(&is_dark, true);
    Grid::from_fn(is_dark.size(), |corner| {
        if is_black[corner] {
            BLACK
        } else if is_dark[corner] {
            DARK
        } else if is_near_dark[corner] {
            NEAR_DARK
        } else {
            0
        }
    })
}

/// A grid in which `value` has spread to its eight neighbours.
fn spread(grid: &Grid<bool>, value: bool) -> Grid<bool> {
    let along = |grid: &Grid<bool>, step: Cell| {
        Grid::from_fn(grid.size(), |cell| {
            let near = [cell - step, cell, cell + step];
            near.iter().any(|near| grid.clamped(*near) == value) == value
        })
    };
    along(&along(grid, Cell::new(1, 0)), Cell::new(0, 1))
}

/// The gloom at a point of a tile, between that of its `corners`, which are in reading order.
pub(super) fn gloom_at(corners: [u8; 4], point: Point, tile: i32) -> i32 {
    let [north_west, north_east, south_west, south_east] = corners.map(i32::from);
    let between = |from: i32, to: i32, along: i32| from * (tile - along) + to * along;
    let north = between(north_west, north_east, point.x);
    let south = between(south_west, south_east, point.x);
    let area = tile * tile;
    // A half is rounded down, which keeps the plates along the brink lit.
    (between(north, south, point.y) + area * 2 / 5) / area
}
