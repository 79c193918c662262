//! Writing the day and night PNGs of a packed atlas. A *sheet* is a picture of tiles in rows, and a *slot* is
//! one of its squares.

use std::io;
use std::iter::repeat_n;

use indexmap::IndexSet;
use runtime::Size;
use rustc_hash::FxBuildHasher;

use super::packing::Packing;
use super::slots::{Slot, TileFrame};
use crate::color::Color;
use crate::png::compress::{CompressedRows, Effort, RowCompressor};
use crate::png::encode::{day_and_night, png_file};
use crate::png::palette::Palette;
use crate::tile::Tile;

/// The index of [`Color::CLEAR`] among a sheet's colours.
const CLEAR_INDEX: usize = 0;

/// A PNG of `tiles` in rows of `columns`, in their day colours, such as the frames of a door opening. Each
/// tile is `tile` pixels a side, and only its first frame is drawn.
pub fn sheet_png(tiles: &[Tile], columns: usize, tile: i32) -> io::Result<Vec<u8>> {
    let slots: Vec<Slot> = tiles
        .iter()
        .map(|tile| Some(TileFrame { tile, frame: 0 }))
        .collect();
    let packing = Packing {
        columns,
        extrude: 0,
    };
    let sheet = Sheet::new(&slots, tile as usize, packing);
    let palette = sheet.day_palette();
    png_file(sheet.size(), &palette, &sheet.compress(&palette)?)
}

/// The size in pixels of a picture with `slots` slots, whose tiles are `side` pixels a side.
pub(super) fn sheet_size(slots: usize, side: usize, packing: Packing) -> Size {
    Size::new(packing.columns as i32, packing.rows(slots) as i32) * packing.pitch(side) as i32
}

/// The slots of an atlas, with one list of colours for them all.
pub(super) struct Sheet<'a> {
    /// `None` for padding.
    slots: Vec<Option<SlotPixels<'a>>>,
    colors: IndexSet<Color, FxBuildHasher>,
    /// Pixels along a tile's side.
    side: usize,
    packing: Packing,
}

/// The frame that one slot shows.
struct SlotPixels<'a> {
    /// Indices into `sheet_colors`.
    pixels: &'a [u16],
    /// For each of the tile's colours, its index among the sheet's.
    sheet_colors: Vec<usize>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(slots: &[Slot<'a>], side: usize, packing: Packing) -> Self {
        let mut colors = IndexSet::from_iter([Color::CLEAR]);
        let mut pixels_of = |TileFrame { tile, frame }: TileFrame<'a>| SlotPixels {
            pixels: tile.frame(frame),
            sheet_colors: tile
                .colors()
                .iter()
                .map(|color| colors.insert_full(*color).0)
                .collect(),
        };
        Self {
            slots: slots.iter().map(|slot| slot.map(&mut pixels_of)).collect(),
            colors,
            side,
            packing,
        }
    }

    pub(super) fn day_and_night_pngs(&self) -> io::Result<[Vec<u8>; 2]> {
        let day = self.day_palette();
        let night = Palette::new(self.colors.iter().map(|color| color.night));
        day_and_night(self.size(), &day, &night, |palette| self.compress(palette))
    }

    fn size(&self) -> Size {
        sheet_size(self.slots.len(), self.side, self.packing)
    }

    fn day_palette(&self) -> Palette {
        Palette::new(self.colors.iter().map(|color| color.day))
    }

    fn compress(&self, palette: &Palette) -> io::Result<CompressedRows> {
        let Packing { columns, extrude } = self.packing;
        let pitch = self.packing.pitch(self.side);
        let mut compressor = RowCompressor::new(Effort::Thorough);
        let mut row = Vec::new();
        for y in 0..self.size().y as usize {
            let first_slot = y / pitch * columns;
            let y_in_tile = (y % pitch).saturating_sub(extrude).min(self.side - 1);
            row.clear();
            for slot in first_slot..first_slot + columns {
                match self.slots.get(slot) {
                    Some(Some(slot)) => {
                        palette.append_pixels(&mut row, self.extruded_row(slot, y_in_tile))
                    }
                    _ => palette.append_pixels(&mut row, repeat_n(CLEAR_INDEX, pitch)),
                }
            }
            compressor.push(&row)?;
        }
        compressor.finish()
    }

    /// One row of a tile with its first and last pixels repeated `extrude` times, as indices among the
    /// sheet's colours.
    fn extruded_row(&self, slot: &SlotPixels, y: usize) -> impl Iterator<Item = usize> {
        let pixels = &slot.pixels[y * self.side..][..self.side];
        let before = repeat_n(&pixels[0], self.packing.extrude);
        let after = repeat_n(&pixels[self.side - 1], self.packing.extrude);
        before
            .chain(pixels)
            .chain(after)
            .map(|pixel| slot.sheet_colors[usize::from(*pixel)])
    }
}
