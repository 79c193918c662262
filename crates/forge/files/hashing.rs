//! Hashing files as they are read.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use export::sha256;
use source::Files;

/// Wraps another [`Files`], and remembers the hash of each file that is read through it.
pub(crate) struct HashingFiles<'a> {
    files: &'a dyn Files,
    /// By path.
    hashes: Mutex<BTreeMap<String, String>>,
}

impl<'a> HashingFiles<'a> {
    pub(crate) fn new(files: &'a dyn Files) -> Self {
        Self {
            files,
            hashes: Mutex::default(),
        }
    }

    /// One hash of `version` and of all that has been read.
    pub(crate) fn combined_hash(&self, version: &str) -> String {
        sha256(format!("{version} {:?}", self.hashes()).as_bytes())
    }

    fn hashes(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.hashes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for HashingFiles<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn read(&self, path: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let bytes = self.files.read(path, max_bytes)?;
        if let Some(bytes) = &bytes {
            let hash = sha256(bytes);
            self.hashes().insert(path.to_owned(), hash);
        }
        Ok(bytes)
    }
}
