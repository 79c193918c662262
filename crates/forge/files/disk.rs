//! A project's folder on the disk.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use source::{Files, fold, is_hidden, slashed};
use walkdir::WalkDir;

use super::inputs::Inputs;
use super::project_files::{ProjectFiles, push_component};

/// The files under a folder. It records which of them are asked for.
#[derive(Debug)]
pub struct Disk<'a> {
    root: &'a Path,
    inputs: Mutex<Inputs>,
}

impl<'a> Disk<'a> {
    /// The files under `root`, which for a project must be an absolute path.
    pub fn new(root: &'a Path) -> Self {
        Self {
            root,
            inputs: Mutex::default(),
        }
    }

    /// What has been read or listed.
    pub fn into_inputs(self) -> Inputs {
        self.inputs
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Disk<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let top = locate(self.root, folder);
        self.inputs().folders.insert(top.clone());
        if !top.try_exists()? {
            return Ok(Vec::new());
        }

        let entries = WalkDir::new(top)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
        let mut paths = Vec::new();
        for entry in entries {
            let entry = match entry {
                Ok(entry) => entry,
                // An editor's lock file may be a hidden link that leads nowhere.
                Err(error) if error.path().is_some_and(is_hidden) => continue,
                Err(error) => return Err(error.into()),
            };
            if entry.file_type().is_dir() {
                self.inputs().folders.insert(entry.into_path());
            } else if entry.file_type().is_file()
                && let Ok(from_root) = entry.path().strip_prefix(self.root)
            {
                paths.push(slashed(from_root));
            }
        }
        paths.sort();
        Ok(paths)
    }

    fn read(&self, path: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let full_path = locate(self.root, path);
        self.inputs().files.insert(full_path.clone());
        read_up_to(&full_path, max_bytes)
            .map_err(|error| io::Error::new(error.kind(), format!("cannot read {path}: {error}")))
    }
}

impl ProjectFiles for Disk<'_> {
    fn spelling(&self, name: &str) -> String {
        let path = locate(self.root, name);
        let spelling = path.file_name().unwrap_or_default();
        spelling.to_string_lossy().into_owned()
    }

    fn real_path(&self, path: &str) -> PathBuf {
        let mut real = self.root.to_owned();
        for part in Path::new(path).components() {
            push_component(&mut real, part);
            if real.is_symlink()
                && let Ok(target) = dunce::canonicalize(&real)
            {
                real = target;
            }
        }
        real
    }

    fn is_one_of(&self, path: &str, others: &BTreeSet<PathBuf>) -> bool {
        let path = self.root.join(path);
        others.contains(&path) || dunce::canonicalize(path).is_ok_and(|real| others.contains(&real))
    }

    fn read_shipped(&self, path: &Path) -> Option<Vec<u8>> {
        fs::read(path).ok()
    }
}

/// A file's bytes, or `None` if there are more than `max_bytes`.
fn read_up_to(path: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > max_bytes {
        return Ok(None);
    }
    // With a byte to spare, the read that finds the end need not grow the buffer.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Joins `path` to `root`, and finds each component in whatever letter case it has on the disk. So a path
/// that works on Windows works on Linux too.
pub(crate) fn locate(root: &Path, path: &str) -> PathBuf {
    let exact = root.join(path);
    if exact.exists() {
        return exact.components().collect();
    }
    let mut found = root.to_owned();
    for part in Path::new(path).components() {
        found = locate_child(&found, part.as_os_str());
    }
    found
}

fn locate_child(folder: &Path, name: &OsStr) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    let name = name.to_string_lossy();
    let other_spelling = readable_entries(folder)
        .map(|entry| entry.file_name())
        .filter(|other| fold(&other.to_string_lossy()) == fold(&name))
        .min();
    match other_spelling {
        Some(other) => folder.join(other),
        None => exact,
    }
}

/// What is directly inside a folder, leaving out whatever cannot be read.
pub(crate) fn readable_entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let entries = folder.read_dir().into_iter().flatten();
    entries.filter_map(Result::ok)
}
