//! The orders in which other tools arrange their sheets of autotiles.
//!
//! A table lists, in reading order, the neighbours that each tile *joins*, which are those of the
//! same terrain. They are written as the sum of north 1, north-east 2, and so on clockwise to
//! north-west 128. Each function gives the number of a tile in its sheet.

const NORTH: u8 = 1;
const EAST: u8 = 4;
const SOUTH: u8 = 16;
const WEST: u8 = 64;
/// Stands for an empty place in a sheet. No real tile has this value, since none joins only a corner.
const GAP: u8 = 2;

/// Godot's template for "3x3 (minimal)" autotiles.
#[rustfmt::skip]
const GODOT: [u8; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, GAP, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
];
const GODOT_COLUMNS: i32 = 12;

/// The shapes of an RPG Maker floor autotile, by number: inner corners, one side, two, three, and
/// all four.
#[rustfmt::skip]
const RPG_MAKER: [u8; 47] = [
    255, 127, 253, 125, 247, 119, 245, 117,
    223,  95, 221,  93, 215,  87, 213,  85,
     31,  29,  23,  21, 124, 116,  92,  84,
    241, 209, 113,  81, 199,  71, 197,  69,
     17,  68,  28,  20, 112,  80, 193,  65,
      7,   5,  16,   4,   1,  64,   0,
];

/// The `dual-grid` layout, whose tiles lie half a cell off the map's grid and are arranged to fit
/// together on the sheet. Each value is that tile's number in the `dual` layout.
#[rustfmt::skip]
const DUAL_GRID: [u8; 16] = [
    4, 10, 13, 12,
    9, 14, 15,  7,
    2,  3, 11,  5,
    0,  8,  6,  1,
];

/// The `minitiles` layout. Each value is that tile's number in the `quarters` layout.
const MINITILES: [u8; 5] = [3, 1, 2, 4, 0];

pub(super) fn bitmask(joined: u8) -> i32 {
    sum_of_sides(joined, [NORTH, EAST, SOUTH, WEST])
}

pub(super) fn bitmask_nwes(joined: u8) -> i32 {
    sum_of_sides(joined, [NORTH, WEST, EAST, SOUTH])
}

pub(super) fn godot_4x4(joined: u8) -> Option<i32> {
    // The tiles that join no corner are the first four columns of the larger template.
    let tile = godot_12x4(joined & (NORTH | EAST | SOUTH | WEST))?;
    Some(tile / GODOT_COLUMNS * 4 + tile % GODOT_COLUMNS)
}

pub(super) fn godot_12x4(joined: u8) -> Option<i32> {
    find(&GODOT, joined)
}

pub(super) fn rpg_maker_47(joined: u8) -> Option<i32> {
    find(&RPG_MAKER, joined)
}

pub(super) fn dual_grid(dual_tile: i32) -> Option<i32> {
    find(&DUAL_GRID, dual_tile as u8)
}

pub(super) fn minitiles(quarters_tile: i32) -> Option<i32> {
    find(&MINITILES, quarters_tile as u8)
}

/// The sum of the joined sides, where `sides` are worth 1, 2, 4 and 8.
fn sum_of_sides(joined: u8, sides: [u8; 4]) -> i32 {
    let mut sum = 0;
    for (bit, side) in sides.into_iter().enumerate() {
        if joined & side != 0 {
            sum += 1 << bit;
        }
    }
    sum
}

fn find(table: &[u8], wanted: u8) -> Option<i32> {
    let index = table.iter().position(|tile| *tile == wanted)?;
    Some(index as i32)
}
