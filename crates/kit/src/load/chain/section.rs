//! Finding the pieces in a file of the built-in kit without parsing it, so that each can be parsed
//! when it is needed.

use std::ops::Range;

use memchr::memmem;
use reader::{Field, Table};
use serde::de::DeserializeOwned;
use source::{Diagnostics, FileId, Span, Spanned};

/// The lines of one piece: a header such as `[props.tree]`, its keys, and the tables within it. What
/// comes before a file's first header is a section too, and so is a table such as `[ramps]`.
pub(crate) struct Section {
    /// The first word of the header.
    pub(crate) table: &'static str,
    /// The second word, if there is one.
    pub(crate) name: Option<Spanned<&'static str>>,
    file: FileId,
    /// The whole file.
    text: &'static str,
    bytes: Range<usize>,
}

impl Section {
    /// Splits a file at its headers, each of which must start a line.
    pub(super) fn split(text: &'static str, file: FileId) -> Vec<Self> {
        let mut sections = Vec::new();
        let mut current = Self {
            table: "",
            name: None,
            file,
            text,
            bytes: 0..text.len(),
        };
        for start in memchr::memchr_iter(b'[', text.as_bytes()) {
            if let Some(next) = Self::starting_at(text, file, start)
                && next.words() != current.words()
            {
                current.bytes.end = start;
                sections.push(std::mem::replace(&mut current, next));
            }
        }
        sections.push(current);
        sections
    }

    /// The section from `start` to the end of the file, if there is a header at `start`.
    fn starting_at(text: &'static str, file: FileId, start: usize) -> Option<Self> {
        if start > 0 && text.as_bytes()[start - 1] != b'\n' {
            return None;
        }
        let line = text[start..].lines().next()?;
        let mut words = line.strip_suffix(']')?.trim_matches(['[', ']']).split('.');
        let table = words.next()?;
        let name = words.next().map(|name| {
            let at = name.as_ptr().addr() - text.as_ptr().addr();
            Spanned::new(name, Span::new(file, at..at + name.len()))
        });
        Some(Self {
            table,
            name,
            file,
            text,
            bytes: start..text.len(),
        })
    }

    fn words(&self) -> (&str, Option<&str>) {
        (self.table, self.name.map(|name| name.value))
    }

    /// Where it lies, if it has a `from`.
    pub(super) fn span_if_borrowing(&self) -> Option<Span> {
        lenders(&self.text[self.bytes.clone()]).next()?;
        Some(Span::new(self.file, self.bytes.clone()))
    }

    /// Parses it as a file of its own.
    pub(super) fn read<T: DeserializeOwned>(&self, diagnostics: &mut Diagnostics) -> Option<T> {
        reader::read_part(self.text, self.file, self.bytes.clone(), diagnostics)
    }

    /// Parses the piece that it holds.
    pub(super) fn read_piece<T: DeserializeOwned>(
        &self,
        diagnostics: &mut Diagnostics,
    ) -> Option<T> {
        let mut tables: Table<Table<T>> = self.read(diagnostics)?;
        let (_, Field::Set(mut table)) = tables.0.pop()? else {
            return None;
        };
        let (_, Field::Set(piece)) = table.value.0.pop()? else {
            return None;
        };
        Some(piece.value)
    }
}

/// The pieces that the `from` keys of some TOML name, as `table.name`.
pub(super) fn lenders(text: &str) -> impl Iterator<Item = &str> {
    const KEY: &str = "from = \"";
    memmem::find_iter(text.as_bytes(), KEY)
        .filter_map(|at| text[at + KEY.len()..].split('"').next())
}
