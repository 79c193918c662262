//! Reading PNGs.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder};
use world::{Cell, Code, Grid, limit};

use crate::Rgba;

/// Why a picture was refused.
#[derive(Debug)]
pub struct BadPicture {
    pub code: Code,
    pub why: String,
}

impl BadPicture {
    pub fn new(why: impl std::fmt::Display) -> Self {
        Self { code: Code::BadPicture, why: format!("this picture cannot be read: {why}") }
    }

    /// Refuses a size past the limit, before any memory is taken for it.
    pub fn check_size(width: u32, height: u32) -> Result<Cell, Self> {
        if width.max(height) > limit::PICTURE_SIDE as u32 {
            let why =
                format!("this picture is {width} by {height} pixels, past the limit of {} a side", limit::PICTURE_SIDE);
            return Err(Self { code: Code::Limit, why });
        }
        Ok(Cell::new(width as i32, height as i32))
    }
}

/// Any PNG, as it is stored: gamma and colour profiles are ignored.
pub fn decode_png(bytes: &[u8]) -> Result<Grid<Rgba>, BadPicture> {
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(BadPicture::new)?;
    let size = BadPicture::check_size(decoder.dimensions().0, decoder.dimensions().1)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(BadPicture::new)?.into_rgba8();
    Ok(Grid::from_fn(size, |at| picture.get_pixel(at.x as u32, at.y as u32).0))
}
