//! Where the compiler gets its input from.

use std::io;

/// A tree of files, on disk or elsewhere. Paths are relative to its root and use `/`.
pub trait Files: Sync {
    /// Every file at any depth under `folder`, sorted. It is empty if there is no such folder.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// A file's bytes, or `None` if there are more than `most`.
    fn read(&self, path: &str, most: u64) -> io::Result<Option<Vec<u8>>>;

    /// The text of a file that is part of the program, and so need be neither copied nor checked.
    fn embedded(&self, _path: &str) -> Option<&'static str> {
        None
    }
}
