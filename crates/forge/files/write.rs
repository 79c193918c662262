//! Small helpers for the code that writes to the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Turns the error for a missing file into `None`.
pub(crate) fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Makes the folders that a file is to be in.
pub(crate) fn create_parent(file: &Path) -> io::Result<()> {
    match file.parent() {
        Some(folder) => fs::create_dir_all(folder),
        None => Ok(()),
    }
}

/// Writes a file so that it is never seen half written. `scratch` is a folder on the same disk.
pub(crate) fn write_whole(path: &Path, bytes: &[u8], scratch: &Path) -> io::Result<()> {
    // `File::create_new` gives the usual permissions. By default, `tempfile` would make the file readable
    // by its owner alone.
    let mut file = tempfile::Builder::new().make_in(scratch, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
