//! What an Aseprite file holds, as far as it bears on the pictures, gathered from its frames and their chunks.

use std::collections::BTreeMap;

use super::cel::Cel;
use super::fields::{Fields, damaged};
use super::header::Header;
use super::layer::{Layer, LayerKind, LayerList};
use super::palette::{ChannelBits, Palette};
use super::tags::read_tags;
use super::tileset::Tileset;
use crate::picture::error::BadPicture;
use crate::picture::tag::Tag;

const FRAME_MAGIC: u16 = 0xf1fa;

// The types of chunk that matter. Colour profiles, external files, masks, slices, user data and the precise bounds of
// reference layers change no exported pixel.
const OLD_PALETTE: u16 = 0x0004;
const OLD_SIX_BIT_PALETTE: u16 = 0x0011;
/// Aseprite's own decoder uses decimal 11 for the chunk type that its specification gives as 0x0011.
const OLD_SIX_BIT_PALETTE_IN_DECIMAL: u16 = 11;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

/// A whole file. It borrows the file's bytes for its pixels.
pub(super) struct Document<'a> {
    pub header: Header,
    /// From the bottom up, each group before its children.
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    /// By id. A tileset whose tiles are stored only in another file is left out.
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
}

/// One frame of the animation.
pub(super) struct Frame<'a> {
    /// How many milliseconds it lasts.
    pub ms: u32,
    pub palette: Palette,
    /// What each layer holds in this frame, by the layer's index.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, BadPicture> {
        let mut file = Fields::new(bytes);
        let header = Header::read(&mut file)?;
        let mut reader = FrameReader {
            header: &header,
            palette: Palette::new(header.color_count),
            layer_list: LayerList::default(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tags: Vec::new(),
        };
        for _ in 0..header.frame_count {
            reader.read_frame(file.block()?)?;
        }
        Ok(Self {
            layers: reader.layer_list.layers,
            frames: reader.frames,
            tilesets: reader.tilesets,
            tags: reader.tags,
            header,
        })
    }

    /// The tileset that a tilemap layer draws with.
    pub(super) fn tileset_of(&self, layer: &Layer) -> Result<&Tileset<'a>, BadPicture> {
        let LayerKind::Tilemap { tileset: id } = layer.kind else {
            return Err(damaged());
        };
        self.tilesets.get(&id).ok_or_else(|| {
            BadPicture::new(format!(
                "the tiles of its layer `{}` are not in the file",
                layer.name
            ))
        })
    }
}

/// Reads the frames in order, and accumulates what their chunks define.
struct FrameReader<'a, 'h> {
    header: &'h Header,
    palette: Palette,
    layer_list: LayerList,
    frames: Vec<Frame<'a>>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
    tags: Vec<Tag>,
}

impl<'a> FrameReader<'a, '_> {
    fn read_frame(&mut self, mut frame: Fields<'a>) -> Result<(), BadPicture> {
        if frame.word()? != FRAME_MAGIC {
            return Err(damaged());
        }
        let old_chunk_count = frame.word()?;
        let ms = match frame.word()? {
            0 => self.header.default_ms,
            ms => ms,
        };
        frame.skip(2)?; // Reserved.
        let chunk_count = match frame.dword()? {
            0 => old_chunk_count.into(),
            count => count,
        };

        let mut cels = BTreeMap::new();
        for _ in 0..chunk_count {
            self.read_chunk(frame.block()?, &mut cels)?;
        }
        self.frames.push(Frame {
            ms: ms.into(),
            palette: self.palette.clone(),
            cels,
        });
        Ok(())
    }

    /// `cels` are those of the frame that is being read.
    fn read_chunk(
        &mut self,
        mut chunk: Fields<'a>,
        cels: &mut BTreeMap<usize, Cel<'a>>,
    ) -> Result<(), BadPicture> {
        match chunk.word()? {
            OLD_PALETTE => self.palette.apply_old_chunk(chunk, ChannelBits::Eight)?,
            OLD_SIX_BIT_PALETTE | OLD_SIX_BIT_PALETTE_IN_DECIMAL => {
                self.palette.apply_old_chunk(chunk, ChannelBits::Six)?;
            }
            PALETTE => self.palette.apply_chunk(chunk)?,
            LAYER => self.layer_list.read_chunk(chunk, self.header)?,
            CEL => {
                let layer = usize::from(chunk.word()?);
                if let Some(cel) = self.read_cel(chunk, layer)? {
                    cels.insert(layer, cel);
                }
            }
            TAGS => self.tags.extend(read_tags(chunk, self.header.frame_count)?),
            TILESET => {
                if let Some(tileset) = Tileset::read(chunk)? {
                    self.tilesets.insert(tileset.id, tileset);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn read_cel(
        &self,
        chunk: Fields<'a>,
        layer_index: usize,
    ) -> Result<Option<Cel<'a>>, BadPicture> {
        let layer = self
            .layer_list
            .layers
            .get(layer_index)
            .ok_or_else(damaged)?;
        if layer.kind == LayerKind::Group {
            return Err(damaged());
        }
        Cel::read(chunk, |frame| {
            self.frames.get(frame)?.cels.get(&layer_index).copied()
        })
    }
}
