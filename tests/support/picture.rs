//! A picture in memory, with just the operations that the tests need.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;
use std::path::Path;

/// Red, green, blue and alpha.
pub(crate) type Color = [u8; 4];

pub(crate) const CLEAR: Color = [0; 4];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Picture {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pub pixels: Vec<Color>,
}

/// Every `(x, y)` of a grid, row by row.
pub(crate) fn coordinates(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// A picture whose every pixel has its x as red and its y as green.
pub(crate) fn gradient(width: u32, height: u32) -> Picture {
    Picture::from_fn(width, height, |x, y| [x as u8, y as u8, 7, 255])
}

impl Picture {
    pub(crate) fn from_fn(width: u32, height: u32, color: impl Fn(u32, u32) -> Color) -> Self {
        let pixels = coordinates(width, height)
            .map(|(x, y)| color(x, y))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    pub(crate) fn filled(width: u32, height: u32, color: Color) -> Self {
        let pixels = vec![color; (width * height) as usize];
        Self {
            width,
            height,
            pixels,
        }
    }

    pub(crate) fn clear(width: u32, height: u32) -> Self {
        Self::filled(width, height, CLEAR)
    }

    /// Reads a PNG of any colour type and depth.
    pub(crate) fn open(path: &Path) -> Self {
        Self::from_png(&fs::read(path).unwrap())
    }

    pub(crate) fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        if frame.bit_depth == png::BitDepth::Sixteen {
            samples = samples.chunks(2).map(to_eight_bits).collect();
        }
        Self::from_samples(frame.width, frame.height, frame.color_type, &samples)
    }

    /// A picture from 8-bit samples of any colour type but the indexed one.
    pub(crate) fn from_samples(
        width: u32,
        height: u32,
        color_type: png::ColorType,
        samples: &[u8],
    ) -> Self {
        let pixels = samples.chunks(color_type.samples()).map(to_color).collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    pub(crate) fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(self.pixels.as_flattened()).unwrap();
        writer.finish().unwrap();
        file
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Every `(x, y)` of the picture, row by row.
    pub(crate) fn coordinates(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        coordinates(self.width, self.height)
    }

    #[track_caller]
    fn index(&self, x: u32, y: u32) -> usize {
        assert!(x < self.width && y < self.height, "no pixel at {x}, {y}");
        (y * self.width + x) as usize
    }

    #[track_caller]
    pub(crate) fn pixel(&self, x: u32, y: u32) -> Color {
        self.pixels[self.index(x, y)]
    }

    pub(crate) fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        let index = self.index(x, y);
        self.pixels[index] = color;
    }

    /// How many pixels are of one colour.
    pub(crate) fn count(&self, color: Color) -> usize {
        self.pixels.iter().filter(|pixel| **pixel == color).count()
    }

    pub(crate) fn colors(&self) -> BTreeSet<Color> {
        self.pixels.iter().copied().collect()
    }

    /// Where this picture differs from another of its size.
    pub(crate) fn differences(&self, other: &Self) -> Vec<(u32, u32)> {
        assert_eq!(self.size(), other.size());
        self.coordinates()
            .filter(|&(x, y)| self.pixel(x, y) != other.pixel(x, y))
            .collect()
    }

    pub(crate) fn crop(&self, left: u32, top: u32, width: u32, height: u32) -> Self {
        let mut pixels = Vec::new();
        for y in top..top + height {
            let row = self.index(left, y)..=self.index(left + width - 1, y);
            pixels.extend_from_slice(&self.pixels[row]);
        }
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Each pixel as a square of `factor` pixels a side.
    pub(crate) fn enlarged(&self, factor: u32) -> Self {
        Self::from_fn(self.width * factor, self.height * factor, |x, y| {
            self.pixel(x / factor, y / factor)
        })
    }

    pub(crate) fn flipped_horizontally(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.pixel(self.width - 1 - x, y)
        })
    }

    pub(crate) fn flipped_vertically(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.pixel(x, self.height - 1 - y)
        })
    }

    /// The same picture with every wholly transparent pixel as [`CLEAR`], so that they compare
    /// equal.
    pub(crate) fn normalized(mut self) -> Self {
        for pixel in &mut self.pixels {
            if pixel[3] == 0 {
                *pixel = CLEAR;
            }
        }
        self
    }

    /// Replaces a rectangle, alpha and all, with another picture.
    pub(crate) fn paste(&mut self, other: &Self, left: u32, top: u32) {
        for (y, row) in (top..).zip(other.pixels.chunks(other.width as usize)) {
            let place = self.index(left, y)..=self.index(left + other.width - 1, y);
            self.pixels[place].copy_from_slice(row);
        }
    }

    /// Blends another picture over a rectangle.
    pub(crate) fn overlay(&mut self, other: &Self, left: u32, top: u32) {
        for ((x, y), color) in other.coordinates().zip(&other.pixels) {
            let index = self.index(left + x, top + y);
            self.pixels[index] = blend(self.pixels[index], *color);
        }
    }
}

/// Rounds a big-endian sample of 16 bits.
fn to_eight_bits(sample: &[u8]) -> u8 {
    let value = u16::from_be_bytes([sample[0], sample[1]]);
    (f64::from(value) / 257.0).round() as u8
}

fn to_color(samples: &[u8]) -> Color {
    match *samples {
        [gray] => [gray, gray, gray, 255],
        [gray, alpha] => [gray, gray, gray, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, alpha] => [red, green, blue, alpha],
        _ => unreachable!("a pixel has one to four samples"),
    }
}

/// The usual "source over" of two colours with straight alpha.
fn blend(below: Color, above: Color) -> Color {
    match above[3] {
        0 => return below,
        255 => return above,
        _ => {}
    }
    let above_share = f64::from(above[3]) / 255.0;
    let below_share = f64::from(below[3]) / 255.0 * (1.0 - above_share);
    let alpha = above_share + below_share;
    let mix = |channel: usize| {
        let sum = f64::from(above[channel]) * above_share + f64::from(below[channel]) * below_share;
        (sum / alpha).round() as u8
    };
    [mix(0), mix(1), mix(2), (alpha * 255.0).round() as u8]
}
