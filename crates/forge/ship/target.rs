//! Where a ship writes.

use std::io;
use std::path::{self, Path, PathBuf};

use crate::compile::out_folder::OutFolder;

/// The folder that holds the lock and the cache, inside [`ShipTarget::work_folder`].
pub(super) const STATE_FOLDER: &str = ".forge";

/// The folders that a ship works with.
#[derive(Clone, Debug)]
pub struct ShipTarget {
    /// The project's folder, which serves to tell this project's output from another project's.
    pub(crate) root: PathBuf,
    /// Where `preview`, `rescued` and `.forge` go.
    pub(crate) work_folder: PathBuf,
    pub(crate) out: OutFolder,
    /// Whether to refuse rather than rescue a file, since a rescue is a warning.
    pub(crate) deny_warnings: bool,
}

impl ShipTarget {
    /// Ships into `out`, and keeps rescued files and the cache in the project's folder `root`.
    pub fn new(root: &Path, out: &Path) -> io::Result<Self> {
        let root = dunce::canonicalize(root)?;
        Ok(Self {
            work_folder: root.clone(),
            root,
            out: OutFolder::at(&path::absolute(out)?),
            deny_warnings: false,
        })
    }
}
