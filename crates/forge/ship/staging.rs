//! The folder where new files are written before they move into place.
//!
//! Each ship makes a folder of its own there, and first of all writes a journal in it. The journal
//! shows which staged files are forge's, and which hashes a killed ship may have left in the output.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::render::artifacts::PathAndHash;

/// The staging folder's name. The folder is inside the output folder so as to be on the same disk, and is
/// removed when a ship ends.
pub(crate) const STAGING: &str = ".staging";
/// While a failed ship is undone, each old file is written under this name in the ship's folder, and then
/// renamed back into the output.
pub(super) const UNDO_FILE: &str = "undo";
const JOURNAL_FILE: &str = "journal";
const JOURNAL_HEADING: &[u8] = b"forge is shipping these files:\n";

/// Makes a folder for one ship.
pub(super) fn create_ship_folder(out: &Path) -> io::Result<PathBuf> {
    let staging = out.join(STAGING);
    fs::create_dir_all(&staging)?;
    let mut number = 1;
    loop {
        let folder = staging.join(number.to_string());
        match fs::create_dir(&folder) {
            Ok(()) => return Ok(folder),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    }
}

pub(super) fn write_journal(ship_folder: &Path, files: &[PathAndHash]) -> io::Result<()> {
    let mut journal = JOURNAL_HEADING.to_vec();
    serde_json::to_writer(&mut journal, files)?;
    fs::write(ship_folder.join(JOURNAL_FILE), journal)
}

/// `None` if the file is no journal. A truncated journal counts as listing no files, since a ship stages
/// nothing until its journal is complete.
fn read_journal(path: &Path) -> io::Result<Option<Vec<PathAndHash>>> {
    let bytes = fs::read(path)?;
    if let Some(json) = bytes.strip_prefix(JOURNAL_HEADING) {
        Ok(Some(serde_json::from_slice(json).unwrap_or_default()))
    } else if JOURNAL_HEADING.starts_with(&bytes) {
        Ok(Some(Vec::new()))
    } else {
        Ok(None)
    }
}

/// What is in the staging folder, or in one ship's folder there.
#[derive(Default)]
pub(super) struct Leftovers {
    /// What all the journals list.
    pub journaled: Vec<PathAndHash>,
    /// The files that no journal accounts for.
    pub unlisted: Vec<PathBuf>,
    staged: Vec<PathBuf>,
    journals: Vec<PathBuf>,
    /// Each folder comes after the folders inside it.
    folders: Vec<PathBuf>,
}

impl Leftovers {
    pub(super) fn find(top: &Path) -> io::Result<Self> {
        let mut leftovers = Self::default();
        let mut files = Vec::new();
        let mut listed = BTreeSet::new();
        for entry in WalkDir::new(top).contents_first(true).sort_by_file_name() {
            let entry = entry?;
            let kind = entry.file_type();
            let path = entry.into_path();
            if kind.is_dir() {
                leftovers.folders.push(path);
            } else if !kind.is_file() {
                leftovers.unlisted.push(path);
            } else if path.ends_with(JOURNAL_FILE)
                && let Some(journaled) = read_journal(&path)?
            {
                listed.extend(journaled.iter().map(|(file, _)| path.with_file_name(file)));
                listed.insert(path.with_file_name(UNDO_FILE));
                leftovers.journaled.extend(journaled);
                leftovers.journals.push(path);
            } else {
                files.push(path);
            }
        }
        for path in files {
            if listed.contains(&path) {
                leftovers.staged.push(path);
            } else {
                leftovers.unlisted.push(path);
            }
        }
        Ok(leftovers)
    }
}

/// Deletes what is forge's under `top`, and the folders that this leaves empty.
pub(super) fn clear(top: &Path) -> io::Result<()> {
    let leftovers = Leftovers::find(top)?;
    // Journals go last, so that if the process is killed, they still list the staged files that remain.
    for file in leftovers.staged.iter().chain(&leftovers.journals) {
        fs::remove_file(file)?;
    }
    for folder in &leftovers.folders {
        if let Err(error) = fs::remove_dir(folder)
            && error.kind() != ErrorKind::DirectoryNotEmpty
        {
            return Err(error);
        }
    }
    Ok(())
}
