//! Reading pictures.

use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, Limits, RgbaImage};
use world::{Cell, Code, Grid, limit};

use crate::{Rgba, aseprite};

/// No data deflates to less than this share of itself.
const MOST_DEFLATED: usize = 1032;
/// Bytes for what a PNG holds beside its pixels, such as a colour profile.
const MOST_BESIDE: u64 = 64 << 20;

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

    pub fn too_large() -> Self {
        Self {
            code: Code::Limit,
            why: format!("this file is larger than the limit of {} MiB", limit::PICTURE_BYTES >> 20),
        }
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

pub(crate) fn pixels_of(image: RgbaImage) -> Grid<Rgba> {
    Grid::from_values(image.width() as i32, bytemuck::cast_slice_box(image.into_raw().into_boxed_slice()).into_vec())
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
    let mut reader = png::Decoder::new(Cursor::new(bytes));
    let header = reader.read_header_info().map_err(BadPicture::new)?;
    BadPicture::check_size(header.width, header.height)?;
    if header.raw_bytes() / MOST_DEFLATED > bytes.len() {
        return Err(BadPicture::new("it is too short for the size that it claims"));
    }
    // The library would panic on this.
    if reader
        .read_info()
        .map_err(BadPicture::new)?
        .info()
        .palette
        .as_ref()
        .is_some_and(|palette| palette.len() % 3 != 0)
    {
        return Err(BadPicture::new("its palette is damaged"));
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_BESIDE);
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(BadPicture::new)?;
    let image = DynamicImage::from_decoder(decoder).map_err(BadPicture::new)?.into_rgba8();
    Ok(Picture { frames: vec![pixels_of(image)], lit: None, ms: None })
}
