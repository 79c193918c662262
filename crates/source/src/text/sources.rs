//! All the files that a compilation has read.

use std::ops::Index;

use super::source::Source;
use super::span::{FileId, Span};
use crate::diagnostics::list::Diagnostics;

/// The files that spans point into.
#[derive(Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn add(&mut self, source: Source) -> FileId {
        self.0.push(source);
        FileId(self.0.len() as u32 - 1)
    }

    /// Sorts diagnostics by the path of their file and then by position, and drops repeats.
    pub fn sort(&self, diagnostics: &mut Diagnostics) {
        diagnostics.sort_and_dedup(|file| &self[file].path);
    }

    /// A file's text. If the file could not be read as text, this reports why and returns `None`.
    pub fn text(&self, file: FileId, diagnostics: &mut Diagnostics) -> Option<&str> {
        let source = &self[file];
        if let Some(not_text) = &source.not_text {
            let span = Span::new(file, not_text.byte..not_text.byte);
            diagnostics.error(not_text.code, span, &not_text.message);
            return None;
        }
        Some(&source.text)
    }
}

impl Index<FileId> for Sources {
    type Output = Source;

    fn index(&self, file: FileId) -> &Source {
        &self.0[file.0 as usize]
    }
}
