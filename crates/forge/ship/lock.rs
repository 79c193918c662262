//! One ship of a project at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};

use super::target::STATE_FOLDER;

/// Keeps other ships waiting until it is dropped.
pub(crate) struct ShipLock {
    _file: File,
}

impl ShipLock {
    /// Waits until no other ship holds the lock in `work_folder`.
    pub(crate) fn wait(work_folder: &Path) -> Result<Self> {
        let file =
            open(&work_folder.join(STATE_FOLDER)).context("cannot take the lock in .forge")?;
        loop {
            match file.lock() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                // Any other failure means that the disk has no locks, which systems say in many
                // ways. The ship then goes ahead without one.
                Ok(()) | Err(_) => return Ok(Self { _file: file }),
            }
        }
    }
}

fn open(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    File::options()
        .create(true)
        .write(true)
        .truncate(false)
        .open(folder.join("lock"))
}
