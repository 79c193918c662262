//! The atlas of one scene or of many.

use std::io;

use runtime::Size;

use super::numbering::{Indices, Numbers, UsedTiles};
use super::packing::{Packing, TooLarge, fit_columns};
use super::sheet::{Sheet, sheet_size};
use super::slots::{Slot, TileAnimation, arrange};
use crate::scene::Scene;

/// Every tile that some scenes use, each once, in rows.
#[derive(Debug)]
pub struct Atlas<'a> {
    /// The project's packing settings, with `columns` changed to the number that the atlas really has.
    pub packing: Packing,
    pub animations: Vec<TileAnimation>,
    /// Pixels along a tile's side.
    pub tile: usize,
    /// The squares of the atlas in reading order. Each holds one frame of a tile, or is padding.
    slots: Vec<Slot<'a>>,
}

impl<'a> Atlas<'a> {
    /// One atlas for some scenes whose tiles are `tile` pixels a side, and the indices of each scene's tiles in it.
    pub fn pack(
        scenes: &'a [Scene],
        tile: i32,
        packing: Packing,
    ) -> Result<(Self, Vec<Indices>), TooLarge> {
        let side = tile as usize;
        let mut used = UsedTiles::default();
        let numbers: Vec<Numbers> = scenes
            .iter()
            .map(|scene| Numbers::assign(scene, &mut used))
            .collect();

        let most_frames = used
            .iter()
            .map(|tile| tile.frame_count())
            .max()
            .unwrap_or(1);
        let columns = fit_columns(
            packing.columns.max(most_frames),
            packing.pitch(side),
            |columns| arrange(&used, columns).slots.len(),
        )?;
        let arrangement = arrange(&used, columns);

        let indices = numbers
            .iter()
            .map(|numbers| numbers.to_indices(&arrangement.first_slots))
            .collect();
        let atlas = Self {
            packing: Packing { columns, ..packing },
            animations: arrangement.animations,
            tile: side,
            slots: arrangement.slots,
        };
        Ok((atlas, indices))
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> Size {
        sheet_size(self.slots.len(), self.tile, self.packing)
    }

    /// How many slots are taken, frames and padding included.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// How many tiles there are. An animated tile counts once, however many frames it has.
    pub fn distinct(&self) -> usize {
        let frames = self.slots.iter().flatten();
        frames.filter(|slot| slot.frame == 0).count()
    }

    /// How many rows of tiles there are.
    pub fn rows(&self) -> usize {
        self.packing.rows(self.slots.len())
    }

    /// The day picture and the night one.
    pub fn pngs(&self) -> io::Result<[Vec<u8>; 2]> {
        Sheet::new(&self.slots, self.tile, self.packing).day_and_night_pngs()
    }

    /// Likewise, in the season with this index.
    pub fn season_pngs(&self, season: usize) -> io::Result<[Vec<u8>; 2]> {
        let in_season = |slot: &Slot<'a>| slot.map(|frame| frame.in_season(season));
        let slots: Vec<Slot> = self.slots.iter().map(in_season).collect();
        Sheet::new(&slots, self.tile, self.packing).day_and_night_pngs()
    }
}
