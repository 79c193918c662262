//! Moving staged files into the output folder, and back if one of them fails.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use export::path::is_in;

use super::change::{Change, folders_written};
use super::staging::UNDO_FILE;

/// What has moved so far from a ship's staging folder into the output.
pub(super) struct Moves<'a> {
    ship_folder: &'a Path,
    out: &'a Path,
    moved_folders: Vec<&'static str>,
    /// The last of these changes may be only half made.
    begun_changes: Vec<&'a Change<'a>>,
}

impl<'a> Moves<'a> {
    pub(super) fn new(ship_folder: &'a Path, out: &'a Path) -> Self {
        Self {
            ship_folder,
            out,
            moved_folders: Vec::new(),
            begun_changes: Vec::new(),
        }
    }

    pub(super) fn make(&mut self, changes: &'a [Change]) -> Result<()> {
        // A folder that is new moves in one step, with all that is in it.
        for folder in folders_written(changes) {
            let target = self.out.join(folder);
            if !target.exists() {
                fs::rename(self.ship_folder.join(folder), target).context(folder)?;
                self.moved_folders.push(folder);
            }
        }
        for change in changes {
            if !self.has_moved_with_folder(change) {
                self.begun_changes.push(change);
                self.apply(change).with_context(|| change.path.clone())?;
            }
        }
        Ok(())
    }

    /// Undoes the moves, and tells whether everything is back as it was.
    pub(super) fn undo(&self) -> bool {
        let mut is_undone = true;
        for change in &self.begun_changes {
            is_undone &= self.revert(change).is_ok();
        }
        for folder in &self.moved_folders {
            is_undone &= fs::rename(self.out.join(folder), self.ship_folder.join(folder)).is_ok();
        }
        is_undone
    }

    fn has_moved_with_folder(&self, change: &Change) -> bool {
        self.moved_folders
            .iter()
            .any(|folder| is_in(&change.path, folder))
    }

    fn apply(&self, change: &Change) -> io::Result<()> {
        let target = self.out.join(&change.path);
        if let Some(old) = change.old_regular_file() {
            if change.new.is_none() {
                fs::remove_file(&target)?;
            } else if old.path != change.path {
                fs::rename(self.out.join(&old.path), &target)?;
            }
        }
        if change.new.is_some() {
            fs::rename(self.ship_folder.join(&change.path), target)?;
        }
        Ok(())
    }

    fn revert(&self, change: &Change) -> io::Result<()> {
        let target = self.out.join(&change.path);
        let Some(old) = change.old_regular_file() else {
            if target.exists() {
                fs::remove_file(target)?;
            }
            return Ok(());
        };
        let is_intact = fs::read(&target).is_ok_and(|bytes| bytes == old.contents.bytes);
        if !is_intact {
            let undo_file = self.ship_folder.join(UNDO_FILE);
            fs::write(&undo_file, &old.contents.bytes)?;
            fs::rename(undo_file, &target)?;
        }
        if old.path != change.path {
            fs::rename(target, self.out.join(&old.path))?;
        }
        Ok(())
    }
}
