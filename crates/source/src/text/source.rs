//! The text of one file, and the lines and columns in it.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::OnceLock;

use super::files::Files;
use super::span::Span;
use crate::diagnostics::code::Code;
use crate::limit;

/// Characters are counted ahead in blocks of this many bytes, so that finding a column costs no more on
/// a long line than on a short one.
const BLOCK_BYTES: usize = 256;

/// One file that was read.
#[derive(Debug)]
pub struct Source {
    pub path: String,
    pub text: Cow<'static, str>,
    /// `None` if the file could be read as text.
    pub(super) not_text: Option<NotText>,
    /// The byte at which each line starts.
    line_starts: OnceLock<Vec<usize>>,
    /// How many characters come before each block.
    block_starts: OnceLock<Vec<usize>>,
}

/// Why a file cannot be read as text.
#[derive(Debug)]
pub(super) struct NotText {
    pub code: Code,
    pub message: String,
    /// The first byte of the text that is wrong.
    pub byte: usize,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            not_text: None,
            line_starts: OnceLock::new(),
            block_starts: OnceLock::new(),
        }
    }

    /// Reads a file as UTF-8, or as its byte-order mark says. A file that is too large or is not text
    /// still loads, and its error is reported later by [`Sources::text`](crate::Sources::text).
    pub fn load(files: &dyn Files, path: &str) -> io::Result<Self> {
        let Some(bytes) = files.read(path, limit::SPEC_BYTES)? else {
            let message = format!(
                "this file is larger than the limit of {} MiB",
                limit::SPEC_BYTES >> 20
            );
            let not_text = Some(NotText {
                code: Code::Limit,
                message,
                byte: 0,
            });
            return Ok(Self {
                not_text,
                ..Self::new(path, "")
            });
        };
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        // UTF-16 without a byte-order mark is often valid UTF-8, full of zeros.
        let wrong_character = if is_garbled {
            char::REPLACEMENT_CHARACTER
        } else {
            '\0'
        };
        let not_text = text.find(wrong_character).map(|byte| NotText {
            code: Code::BadSpec,
            message: "this is not UTF-8 text; save the file as UTF-8, or as UTF-16 with a byte-order mark".to_owned(),
            byte,
        });
        Ok(Self {
            not_text,
            ..Self::new(path, text.into_owned())
        })
    }

    /// The line and the column of a byte, both counted from 1.
    pub fn place(&self, byte: u32) -> (usize, usize) {
        let byte = byte as usize;
        let line = self.line_starts().partition_point(|start| *start <= byte);
        let line_start = self.line_starts()[line - 1];
        let characters = if byte - line_start <= BLOCK_BYTES {
            count_characters(&self.text.as_bytes()[line_start..byte])
        } else {
            self.characters_before(byte) - self.characters_before(line_start)
        };
        (line, characters + 1)
    }

    /// The bytes of the whole lines that `span` touches.
    pub fn lines(&self, span: Span) -> Range<usize> {
        let starts = self.line_starts();
        let first_line = starts.partition_point(|start| *start <= span.start as usize) - 1;
        let next_line = starts.partition_point(|start| *start <= span.end as usize);
        starts[first_line]..starts.get(next_line).copied().unwrap_or(self.text.len())
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let mut starts = vec![0];
            starts.extend(self.text.match_indices('\n').map(|(byte, _)| byte + 1));
            starts
        })
    }

    fn characters_before(&self, byte: usize) -> usize {
        let bytes = self.text.as_bytes();
        let block_starts = self.block_starts.get_or_init(|| {
            let mut counts = vec![0];
            let mut count = 0;
            for block in bytes.chunks(BLOCK_BYTES) {
                count += count_characters(block);
                counts.push(count);
            }
            counts
        });
        let block = byte / BLOCK_BYTES;
        block_starts[block] + count_characters(&bytes[block * BLOCK_BYTES..byte])
    }
}

/// How many characters begin in some bytes of UTF-8, which may be cut anywhere.
fn count_characters(bytes: &[u8]) -> usize {
    let is_continuation = |byte: u8| matches!(byte, 0x80..0xc0);
    bytes.iter().filter(|byte| !is_continuation(**byte)).count()
}
