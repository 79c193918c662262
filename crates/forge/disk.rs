//! A project's folder.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use walkdir::WalkDir;
use world::Files;

use crate::Inputs;

/// It keeps a list of what is read.
pub struct Disk<'a>(&'a Path, Mutex<Inputs>);

impl<'a> Disk<'a> {
    pub fn new(root: &'a Path) -> Self {
        Self(root, Mutex::default())
    }

    pub fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.1.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Editors and systems leave such files everywhere.
pub fn is_hidden(name: Option<&OsStr>) -> bool {
    name.is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A relative path with `/` between its parts, on every system.
pub fn slashed(path: &Path) -> String {
    path.iter().map(OsStr::to_string_lossy).collect::<Vec<_>>().join("/")
}

impl Files for Disk<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let top = self.0.join(folder);
        self.inputs().folders.insert(top.clone());
        if !top.try_exists()? {
            return Ok(Vec::new());
        }
        let mut paths = Vec::new();
        for entry in WalkDir::new(top)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_hidden(Some(entry.file_name())))
        {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    paths.extend(entry.path().strip_prefix(self.0).map(slashed))
                }
                Ok(entry) if entry.file_type().is_dir() => _ = self.inputs().folders.insert(entry.into_path()),
                Err(error) if !is_hidden(error.path().and_then(Path::file_name)) => return Err(error.into()),
                _ => {}
            }
        }
        paths.sort();
        Ok(paths)
    }

    fn read(&self, path: &str, most: u64) -> io::Result<Option<Vec<u8>>> {
        let read = || {
            self.inputs().files.insert(self.0.join(path));
            let file = File::open(self.0.join(path))?;
            let length = file.metadata()?.len();
            if length > most {
                return Ok(None);
            }
            let mut bytes = Vec::with_capacity(length as usize + 1);
            file.take(most).read_to_end(&mut bytes).map(|_| Some(bytes))
        };
        read().map_err(|error: io::Error| io::Error::new(error.kind(), format!("cannot read {path}: {error}")))
    }
}

/// Writes a file so that it is never seen half written. `scratch` is a folder on the same disk.
pub fn write_whole(path: &Path, bytes: &[u8], scratch: &Path) -> io::Result<()> {
    // Made as any other file is, so that it is not left readable by its owner alone.
    let mut file = tempfile::Builder::new().make_in(scratch, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
