//! Compressing the rows of a PNG.
//!
//! The `png` crate could do this, but takes about twice as long to reach the same size. It also cannot reuse
//! compressed rows with a second palette, as the day and night atlases do.

use std::io::{self, Read, Write};

use sirocco::Format;
use sirocco::deflate::{Level, Writer};

use super::image_data::ImageData;
use super::unfilter::filter;

const ZLIB_HEADER_BYTES: usize = 2;

/// How hard to compress. Both levels must give the zlib header `78 5e`, which image editors do not write:
/// forge uses it to recognise a PNG as its own when the file carries no hash of its contents.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// For previews, whose tiles repeat whole runs of bytes that even a shallow search finds.
    Quick,
    /// For shipped atlases, in which no tile repeats, and whose size adds to every player's download.
    Thorough,
}

/// Compresses the rows of a picture, which are pushed from top to bottom.
pub(crate) struct RowCompressor {
    stream: Writer<Vec<u8>>,
    /// As many zeros as the last row has bytes.
    zeros: Vec<u8>,
}

impl RowCompressor {
    pub(crate) fn new(effort: Effort) -> Self {
        let level = match effort {
            Effort::Quick => Level::new(2),
            Effort::Thorough => Level::new(5),
        };
        Self {
            stream: Writer::new(Format::Zlib, level, Vec::new()),
            zeros: Vec::new(),
        }
    }

    /// Adds a row with no PNG filter, since in pixel art the filters only obscure the repeats that deflate
    /// finds.
    pub(crate) fn push(&mut self, row: &[u8]) -> io::Result<()> {
        self.zeros.resize(row.len(), 0);
        self.stream.write_all(&[filter::NONE])?;
        self.stream.write_all(row)
    }

    /// Adds the last row again, encoded as all zeros under PNG's Up filter.
    pub(crate) fn repeat_last(&mut self) -> io::Result<()> {
        self.stream.write_all(&[filter::UP])?;
        self.stream.write_all(&self.zeros)
    }

    pub(crate) fn finish(self) -> io::Result<CompressedRows> {
        Ok(CompressedRows(self.stream.finish()?))
    }
}

/// The zlib stream of a picture's rows. Rows of indexed pixels can be written with any palette of the same
/// length.
pub(crate) struct CompressedRows(Vec<u8>);

impl CompressedRows {
    /// The rows of a file; `None` if it is no PNG.
    pub(crate) fn of_png(png: &[u8]) -> Option<Self> {
        let mut stream = Vec::new();
        ImageData::new(png).read_to_end(&mut stream).ok()?;
        Some(Self(stream))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Whether `other` has the same zlib header and inflates to the same bytes, however it was deflated.
    pub(crate) fn is_equivalent_to(&self, other: &Self) -> bool {
        let Ok(rows) = sirocco::decompress(Format::Zlib, &self.0, usize::MAX) else {
            return false;
        };
        other.0.starts_with(&self.0[..ZLIB_HEADER_BYTES])
            && sirocco::decompress(Format::Zlib, &other.0, rows.len())
                .is_ok_and(|other_rows| other_rows == rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One unfiltered row, with a flush in the middle of the stream.
    fn deflated_in_two_parts(row: &[u8], level: Level) -> CompressedRows {
        let mut stream = Writer::new(Format::Zlib, level, Vec::new());
        stream.write_all(&[filter::NONE]).unwrap();
        stream.flush().unwrap();
        stream.write_all(row).unwrap();
        CompressedRows(stream.finish().unwrap())
    }

    #[test]
    fn rows_are_equivalent_only_with_the_same_header_and_bytes() {
        let mut compressor = RowCompressor::new(Effort::Thorough);
        compressor.push(b"abc").unwrap();
        let own = compressor.finish().unwrap();

        let same = deflated_in_two_parts(b"abc", Level::new(5));
        assert_ne!(own.bytes(), same.bytes());
        assert!(own.is_equivalent_to(&same));
        assert!(!own.is_equivalent_to(&deflated_in_two_parts(b"abd", Level::new(5))));
        assert!(!own.is_equivalent_to(&deflated_in_two_parts(b"abcd", Level::new(5))));
        assert!(!own.is_equivalent_to(&deflated_in_two_parts(b"abc", Level::new(9))));
    }
}
