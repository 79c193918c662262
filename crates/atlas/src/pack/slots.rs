//! Giving each frame of each tile a slot of the atlas.

use std::cmp::Reverse;

use super::numbering::UsedTiles;
use crate::tile::Tile;

/// One frame of a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct TileFrame<'a> {
    pub tile: &'a Tile,
    pub frame: usize,
}

impl TileFrame<'_> {
    pub(super) fn in_season(self, season: usize) -> Self {
        Self {
            tile: self.tile.in_season(season),
            frame: self.frame,
        }
    }
}

/// A square of the atlas; `None` for padding.
pub(super) type Slot<'a> = Option<TileFrame<'a>>;

/// An animated tile of the atlas.
#[derive(Clone, Debug, PartialEq)]
pub struct TileAnimation {
    /// The index of the first frame; the others follow it in the same row.
    pub tile: u32,
    /// How many milliseconds each frame lasts.
    pub durations: Vec<u32>,
}

impl TileAnimation {
    /// Each frame's index, and how long it lasts.
    pub fn frames(&self) -> impl Iterator<Item = (u32, u32)> {
        (self.tile..).zip(self.durations.iter().copied())
    }
}

/// Tiles in the slots of an atlas of some width.
pub(super) struct Arrangement<'a> {
    /// In reading order.
    pub slots: Vec<Slot<'a>>,
    pub animations: Vec<TileAnimation>,
    /// The slot of each tile's first frame, by the tile's index in [`UsedTiles`].
    pub first_slots: Vec<u32>,
}

/// Arranges tiles in rows of `columns`, with all the frames of a tile in one row.
pub(super) fn arrange<'a>(used: &UsedTiles<'a>, columns: usize) -> Arrangement<'a> {
    // The tiles with the most frames go first. In that order, keeping each tile's frames in one row takes
    // almost no padding.
    let mut order: Vec<(usize, &Tile)> = used.iter().copied().enumerate().collect();
    order.sort_by_key(|(_, tile)| Reverse(tile.frame_count()));

    let mut slots = Vec::new();
    let mut animations = Vec::new();
    let mut first_slots = vec![0; used.len()];
    for (number, tile) in order {
        if slots.len() % columns + tile.frame_count() > columns {
            slots.resize(slots.len().next_multiple_of(columns), None);
        }
        let first_slot = slots.len() as u32;
        first_slots[number] = first_slot;
        if tile.frame_count() > 1 {
            animations.push(TileAnimation {
                tile: first_slot,
                durations: tile.durations().to_vec(),
            });
        }
        for frame in 0..tile.frame_count() {
            slots.push(Some(TileFrame { tile, frame }));
        }
    }
    Arrangement {
        slots,
        animations,
        first_slots,
    }
}
