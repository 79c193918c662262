//! What forge has to say about its input.

use world::{Diagnostic, Faults, Sources};

#[derive(Debug, Default)]
pub struct Report {
    pub(crate) sources: Sources,
    pub(crate) faults: Faults,
}

impl Report {
    /// Errors and warnings, by file and place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.faults.0
    }

    /// The text that the diagnostics' spans point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn errors(&self) -> usize {
        self.faults.errors()
    }

    pub(crate) fn settle(&mut self) {
        self.faults.settle(&self.sources);
    }
}
