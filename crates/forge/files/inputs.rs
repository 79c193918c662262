//! What a build read, so that Make, Ninja, Cargo and `forge play` know when to run it again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The files and folders on the disk that a build depends on.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Every file that was read, or was looked for and missing.
    pub files: BTreeSet<PathBuf>,
    /// Every folder that was listed, or was looked for and missing. A file added to one may change
    /// the result.
    pub folders: BTreeSet<PathBuf>,
}

impl Inputs {
    /// The files and folders to watch. A missing one is replaced by its nearest ancestor that exists.
    pub fn existing(&self) -> BTreeSet<&Path> {
        self.files
            .iter()
            .chain(&self.folders)
            .filter_map(|path| nearest_existing(path))
            .collect()
    }
}

/// The path itself if it exists, or else the nearest folder above it that does.
pub(crate) fn nearest_existing(path: &Path) -> Option<&Path> {
    path.ancestors().find(|path| path.exists())
}
