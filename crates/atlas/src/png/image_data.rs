//! Finding the compressed rows among a PNG's chunks.

use std::io::{self, Read};

use png::chunk::{ChunkType, IDAT, IEND};

const SIGNATURE_BYTES: u64 = 8;
const CHECKSUM_BYTES: u64 = 4;

/// The contents of a PNG's IDAT chunks, end to end, which form one zlib stream. The stream has a checksum of
/// its own, so the chunks' checksums are skipped.
pub(super) struct ImageData<R> {
    file: R,
    /// The bytes of the current IDAT chunk that are still to be read.
    unread: u64,
    /// How many bytes lie between the end of the unread data and the next chunk.
    to_skip: u64,
    is_finished: bool,
}

impl<R: Read> ImageData<R> {
    /// `file` must be at its start.
    pub(super) fn new(file: R) -> Self {
        Self {
            file,
            unread: 0,
            to_skip: SIGNATURE_BYTES,
            is_finished: false,
        }
    }

    fn enter_next_chunk(&mut self) -> io::Result<()> {
        io::copy(&mut self.file.by_ref().take(self.to_skip), &mut io::sink())?;
        let length = u64::from(u32::from_be_bytes(self.four_bytes()?));
        self.to_skip = CHECKSUM_BYTES;
        match ChunkType(self.four_bytes()?) {
            IDAT => self.unread = length,
            IEND => self.is_finished = true,
            _ => self.to_skip += length,
        }
        Ok(())
    }

    fn four_bytes(&mut self) -> io::Result<[u8; 4]> {
        let mut bytes = [0; 4];
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl<R: Read> Read for ImageData<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread == 0 && !self.is_finished {
            self.enter_next_chunk()?;
        }
        let count = self.file.by_ref().take(self.unread).read(buffer)?;
        self.unread -= count as u64;
        Ok(count)
    }
}
