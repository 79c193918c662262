//! The header of an Aseprite file.

use runtime::Size;

use super::fields::{Fields, unknown};
use crate::picture::error::BadPicture;

const HEADER_BYTES: usize = 128;

// The header's flags.
const HAS_LAYER_OPACITY: u32 = 1;
const COMPOSES_GROUPS: u32 = 2;

/// What holds for the whole file.
pub(super) struct Header {
    /// At least 1.
    pub frame_count: usize,
    /// In pixels.
    pub size: Size,
    pub depth: Depth,
    /// Whether the opacity field of each layer is valid. If it is not, every layer has full opacity.
    pub has_layer_opacity: bool,
    /// Whether a group is drawn by itself first, and then blended as one layer.
    pub composes_groups: bool,
    /// How many milliseconds a frame lasts that has no duration of its own.
    pub default_ms: u16,
    /// The length of the palette; 0 in old files.
    pub color_count: usize,
}

/// How pixels are stored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Rgba,
    /// A grey and an alpha.
    Grayscale,
    /// An index into the palette. A pixel whose index is `transparent` draws nothing.
    Indexed {
        transparent: u8,
    },
}

impl Depth {
    pub(super) fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grayscale => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

impl Header {
    pub(super) fn read(file: &mut Fields) -> Result<Self, BadPicture> {
        let mut header = Fields::new(file.bytes(HEADER_BYTES)?);
        header.skip(6)?; // The file's size and magic number.
        let frame_count = header.word()?.into();
        let size = header.picture_size()?;
        let bits_per_pixel = header.word()?;
        let flags = header.dword()?;
        let default_ms = header.word()?.max(1);
        header.skip(8)?; // Reserved.
        let transparent = header.byte()?;
        header.skip(3)?; // Reserved.
        let color_count = header.word()?.into();
        // The pixel aspect ratio and the editor's grid follow. Neither affects the exported pixels.

        let depth = match bits_per_pixel {
            32 => Depth::Rgba,
            16 => Depth::Grayscale,
            8 => Depth::Indexed { transparent },
            _ => return Err(unknown("colour depth", bits_per_pixel)),
        };
        if frame_count == 0 {
            return Err(BadPicture::new("it has no frames"));
        }
        Ok(Self {
            frame_count,
            size,
            depth,
            has_layer_opacity: flags & HAS_LAYER_OPACITY != 0,
            composes_groups: flags & COMPOSES_GROUPS != 0,
            default_ms,
            color_count,
        })
    }
}
