//! Layers, and the groups that hold them.

use super::blend::BlendMode;
use super::fields::{Fields, unknown};
use super::header::Header;
use crate::color::OPAQUE;
use crate::picture::error::BadPicture;

/// How many groups a layer may lie in.
const MAX_LEVEL: usize = 64;

// A layer's flags.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

/// One layer, which is the same in every frame.
pub(super) struct Layer {
    pub name: String,
    pub kind: LayerKind,
    /// The index of the group that it lies in.
    pub parent: Option<usize>,
    /// How many groups it lies in.
    pub level: usize,
    pub is_visible: bool,
    pub is_background: bool,
    /// Whether it is a reference layer: a picture for the artist to trace over, which is never exported.
    pub is_reference: bool,
    pub mode: BlendMode,
    pub opacity: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

/// The layers that have been read so far.
#[derive(Default)]
pub(super) struct LayerList {
    /// From the bottom up, each group before its children.
    pub layers: Vec<Layer>,
    /// The indices of the groups that the next layer may lie in, outermost first.
    open_groups: Vec<usize>,
}

impl LayerList {
    /// Adds the layer that a chunk describes.
    pub(super) fn read_chunk(
        &mut self,
        mut chunk: Fields,
        header: &Header,
    ) -> Result<(), BadPicture> {
        let flags = chunk.word()?;
        let kind_number = chunk.word()?;
        let level = chunk.word()?;
        chunk.skip(4)?; // A default size, which nothing uses.
        let mode_number = chunk.word()?;
        let opacity = chunk.byte()?;
        chunk.skip(3)?; // Reserved.
        let name = chunk.string()?;
        let kind = match kind_number {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap {
                tileset: chunk.dword()?,
            },
            _ => return Err(unknown("layer type", kind_number)),
        };

        self.open_groups.truncate(level.into());
        let mut layer = Layer {
            name,
            kind,
            parent: self.open_groups.last().copied(),
            level: self.open_groups.len(),
            is_visible: flags & VISIBLE != 0,
            is_background: flags & BACKGROUND != 0,
            is_reference: flags & REFERENCE != 0,
            mode: BlendMode::Normal,
            opacity: OPAQUE,
        };
        let is_blended =
            !layer.is_background && (kind != LayerKind::Group || header.composes_groups);
        if is_blended {
            layer.mode = BlendMode::from_number(mode_number)
                .ok_or_else(|| unknown("blend mode", mode_number))?;
            if header.has_layer_opacity {
                layer.opacity = opacity;
            }
        }
        if layer.level > MAX_LEVEL {
            return Err(BadPicture::past_limit(format!(
                "the groups of this file are nested past the limit of {MAX_LEVEL} deep"
            )));
        }

        if kind == LayerKind::Group {
            self.open_groups.push(self.layers.len());
        }
        self.layers.push(layer);
        Ok(())
    }
}
