//! Cels: what one layer holds in one frame.

use runtime::{Point, Rect, Size};

use super::data::Data;
use super::fields::{Fields, unknown};
use super::tileset::TileFormat;
use crate::picture::error::BadPicture;

// The types of cel.
const RAW_IMAGE: u16 = 0;
const LINKED: u16 = 1;
const COMPRESSED_IMAGE: u16 = 2;
const COMPRESSED_TILEMAP: u16 = 3;

/// An image or a tilemap, placed on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    /// Its top left pixel.
    pub corner: Point,
    pub opacity: u8,
    /// How many layers above its own layer the cel is drawn; below it if negative.
    pub z_index: i16,
    pub content: CelContent<'a>,
}

/// The part of a cel that can be shared: a linked cel reuses the content of a cel in an earlier frame.
#[derive(Clone, Copy)]
pub(super) struct CelContent<'a> {
    /// In pixels, or for a tilemap in tiles.
    pub size: Size,
    pub data: Data<'a>,
    /// `None` for an image.
    pub tile_format: Option<TileFormat>,
}

impl<'a> Cel<'a> {
    /// Reads what follows the index of the layer in a chunk. `earlier_cel` gives that layer's cel in an earlier frame.
    /// The result is `None` for a link to a frame in which the layer is empty.
    pub(super) fn read(
        mut chunk: Fields<'a>,
        earlier_cel: impl Fn(usize) -> Option<Self>,
    ) -> Result<Option<Self>, BadPicture> {
        let corner = chunk.point()?;
        let opacity = chunk.byte()?;
        let kind = chunk.word()?;
        let z_index = chunk.short()?;
        chunk.skip(5)?; // Reserved.
        let content = if kind == LINKED {
            let Some(linked) = earlier_cel(chunk.word()?.into()) else {
                return Ok(None);
            };
            linked.content
        } else {
            CelContent::read(chunk, kind)?
        };
        Ok(Some(Self {
            corner,
            opacity,
            z_index,
            content,
        }))
    }
}

impl<'a> CelContent<'a> {
    fn read(mut chunk: Fields<'a>, kind: u16) -> Result<Self, BadPicture> {
        let size = chunk.size()?;
        let tile_format = match kind {
            RAW_IMAGE | COMPRESSED_IMAGE => None,
            COMPRESSED_TILEMAP => Some(TileFormat::read(&mut chunk)?),
            _ => return Err(unknown("cel type", kind)),
        };
        let data = if kind == RAW_IMAGE {
            Data::Raw(chunk.rest())
        } else {
            Data::Zlib(chunk.rest())
        };
        Ok(Self {
            size,
            data,
            tile_format,
        })
    }

    /// How many pixels or tiles it has.
    pub(super) fn area(&self) -> u64 {
        Rect::at(Point::default(), self.size).area()
    }
}
