//! Tilesets, and the entries by which a tilemap names their tiles.

use runtime::{Point, Rect, Size};

use super::data::Data;
use super::fields::{Fields, unknown};
use crate::picture::error::BadPicture;

// A tileset's flags.
const LINKS_TO_FILE: u32 = 1;
const HAS_TILES: u32 = 2;
const ZERO_IS_EMPTY: u32 = 4;

/// How many bytes each entry of a tilemap has, and the masks of its bits.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub entry_bytes: usize,
    id_mask: u32,
    x_flip_mask: u32,
    y_flip_mask: u32,
    diagonal_flip_mask: u32,
}

impl TileFormat {
    pub(super) fn read(chunk: &mut Fields) -> Result<Self, BadPicture> {
        let bits = chunk.word()?;
        if !matches!(bits, 8 | 16 | 32) {
            return Err(unknown("number of bits per tile", bits));
        }
        let format = Self {
            entry_bytes: usize::from(bits / 8),
            id_mask: chunk.dword()?,
            x_flip_mask: chunk.dword()?,
            y_flip_mask: chunk.dword()?,
            diagonal_flip_mask: chunk.dword()?,
        };
        chunk.skip(10)?; // Reserved.
        Ok(format)
    }

    /// One of the entries of a tilemap.
    pub(super) fn entry(self, entries: &[u8], index: usize) -> u32 {
        let mut bytes = [0; 4];
        bytes[..self.entry_bytes]
            .copy_from_slice(&entries[index * self.entry_bytes..][..self.entry_bytes]);
        u32::from_le_bytes(bytes)
    }
}

/// The tiles that tilemap layers draw with.
pub(super) struct Tileset<'a> {
    pub id: u32,
    /// In pixels.
    pub tile_size: Size,
    count: u32,
    /// The entry of a tilemap that draws nothing.
    empty_entry: u32,
    /// The tiles, one under another.
    pub data: Data<'a>,
}

impl<'a> Tileset<'a> {
    /// `None` for a tileset whose tiles are only in another file.
    pub(super) fn read(mut chunk: Fields<'a>) -> Result<Option<Self>, BadPicture> {
        let id = chunk.dword()?;
        let flags = chunk.dword()?;
        let count = chunk.dword()?;
        let tile_size = chunk.picture_size()?;
        chunk.skip(16)?; // The number that the editor shows for the first tile, and reserved bytes.
        chunk.string()?; // Its name.
        if flags & LINKS_TO_FILE != 0 {
            chunk.skip(8)?; // Which tileset of which other file it is a copy of.
        }
        if flags & HAS_TILES == 0 {
            return Ok(None);
        }
        let data = if count == 0 {
            Data::Raw(&[])
        } else {
            let length = chunk.dword()?;
            Data::Zlib(chunk.bytes(length as usize)?)
        };
        Ok(Some(Self {
            id,
            tile_size,
            count,
            empty_entry: if flags & ZERO_IS_EMPTY != 0 {
                0
            } else {
                u32::MAX
            },
            data,
        }))
    }

    /// How many pixels its tiles have in all.
    pub(super) fn area(&self) -> u64 {
        self.tile_bounds().area() * u64::from(self.count)
    }

    /// The index, among the tileset's pixels, of the pixel shown at `point` within the tile that a tilemap's
    /// `entry` names, with the entry's flips applied. `None` where nothing is drawn.
    pub(super) fn pixel_index(
        &self,
        entry: u32,
        format: TileFormat,
        mut point: Point,
    ) -> Option<usize> {
        let tile = (entry & format.id_mask).checked_shr(format.id_mask.trailing_zeros())?;
        if entry == self.empty_entry || tile >= self.count {
            return None;
        }
        if entry & format.x_flip_mask != 0 {
            point.x = self.tile_size.x - 1 - point.x;
        }
        if entry & format.y_flip_mask != 0 {
            point.y = self.tile_size.y - 1 - point.y;
        }
        if entry & format.diagonal_flip_mask != 0 {
            point = Point::new(point.y, point.x);
        }
        // A diagonal flip can lead out of a tile that is not square.
        if !self.tile_bounds().has(point) {
            return None;
        }
        let y = tile as usize * self.tile_size.y as usize + point.y as usize;
        Some(y * self.tile_size.x as usize + point.x as usize)
    }

    fn tile_bounds(&self) -> Rect {
        Rect::at(Point::default(), self.tile_size)
    }
}
