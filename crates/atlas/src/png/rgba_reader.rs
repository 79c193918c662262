//! The `png` crate's reader, set up to give 8-bit RGBA for every kind of PNG.

use std::io::{BufRead, Seek};

use png::{BitDepth, ColorType, Transformations};
use runtime::Grid;

use crate::color::Rgba;
use crate::picture::error::BadPicture;

/// Reads the frames or the rows of a PNG in order.
pub(super) struct RgbaReader<R: BufRead + Seek>(png::Reader<R>);

impl<R: BufRead + Seek> RgbaReader<R> {
    /// Reads as far as the first pixels.
    pub(super) fn new(mut decoder: png::Decoder<R>) -> Result<Self, BadPicture> {
        decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
        let reader = decoder.read_info().map_err(BadPicture::new)?;
        // The `png` crate would panic on a palette that ends in the middle of a colour.
        if let Some(palette) = &reader.info().palette
            && !palette.len().is_multiple_of(3)
        {
            return Err(BadPicture::new("its palette is damaged"));
        }
        Ok(Self(reader))
    }

    /// The metadata of the file, and of the frame that was read last.
    pub(super) fn info(&self) -> &png::Info<'static> {
        self.0.info()
    }

    /// The next frame as it is stored. In an animation that may be only the part that changes.
    pub(super) fn next_frame(&mut self) -> Result<Grid<Rgba>, BadPicture> {
        let Some(length) = self.0.output_buffer_size() else {
            return Err(BadPicture::new(png::DecodingError::LimitsExceeded));
        };
        let mut samples = vec![0; length];
        let frame = self.0.next_frame(&mut samples).map_err(BadPicture::new)?;
        samples.truncate(frame.buffer_size());
        let bytes = self.to_rgba(samples).into_boxed_slice();
        let pixels = bytemuck::cast_slice_box(bytes).into_vec();
        Ok(Grid::from_values(frame.width as i32, pixels))
    }

    /// The bytes of the next `count` rows of a picture that is not interlaced.
    pub(super) fn next_rows(&mut self, count: usize) -> Result<Vec<u8>, BadPicture> {
        let Some(length) = self.0.output_line_size(self.info().width) else {
            return Err(BadPicture::new(png::DecodingError::LimitsExceeded));
        };
        let mut samples = vec![0; count * length];
        for row in samples.chunks_mut(length) {
            self.0.read_row(row).map_err(BadPicture::new)?;
        }
        Ok(self.to_rgba(samples))
    }

    /// Checks what is left of the image data after the last row.
    pub(super) fn finish_rows(&mut self) -> Result<(), BadPicture> {
        self.0.next_row().map_err(BadPicture::new)?;
        Ok(())
    }

    /// Finishes the conversion to 8-bit RGBA. The `png` crate adds alpha to every pixel, but leaves greyscale
    /// and 16-bit samples as they are.
    fn to_rgba(&self, mut samples: Vec<u8>) -> Vec<u8> {
        let (color_type, depth) = self.0.output_color_type();
        if depth == BitDepth::Sixteen {
            let (wide_samples, _) = samples.as_chunks();
            samples = wide_samples.iter().copied().map(narrow).collect();
        }
        if color_type == ColorType::GrayscaleAlpha {
            let (pixels, _) = samples.as_chunks();
            samples = pixels
                .iter()
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        samples
    }
}

/// The 8-bit sample that is nearest to a 16-bit one.
fn narrow(sample: [u8; 2]) -> u8 {
    const STEP: u32 = u16::MAX as u32 / u8::MAX as u32;
    ((u32::from(u16::from_be_bytes(sample)) + STEP / 2) / STEP) as u8
}
