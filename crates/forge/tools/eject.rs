//! `forge kit --eject`: writing a kit out as pictures.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::files::disk::locate;
use crate::files::write::create_parent;

/// A folder under `kits` that has a valid name and is not there yet.
pub(crate) struct NewKitFolder<'a> {
    kits: PathBuf,
    name: &'a str,
}

impl<'a> NewKitFolder<'a> {
    pub(crate) fn new(project_root: &Path, name: &'a str) -> Result<Self> {
        let kits = locate(project_root, "kits");
        let name = name.trim();
        ensure!(
            source::is_name(name),
            "a kit's name holds letters, digits, spaces, `-` and `_`"
        );
        let is_taken = locate(&kits, name).symlink_metadata().is_ok();
        ensure!(
            !is_taken,
            "kits/{name} is already there, and `forge kit --eject` overwrites nothing"
        );
        Ok(Self { kits, name })
    }

    /// Makes the folder, and tells how many files are in it.
    pub(crate) fn write(&self, files: &[(String, Vec<u8>)]) -> Result<usize> {
        self.stage_and_move(files)
            .with_context(|| format!("cannot write kits/{}", self.name))
    }

    /// The folder appears whole or not at all.
    fn stage_and_move(&self, files: &[(String, Vec<u8>)]) -> io::Result<usize> {
        fs::create_dir_all(&self.kits)?;
        let staging = tempfile::tempdir_in(&self.kits)?;
        let staged_folder = staging.path().join(self.name);
        for (path, bytes) in files {
            let path = staged_folder.join(path);
            create_parent(&path)?;
            fs::write(path, bytes)?;
        }
        fs::rename(staged_folder, self.kits.join(self.name))?;
        Ok(files.len())
    }
}
