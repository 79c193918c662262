//! Putting one pixel of an Aseprite file on a canvas.

use super::blend::BlendMode;
use super::header::Depth;
use super::palette::Palette;
use crate::color::{CLEAR, Rgba};

/// How the pixels of one cel (a layer's image in one frame) or of one group of layers are put on a canvas.
pub(super) struct Brush<'a> {
    pub depth: Depth,
    pub palette: &'a Palette,
    pub mode: BlendMode,
    pub opacity: u8,
}

impl Brush<'_> {
    /// Draws pixel number `index` of `pixels` on `target`. `pixels` holds bytes in the file's colour depth.
    pub(super) fn draw(&self, pixels: &[u8], index: usize, target: &mut Rgba) {
        let pixel = &pixels[index * self.depth.bytes_per_pixel()..];
        if let Some(color) = self.color_of(pixel) {
            *target = self.blend(*target, color);
        }
    }

    /// `None` for a pixel that leaves what is under it alone.
    fn color_of(&self, pixel: &[u8]) -> Option<Rgba> {
        let color = match self.depth {
            Depth::Indexed { transparent } if pixel[0] == transparent => return None,
            Depth::Indexed { .. } => return self.palette.get(pixel[0]),
            Depth::Grayscale => [pixel[0], pixel[0], pixel[0], pixel[1]],
            Depth::Rgba => [pixel[0], pixel[1], pixel[2], pixel[3]],
        };
        if color == CLEAR { None } else { Some(color) }
    }

    /// Blends `top` onto `below` as Aseprite's export does, which works in the file's own colour depth:
    /// grayscale has fewer blend modes, and indexed pixels are not blended at all.
    pub(super) fn blend(&self, below: Rgba, top: Rgba) -> Rgba {
        match self.depth {
            Depth::Rgba => self.mode.blend(below, top, self.opacity),
            Depth::Grayscale => self.mode.in_grayscale().blend(below, top, self.opacity),
            Depth::Indexed { .. } => top,
        }
    }
}
