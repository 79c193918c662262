//! Reading a PNG a few rows at a time on one thread, while another uses them.

use std::io::{BufRead, Seek};
use std::sync::mpsc;
use std::thread;

use png::BitDepth;
use runtime::Size;

use super::animation::is_animated;
use super::fast_rows::FastRows;
use super::pixel_format::PixelFormat;
use super::rgba_reader::RgbaReader;
use crate::picture::error::BadPicture;

/// About how many bytes the reading thread sends at a time. Batches are large because waking the receiving
/// thread costs as much as slicing a thousand tiles.
const BATCH_BYTES: usize = 1 << 20;
/// How many batches the reading thread may be ahead.
const BATCHES_AHEAD: usize = 4;

/// The header of a PNG that can be read row by row.
pub(crate) struct PngStream(png::Info<'static>);

impl PngStream {
    /// `None` for a file that must be read whole: an interlaced, 16-bit or animated PNG, or anything else.
    pub(crate) fn probe(file: impl BufRead + Seek) -> Option<Self> {
        let reader = png::Decoder::new(file).read_info().ok()?;
        let info = reader.info();
        if info.interlaced || info.bit_depth == BitDepth::Sixteen || is_animated(info) {
            return None;
        }
        Some(Self(info.clone()))
    }

    /// The picture's size in pixels. It is an error if the size is over the limit.
    pub(crate) fn size(&self) -> Result<Size, BadPicture> {
        BadPicture::check_size(self.0.width, self.0.height)
    }

    /// The format of the rows that [`PngStream::read`] gives.
    pub(crate) fn format(&self) -> PixelFormat {
        PixelFormat::of(&self.0).unwrap_or(PixelFormat::Rgba)
    }

    /// Gives `visit` the whole picture from the top, `band_height` rows at a time. `file` must be at its start.
    pub(crate) fn read(
        &self,
        file: impl BufRead + Seek + Send,
        band_height: usize,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<(), BadPicture> {
        let row_bytes = self.0.width as usize * self.format().bytes_per_pixel();
        let band_bytes = row_bytes * band_height;
        let batch_height = band_height * (BATCH_BYTES / band_bytes).max(1);
        let height = self.0.height as usize;
        let mut reader = RowReader::new(file, &self.0)?;

        thread::scope(|scope| {
            let (sender, batches) = mpsc::sync_channel(BATCHES_AHEAD);
            let reading = scope.spawn(move || {
                for top in (0..height).step_by(batch_height) {
                    let batch = reader.next_rows(batch_height.min(height - top))?;
                    if sender.send(batch).is_err() {
                        // The other thread has panicked.
                        return Ok(());
                    }
                }
                reader.finish_rows()
            });
            for batch in batches {
                for band in batch.chunks(band_bytes) {
                    visit(band);
                }
            }
            match reading.join() {
                Ok(result) => result,
                Err(panic) => std::panic::resume_unwind(panic),
            }
        })
    }
}

/// Whichever reader suits the kind of PNG.
enum RowReader<R: BufRead + Seek> {
    Fast(Box<FastRows<R>>),
    Converting(Box<RgbaReader<R>>),
}

impl<R: BufRead + Seek> RowReader<R> {
    fn new(file: R, info: &png::Info) -> Result<Self, BadPicture> {
        if let Some(format) = PixelFormat::of(info) {
            let reader = FastRows::new(file, info.width as usize, format);
            return Ok(Self::Fast(Box::new(reader)));
        }
        let reader = RgbaReader::new(png::Decoder::new(file))?;
        Ok(Self::Converting(Box::new(reader)))
    }

    fn next_rows(&mut self, count: usize) -> Result<Vec<u8>, BadPicture> {
        match self {
            Self::Fast(reader) => reader.next_rows(count),
            Self::Converting(reader) => reader.next_rows(count),
        }
    }

    fn finish_rows(&mut self) -> Result<(), BadPicture> {
        match self {
            Self::Fast(reader) => reader.finish_rows(),
            Self::Converting(reader) => reader.finish_rows(),
        }
    }
}
