//! Reading a picture in whichever format it is.

use crate::aseprite::{self, Glow};
use crate::picture::Picture;
use crate::picture::error::BadPicture;
use crate::png::decode::{decode_png, is_png};

/// Decodes an Aseprite file to the pixels that Aseprite would export, or a PNG to the pixels that it stores.
/// Gamma and colour profiles are ignored.
pub fn decode(bytes: &[u8]) -> Result<Picture, BadPicture> {
    decode_with(bytes, Glow::Merged)
}

/// As [`decode`], but `glow` chooses whether an Aseprite file's layers named `lit`, which glow at night, are
/// kept apart from the other layers.
pub fn decode_with(bytes: &[u8], glow: Glow) -> Result<Picture, BadPicture> {
    if aseprite::is_aseprite(bytes) {
        aseprite::decode(bytes, glow)
    } else if is_png(bytes) {
        decode_png(bytes)
    } else if bytes.is_empty() {
        Err(BadPicture::new("the file is empty"))
    } else {
        Err(BadPicture::new("it is neither a PNG nor an Aseprite file"))
    }
}
