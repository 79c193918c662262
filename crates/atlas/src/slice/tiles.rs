//! The tiles of an atlas that is sliced from pictures, and looking a tile up among them, perhaps mirrored.

use rustc_hash::FxHashMap;

use crate::color::{ALPHA, CLEAR, Rgba};

/// The tile of the atlas that one cell of a picture shows.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile {
    /// -1 for a clear cell.
    pub index: i32,
    /// Bit flags: 1 if the tile is flipped horizontally, and 2 if it is flipped vertically.
    pub flips: u8,
}

const CLEAR_INDEX: i32 = -1;
const UNFLIPPED: u8 = 0;
const HORIZONTAL: u8 = 1;
const VERTICAL: u8 = 2;

/// A tile's pixels, row by row. Every fully transparent one is [`CLEAR`].
pub(super) type Pixels = Box<[Rgba]>;

/// Tiles in the order of the atlas.
#[derive(Debug)]
pub(super) struct SlicedTiles {
    /// Pixels along a tile's side.
    side: usize,
    /// Whether mirrored tiles count as one.
    merges_flips: bool,
    tiles: Vec<Pixels>,
    /// The first index of each tile. A tile can occur twice only among those that [`SlicedTiles::keep`] took
    /// from an earlier atlas.
    indices: FxHashMap<Pixels, i32>,
}

impl SlicedTiles {
    pub(super) fn new(side: usize, merges_flips: bool) -> Self {
        Self {
            side,
            merges_flips,
            tiles: Vec::new(),
            indices: FxHashMap::default(),
        }
    }

    pub(super) fn side(&self) -> usize {
        self.side
    }

    pub(super) fn as_slice(&self) -> &[Pixels] {
        &self.tiles
    }

    /// Adds the tiles of an earlier atlas as they stand, but for the clear ones that pad its end.
    pub(super) fn keep(&mut self, mut tiles: Vec<Vec<Rgba>>) {
        while tiles.last().is_some_and(|tile| is_clear(tile)) {
            tiles.pop();
        }
        for tile in tiles {
            self.push(without_hidden_colors(tile));
        }
    }

    /// Finds a tile, and adds it if it is new.
    pub(super) fn place(&mut self, tile: Vec<Rgba>) -> PlacedTile {
        if is_clear(&tile) {
            return PlacedTile {
                index: CLEAR_INDEX,
                flips: UNFLIPPED,
            };
        }
        let tile = without_hidden_colors(tile);
        if let Some(index) = self.indices.get(&tile) {
            return PlacedTile {
                index: *index,
                flips: UNFLIPPED,
            };
        }
        if self.merges_flips {
            for flips in [HORIZONTAL, VERTICAL, HORIZONTAL | VERTICAL] {
                if let Some(index) = self.indices.get(&self.flipped(&tile, flips)) {
                    return PlacedTile {
                        index: *index,
                        flips,
                    };
                }
            }
        }
        PlacedTile {
            index: self.push(tile),
            flips: UNFLIPPED,
        }
    }

    /// Adds a tile at the end, and gives its index.
    fn push(&mut self, tile: Pixels) -> i32 {
        let index = self.tiles.len() as i32;
        self.indices.entry(tile.clone()).or_insert(index);
        self.tiles.push(tile);
        index
    }

    fn flipped(&self, tile: &[Rgba], flips: u8) -> Pixels {
        let mut flipped = Vec::with_capacity(tile.len());
        for y in 0..self.side {
            let source_y = if flips & VERTICAL == 0 {
                y
            } else {
                self.side - 1 - y
            };
            let row = &tile[source_y * self.side..][..self.side];
            if flips & HORIZONTAL == 0 {
                flipped.extend(row);
            } else {
                flipped.extend(row.iter().rev());
            }
        }
        flipped.into()
    }
}

fn is_clear(tile: &[Rgba]) -> bool {
    tile.iter().all(|pixel| pixel[ALPHA] == 0)
}

/// Drops the colour of fully transparent pixels, so that tiles which look alike are equal.
fn without_hidden_colors(mut tile: Vec<Rgba>) -> Pixels {
    for pixel in &mut tile {
        if pixel[ALPHA] == 0 {
            *pixel = CLEAR;
        }
    }
    tile.into()
}
