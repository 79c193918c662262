//! The three PNG pixel formats whose rows can be cut into tiles as they are stored, with no conversion.

use png::{BitDepth, ColorType};

use crate::color::{OPAQUE, Rgba};

/// How the bytes of a row stand for colours.
pub(crate) enum PixelFormat {
    /// One byte per pixel, which is an index into these 256 colours.
    Indexed(Vec<Rgba>),
    Rgb,
    Rgba,
}

impl PixelFormat {
    /// `None` for a PNG that is stored in any other way.
    pub(super) fn of(info: &png::Info) -> Option<Self> {
        if info.bit_depth != BitDepth::Eight {
            return None;
        }
        match info.color_type {
            ColorType::Indexed => Some(Self::Indexed(palette_colors(info))),
            ColorType::Rgb if info.trns.is_none() => Some(Self::Rgb),
            ColorType::Rgba => Some(Self::Rgba),
            _ => None,
        }
    }

    pub(crate) fn bytes_per_pixel(&self) -> usize {
        match self {
            Self::Indexed(_) => 1,
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }

    /// The colours of some pixels.
    pub(crate) fn colors(&self, bytes: &[u8]) -> Vec<Rgba> {
        match self {
            Self::Indexed(colors) => bytes
                .iter()
                .map(|index| colors[usize::from(*index)])
                .collect(),
            Self::Rgb => bytes
                .chunks(3)
                .map(|rgb| [rgb[0], rgb[1], rgb[2], OPAQUE])
                .collect(),
            Self::Rgba => bytes.as_chunks().0.to_vec(),
        }
    }
}

/// A colour for every value of a byte. Those past the end of the file's palette are black.
fn palette_colors(info: &png::Info) -> Vec<Rgba> {
    let (entries, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
    let alphas = info.trns.as_deref().unwrap_or_default();
    let color = |index: usize| {
        let [red, green, blue] = entries.get(index).copied().unwrap_or_default();
        [
            red,
            green,
            blue,
            alphas.get(index).copied().unwrap_or(OPAQUE),
        ]
    };
    (0..=usize::from(u8::MAX)).map(color).collect()
}
