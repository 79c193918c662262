//! A fast row reader for the formats that most large PNGs have: 8-bit indexed, RGB and RGBA.
//!
//! `forge atlas` spends nearly all its time reading rows, and the `png` crate is too slow at that: see
//! `docs/speed.md`.

use std::io::{self, BufReader, Read};

use sirocco::inflate;

use super::image_data::ImageData;
use super::pixel_format::PixelFormat;
use super::unfilter::unfilter;
use crate::picture::error::BadPicture;

const BUFFER_BYTES: usize = 1 << 16;

/// Reads in order the rows of a PNG that is not interlaced.
pub(super) struct FastRows<R: Read> {
    inflated: inflate::Reader<BufReader<ImageData<R>>>,
    format: PixelFormat,
    /// Zeros before the first row is read.
    last_row: Vec<u8>,
}

impl<R: Read> FastRows<R> {
    /// `file` must be at its start. `width` is in pixels.
    pub(super) fn new(file: R, width: usize, format: PixelFormat) -> Self {
        let compressed = BufReader::with_capacity(BUFFER_BYTES, ImageData::new(file));
        Self {
            inflated: inflate::Reader::new(sirocco::Format::Zlib, compressed),
            last_row: vec![0; width * format.bytes_per_pixel()],
            format,
        }
    }

    /// The bytes of the next `count` rows.
    pub(super) fn next_rows(&mut self, count: usize) -> Result<Vec<u8>, BadPicture> {
        let unfilter = match self.format {
            PixelFormat::Indexed(_) => unfilter::<1>,
            PixelFormat::Rgb => unfilter::<3>,
            PixelFormat::Rgba => unfilter::<4>,
        };
        let row_bytes = self.last_row.len();
        let mut rows = vec![0; count * row_bytes];
        let mut filters = vec![0; count];
        for (filter, row) in filters.chunks_mut(1).zip(rows.chunks_mut(row_bytes)) {
            self.inflated.read_exact(filter).map_err(BadPicture::new)?;
            self.inflated.read_exact(row).map_err(BadPicture::new)?;
        }
        unfilter(&filters, &mut rows, &self.last_row)?;
        self.last_row = rows[rows.len() - row_bytes..].to_vec();
        Ok(rows)
    }

    /// Reads on past the last row, so that the checksum there is checked.
    pub(super) fn finish_rows(&mut self) -> Result<(), BadPicture> {
        let mut next_byte = self.inflated.by_ref().take(1);
        io::copy(&mut next_byte, &mut io::sink()).map_err(BadPicture::new)?;
        Ok(())
    }
}
