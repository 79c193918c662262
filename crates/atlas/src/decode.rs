//! Reading pictures.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, RgbaImage};
use world::{Cell, Code, Grid, limit};

use crate::{Rgba, aseprite};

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
        if width == 0 || height == 0 {
            return Err(Self::new("it is empty"));
        }
        Ok(Cell::new(width as i32, height as i32))
    }
}

#[derive(Debug)]
pub struct Picture {
    /// At least one, all of one size.
    pub frames: Vec<Grid<Rgba>>,
    /// What glows at night, frame by frame.
    pub lit: Option<Vec<Grid<Rgba>>>,
    /// How long a frame lasts, if the file says.
    pub ms: Option<u32>,
}

pub(crate) fn pixels_of(image: &RgbaImage) -> Grid<Rgba> {
    let mut pixels = Grid::new(Cell::new(image.width() as i32, image.height() as i32), [0; 4]);
    pixels.values_mut().as_flattened_mut().copy_from_slice(image);
    pixels
}

/// An Aseprite file, or any PNG as it is stored: gamma and colour profiles are ignored.
pub fn decode(bytes: &[u8]) -> Result<Picture, BadPicture> {
    if aseprite::is_aseprite(bytes) {
        return aseprite::decode(bytes);
    }
    if !bytes.starts_with(b"\x89PNG") {
        return Err(BadPicture::new(if bytes.is_empty() {
            "the file is empty"
        } else {
            "it is neither a PNG nor an Aseprite file"
        }));
    }
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(BadPicture::new)?;
    BadPicture::check_size(decoder.dimensions().0, decoder.dimensions().1)?;
    let image = DynamicImage::from_decoder(decoder).map_err(BadPicture::new)?.into_rgba8();
    Ok(Picture { frames: vec![pixels_of(&image)], lit: None, ms: None })
}
