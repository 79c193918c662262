//! Why a shipped world could not be loaded.

use std::fmt;

/// A file that is missing, is not JSON, or is not as forge ships it.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadError {
    /// The file's path, relative to the output folder.
    pub path: String,
    pub reason: String,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load {}: {}", self.path, self.reason)
    }
}

impl std::error::Error for LoadError {}
