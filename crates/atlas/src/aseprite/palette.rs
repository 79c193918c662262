//! The palette, which chunks of any frame may change.

use std::rc::Rc;

use super::fields::Fields;
use crate::color::{OPAQUE, Rgba};
use crate::picture::error::BadPicture;

/// An indexed pixel is one byte, so entries past this many can never be used.
const MAX_COLORS: usize = 256;
const BLACK: Rgba = [0, 0, 0, OPAQUE];
/// The flag of an entry that is followed by its name.
const HAS_NAME: u16 = 1;

/// How many bits a colour channel has. The format has two obsolete kinds of palette chunk, which differ in
/// this.
#[derive(Clone, Copy)]
pub(super) enum ChannelBits {
    Six,
    Eight,
}

impl ChannelBits {
    fn to_eight_bits(self, value: u8) -> u8 {
        match self {
            // The top two bits are repeated at the bottom, so that the highest value becomes 255.
            Self::Six => (value << 2) | ((value >> 4) & 0b11),
            Self::Eight => value,
        }
    }
}

/// The colours after the palette chunks read so far. Frames share one list until a chunk changes it.
#[derive(Clone)]
pub(super) struct Palette {
    colors: Rc<Vec<Rgba>>,
    /// Set by the first palette chunk of the current kind. A file with such a chunk has the obsolete kinds
    /// only as copies for old programs.
    ignores_old_chunks: bool,
}

impl Palette {
    /// A palette of `count` entries, all black.
    pub(super) fn new(count: usize) -> Self {
        Self {
            colors: Rc::new(vec![BLACK; zero_as_256(count).min(MAX_COLORS)]),
            ignores_old_chunks: false,
        }
    }

    /// `None` for an index past the end. Pixels can have such an index after the artist loads a shorter
    /// palette.
    pub(super) fn get(&self, index: u8) -> Option<Rgba> {
        self.colors.get(usize::from(index)).copied()
    }

    pub(super) fn apply_chunk(&mut self, mut chunk: Fields) -> Result<(), BadPicture> {
        self.ignores_old_chunks = true;
        let length = chunk.dword()? as usize;
        if length > 0 {
            Rc::make_mut(&mut self.colors).resize(length.min(MAX_COLORS), BLACK);
        }
        let first = chunk.dword()?;
        let last = chunk.dword()?;
        chunk.skip(8)?; // Reserved.
        for index in first..=last {
            let flags = chunk.word()?;
            self.set(index as usize, chunk.array()?);
            if flags & HAS_NAME != 0 {
                chunk.string()?;
            }
        }
        Ok(())
    }

    pub(super) fn apply_old_chunk(
        &mut self,
        mut chunk: Fields,
        bits: ChannelBits,
    ) -> Result<(), BadPicture> {
        if self.ignores_old_chunks {
            return Ok(());
        }
        let packet_count = chunk.word()?;
        let mut index = 0;
        for _ in 0..packet_count {
            let skipped = chunk.byte()?;
            let count = zero_as_256(chunk.byte()?.into());
            index += usize::from(skipped);
            for _ in 0..count {
                let [red, green, blue] = chunk.array()?.map(|value| bits.to_eight_bits(value));
                self.set(index, [red, green, blue, OPAQUE]);
                index += 1;
            }
        }
        Ok(())
    }

    /// An index past the end is ignored.
    fn set(&mut self, index: usize, color: Rgba) {
        if let Some(entry) = Rc::make_mut(&mut self.colors).get_mut(index) {
            *entry = color;
        }
    }
}

/// A count of colours, in which the format writes 256 as 0.
fn zero_as_256(count: usize) -> usize {
    if count == 0 { MAX_COLORS } else { count }
}
