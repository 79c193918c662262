//! Rows of letters in a multi-line string: a map's plan, or a sprite's pixels.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use runtime::{Cell, Grid, Size};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use source::{Code, Diagnostics, Span, Spanned};

use crate::deserializer::WITH_SOURCE;

/// How many different unknown letters of one plan get an error.
const MOST_UNKNOWN_LETTERS: usize = 20;

/// Rows of letters, without their indentation, trailing spaces, and blank first or last lines.
#[derive(Clone, Debug)]
pub struct Plan {
    pub span: Span,
    text: String,
    is_ascii: bool,
    /// The bytes of each row in `text`.
    rows: Vec<Range<usize>>,
    /// The string as it stands in the file, with its quotes and any escapes.
    written: String,
    /// Where each row starts in `written`. The list stops at the first row that cannot be found there
    /// because it is written with an escape. Only messages need this.
    written_starts: OnceLock<Vec<usize>>,
}

impl Plan {
    fn new(string: StringWithSource, span: Span) -> Self {
        let StringWithSource { text, written } = string;
        let mut rows = Vec::new();
        for line in text.trim().lines() {
            let row = line.trim();
            let start = row.as_ptr().addr() - text.as_ptr().addr();
            rows.push(start..start + row.len());
        }
        Self {
            span,
            is_ascii: text.is_ascii(),
            text,
            rows,
            written,
            written_starts: OnceLock::new(),
        }
    }

    /// How many letters the plan has, or somewhat more if some are not ASCII.
    pub fn letters(&self) -> usize {
        self.rows.iter().map(Range::len).sum()
    }

    fn rows(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| &self.text[row.clone()])
    }

    fn written_starts(&self) -> &[usize] {
        self.written_starts.get_or_init(|| {
            let mut starts = Vec::new();
            let mut searched = 0;
            for row in self.rows() {
                let Some(offset) = self.written[searched..].find(row) else {
                    break;
                };
                starts.push(searched + offset);
                searched += offset + row.len();
            }
            starts
        })
    }

    /// The span of `count` letters from `cell` on. If escapes keep the row from being found in the
    /// file, this is the span of the whole plan.
    pub fn span_of(&self, cell: Cell, count: usize) -> Span {
        let Some(row_start) = self.written_starts().get(cell.y as usize) else {
            return self.span;
        };
        let row = &self.text[self.rows[cell.y as usize].clone()];
        let byte_of = |column: usize| {
            let in_row = if self.is_ascii {
                column
            } else {
                row.chars().take(column).map(char::len_utf8).sum()
            };
            self.span.start as usize + row_start + in_row
        };
        let column = cell.x as usize;
        Span::new(self.span.file, byte_of(column)..byte_of(column + count))
    }

    /// The `meaning` of each letter, as a grid. It is `None`, with an error, if a side is longer than
    /// `most`, the rows differ in length, or a letter has no meaning. `help` gives the help text for
    /// such a letter, which lists the valid ones.
    pub fn grid<T: Copy + Default>(
        &self,
        most: i32,
        meaning: impl Fn(char) -> Option<T>,
        help: impl Fn() -> String,
        diagnostics: &mut Diagnostics,
    ) -> Option<Grid<T>> {
        let mut grid = Grid::new(self.size(most, diagnostics)?, T::default());
        let by_byte = self.ascii_meanings(&meaning);
        let mut unknown_letters = Vec::new();
        for (y, row) in (0..).zip(self.rows()) {
            // Nearly every row has only known letters of one byte each.
            if fill_from_bytes(grid.row_mut(y), row, &by_byte) {
                continue;
            }
            for (x, letter) in (0..).zip(row.chars()) {
                let cell = Cell::new(x, y);
                if let Some(value) = meaning(letter) {
                    grid[cell] = value;
                } else if unknown_letters.len() < MOST_UNKNOWN_LETTERS
                    && !unknown_letters.contains(&letter)
                {
                    unknown_letters.push(letter);
                    let message = format!("the letter {letter:?} at {cell} means nothing here");
                    diagnostics
                        .error(Code::BadPlan, self.span_of(cell, 1), message)
                        .help(help());
                }
            }
        }
        if unknown_letters.is_empty() {
            Some(grid)
        } else {
            None
        }
    }

    /// By byte, the meaning of each ASCII letter that the plan has.
    fn ascii_meanings<T: Copy>(&self, meaning: impl Fn(char) -> Option<T>) -> [Option<T>; 256] {
        let mut is_used = [false; 256];
        for byte in self.text.bytes() {
            is_used[usize::from(byte)] = true;
        }
        let mut meanings = [None; 256];
        for byte in 0..128_u8 {
            if is_used[usize::from(byte)] {
                meanings[usize::from(byte)] = meaning(char::from(byte));
            }
        }
        meanings
    }

    fn size(&self, most: i32, diagnostics: &mut Diagnostics) -> Option<Size> {
        let length_of = |row: &str| {
            if self.is_ascii {
                row.len()
            } else {
                row.chars().count()
            }
        };
        let lengths: Vec<usize> = self.rows().map(length_of).collect();
        if lengths.is_empty() {
            diagnostics.error(Code::BadPlan, self.span, "there are no rows here");
            return None;
        }
        // The median is the length that most rows have, so an odd row is blamed even if it is the first.
        let mut sorted = lengths.clone();
        sorted.sort_unstable();
        let width = sorted[sorted.len() / 2];
        let height = lengths.len();
        if width.max(height) > most as usize {
            let message = format!("this is {width} by {height}, past the limit of {most} a side");
            let opening_quote = Span {
                end: self.span.start + 1,
                ..self.span
            };
            diagnostics.error(Code::Limit, opening_quote, message);
            return None;
        }

        let mut is_ragged = false;
        for (y, &length) in (0..).zip(&lengths) {
            if length != width {
                is_ragged = true;
                let message =
                    format!("row {y} has {length} letters, where the others have {width}");
                let span = self.span_of(Cell::new(0, y), length);
                diagnostics
                    .error(Code::BadPlan, span, message)
                    .note("rows count from 0");
            }
        }
        if is_ragged {
            None
        } else {
            Some(Size::new(width as i32, height as i32))
        }
    }
}

/// Fills a row of a grid, and tells whether every byte had a meaning.
fn fill_from_bytes<T: Copy>(slots: &mut [T], row: &str, by_byte: &[Option<T>; 256]) -> bool {
    for (slot, byte) in slots.iter_mut().zip(row.bytes()) {
        match by_byte[usize::from(byte)] {
            Some(value) => *slot = value,
            None => return false,
        }
    }
    true
}

impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let string = Spanned::deserialize(deserializer)?;
        Ok(Self::new(string.value, string.span))
    }
}

/// A TOML string's value, and its source text with the quotes and escapes.
struct StringWithSource {
    text: String,
    written: String,
}

impl<'de> Deserialize<'de> for StringWithSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_unit_struct(WITH_SOURCE, StringWithSourceVisitor)
    }
}

struct StringWithSourceVisitor;

impl<'de> Visitor<'de> for StringWithSourceVisitor {
    type Value = StringWithSource;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("rows of text")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<StringWithSource, A::Error> {
        match (parts.next_element()?, parts.next_element()?) {
            (Some(text), Some(written)) => Ok(StringWithSource { text, written }),
            _ => Err(Error::custom("has no source")),
        }
    }
}
