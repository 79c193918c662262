//! Reading a whole PNG into memory.

use std::io::Cursor;

use super::animation::{decode_animation, is_animated};
use super::rgba_reader::RgbaReader;
use crate::picture::Picture;
use crate::picture::error::BadPicture;

/// Deflate cannot shrink any data by more than this factor.
const MAX_DEFLATE_RATIO: usize = 1032;

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(crate) fn decode_png(bytes: &[u8]) -> Result<Picture, BadPicture> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(BadPicture::new)?;
    let size = BadPicture::check_size(header.width, header.height)?;
    if header.raw_bytes() / MAX_DEFLATE_RATIO > bytes.len() {
        return Err(BadPicture::new(
            "it is too short for the size that it claims",
        ));
    }
    // The `png` crate counts one row of every frame against its memory limit, so an animation needs more than
    // the default.
    let mut limits = png::Limits::default();
    limits.bytes += 16 * size.x as usize * size.y as usize;
    decoder.set_limits(limits);

    let mut reader = RgbaReader::new(decoder)?;
    if is_animated(reader.info()) {
        return decode_animation(reader, size);
    }
    Ok(Picture::new(vec![reader.next_frame()?], Vec::new()))
}
