//! The two trees of files that forge reads: a project's folder, and the kit built into the binary.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;
use world::Files;

use crate::Inputs;
use crate::output::sha256;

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
fn is_hidden(name: Option<&OsStr>) -> bool {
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

/// Files whose contents are hashed as they are read.
pub struct Hashing<'a>(pub &'a dyn Files, pub Mutex<BTreeMap<String, String>>);

impl Files for Hashing<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }

    fn read(&self, path: &str, most: u64) -> io::Result<Option<Vec<u8>>> {
        let bytes = self.0.read(path, most)?;
        let hash = bytes.as_deref().map(|bytes| (path.to_owned(), sha256(bytes)));
        self.1.lock().unwrap_or_else(PoisonError::into_inner).extend(hash);
        Ok(bytes)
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

pub struct BuiltIn;

static VILLAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/kits/village");
const VILLAGE_AT: &str = "kits/village/";

impl Files for BuiltIn {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let paths = VILLAGE
            .files()
            .filter(|file| !is_hidden(file.path().file_name()))
            .map(|file| format!("{VILLAGE_AT}{}", slashed(file.path())));
        let mut paths: Vec<String> = paths.filter(|path| path.starts_with(folder)).collect();
        paths.sort();
        Ok(paths)
    }

    fn read(&self, path: &str, _: u64) -> io::Result<Option<Vec<u8>>> {
        let file =
            path.strip_prefix(VILLAGE_AT).and_then(|name| VILLAGE.get_file(name)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Some(file.contents().to_vec()))
    }
}
