//! Reading Aseprite files. `ah-asefile` draws them; a walk over the chunks adds what it lacks: a check of sizes
//! before memory is taken, the order of cels, and a way to leave layers out.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ah_asefile::{AsepriteFile, BlendMode, Layer};
use image::{RgbaImage, imageops};
use world::{Code, Grid, fold, limit};

use crate::Rgba;
use crate::decode::{BadPicture, Picture, pixels_of};

const HEADER: usize = 128;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const TILESET: usize = 0x2023;
/// All the pixels of one file, cels and frames each.
const MOST_PIXELS: usize = (limit::PICTURE_SIDE as usize).pow(2);

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

#[derive(Default)]
struct Outline {
    /// Where each layer's flags are in the file.
    layers: Vec<usize>,
    /// By frame and layer, for the cels that are drawn out of turn.
    z_indices: BTreeMap<(u32, u32), i16>,
    pixels: usize,
}

impl Outline {
    fn new(bytes: &[u8]) -> Option<Self> {
        let word = |at: usize| Some(usize::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
        let long = |at: usize| Some(word(at)? | (word(at + 2)? << 16));
        let mut outline = Self { pixels: word(6)? * word(8)? * word(10)?, ..Self::default() };
        let mut frame_at = HEADER;
        for frame in 0..word(6)? as u32 {
            let end = Some(frame_at + long(frame_at)?).filter(|end| (frame_at + 16..=bytes.len()).contains(end))?;
            let mut at = frame_at + 16;
            while at < end {
                let data = at + 6;
                match word(at + 4)? {
                    LAYER => outline.layers.push(word(data).map(|_| data)?),
                    CEL => {
                        let (z_index, is_link) = (word(data + 9)? as i16, word(data + 7)? == 1);
                        outline.z_indices.extend((z_index != 0).then_some(((frame, word(data)? as u32), z_index)));
                        outline.pixels += if is_link { 0 } else { word(data + 16)? * word(data + 18)? };
                    }
                    TILESET => {
                        outline.pixels = outline
                            .pixels
                            .saturating_add(long(data + 8)?.saturating_mul(word(data + 12)? * word(data + 14)?))
                    }
                    _ => {}
                }
                at = Some(at + long(at)?).filter(|next| (data..=end).contains(next))?;
            }
            frame_at = end;
        }
        Some(outline)
    }

    /// Every frame, with only the layers that are `wanted`.
    fn frames(&self, bytes: &[u8], wanted: &[bool]) -> Result<Vec<Grid<Rgba>>, BadPicture> {
        let mut shown = bytes.to_vec();
        self.layers
            .iter()
            .zip(wanted)
            .for_each(|(flags, wanted)| shown[*flags] = (shown[*flags] & !1) | u8::from(*wanted));
        let file = AsepriteFile::read(&shown[..]).map_err(BadPicture::new)?;
        (0..file.num_frames()).map(|frame| self.frame(&file, frame).map(pixels_of)).collect()
    }

    fn frame(&self, file: &AsepriteFile, frame: u32) -> Result<RgbaImage, BadPicture> {
        if self.z_indices.range((frame, 0)..(frame + 1, 0)).next().is_none() {
            return Ok(file.frame(frame).image());
        }
        let z_index = |layer: &Layer| i64::from(self.z_indices.get(&(frame, layer.id())).copied().unwrap_or(0));
        let mut layers: Vec<Layer> =
            file.layers().filter(|layer| layer.is_visible() && !layer.frame(frame).is_empty()).collect();
        if layers.iter().any(|layer| layer.blend_mode() != BlendMode::Normal) {
            return Err(BadPicture::new(
                "it has both a cel with a z-index and a layer with a blend mode; flatten one of them",
            ));
        }
        layers.sort_by_key(|layer| (i64::from(layer.id()) + z_index(layer), z_index(layer)));
        let mut image = RgbaImage::new(file.width() as u32, file.height() as u32);
        layers.iter().for_each(|layer| imageops::overlay(&mut image, &layer.frame(frame).image(), 0, 0));
        Ok(image)
    }
}

/// Whether a layer is named `lit`, or is in a group that is.
fn is_lit(layer: &Layer) -> bool {
    fold(layer.name()) == "lit" || layer.parent().is_some_and(|group| is_lit(&group))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Picture, BadPicture> {
    let outline = Outline::new(bytes).ok_or_else(|| BadPicture::new("it is cut short or damaged"))?;
    if outline.pixels > MOST_PIXELS {
        return Err(BadPicture {
            code: Code::Limit,
            why: format!("the frames and cels of this file pass the limit of {MOST_PIXELS} pixels"),
        });
    }
    let read = || {
        let file = AsepriteFile::read(bytes).map_err(BadPicture::new)?;
        BadPicture::check_size(file.width() as u32, file.height() as u32)?;
        let by_day: Vec<bool> = file.layers().map(|layer| layer.is_visible() && !is_lit(&layer)).collect();
        // The glow counts even when it is hidden, as it will be while the artist works on the day.
        let is_group = |layer: &Layer| layer.layer_type() == ah_asefile::LayerType::Group;
        let glows = |layer: Layer| {
            fold(layer.name()) == "lit"
                || (is_lit(&layer) && layer.flags().bits() & 1 == 1)
                || (!is_lit(&layer) && is_group(&layer))
        };
        let by_night: Vec<bool> = file.layers().map(glows).collect();
        let lit = file.layers().any(|layer| is_lit(&layer)).then(|| outline.frames(bytes, &by_night)).transpose()?;
        let frames = Some(outline.frames(bytes, &by_day)?)
            .filter(|frames| !frames.is_empty())
            .ok_or_else(|| BadPicture::new("it has no frames"))?;
        Ok(Picture { frames, lit, ms: Some(file.frame(0).duration()) })
    };
    // The library panics on some damaged files.
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(BadPicture::new("it is damaged")))
}
