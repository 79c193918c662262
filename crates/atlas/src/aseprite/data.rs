//! The pixel or tile data of a cel (a layer's image in one frame) or of a tileset, which stays compressed
//! until it is drawn.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use super::fields::damaged;
use crate::picture::error::BadPicture;

/// Some bytes of the file, and how they are compressed.
#[derive(Clone, Copy)]
pub(super) enum Data<'a> {
    Raw(&'a [u8]),
    Zlib(&'a [u8]),
}

impl<'a> Data<'a> {
    /// The first `length` bytes after decompression. It is an error if there are fewer.
    pub(super) fn unpack(self, length: usize) -> Result<Cow<'a, [u8]>, BadPicture> {
        match self {
            Self::Raw(bytes) => bytes.get(..length).map(Cow::Borrowed).ok_or_else(damaged),
            Self::Zlib(packed) => inflate(packed, length).map(Cow::Owned),
        }
    }
}

fn inflate(packed: &[u8], length: usize) -> Result<Vec<u8>, BadPicture> {
    let mut stream = sirocco::inflate::Reader::new(sirocco::Format::Zlib, packed);
    let mut bytes = Vec::new();
    let result = stream.by_ref().take(length as u64).read_to_end(&mut bytes);
    if result.is_err() || bytes.len() < length {
        return Err(damaged());
    }
    // Reading past the last pixel verifies the zlib checksum. A missing checksum is accepted, as it is by
    // Aseprite.
    if let Err(error) = stream.read(&mut [0])
        && error.kind() != ErrorKind::UnexpectedEof
    {
        return Err(damaged());
    }
    Ok(bytes)
}
