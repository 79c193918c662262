//! Carrying out the changes that a [`Survey`] of the output folder has found to be needed.
//!
//! Everything that needs room on the disk comes first, and touches nothing that is shipped. Then files move
//! into place whole, the manifest last.
//!
//! New files are first written to the *ship's folder*, a temporary folder under `.staging` in the output
//! folder. A *journal* there lists their paths and hashes, so that if this ship is killed, the next one can
//! tell which files forge wrote.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::change::{Change, OldFile, folders_written};
use super::moves::Moves;
use super::staging::{self, STAGING};
use super::survey::Survey;
use crate::files::rescue::rescue;

/// A file that was not forge's, and has been kept.
pub(super) struct Rescue<'a> {
    pub file: &'a OldFile,
    /// Where the file is now, relative to the work folder, which holds `rescued/`.
    pub kept_path: String,
}

/// Makes all the changes or, as far as the disk allows, none.
pub(super) fn commit<'a>(
    survey: &'a Survey,
    out: &Path,
    work_folder: &Path,
) -> Result<Vec<Rescue<'a>>> {
    let staging = out.join(STAGING);
    let mut rescues = Vec::new();
    if !survey.changes.is_empty() {
        let new_folders: Vec<&Path> = staging
            .ancestors()
            .take_while(|folder| !folder.exists())
            .collect();
        if let Err(error) = change_or_undo(survey, out, work_folder, &mut rescues) {
            for folder in new_folders {
                let _ = fs::remove_dir(folder);
            }
            return Err(error);
        }
    }
    if staging.exists() {
        staging::clear(&staging).context("cannot clear the staging folder")?;
    }
    Ok(rescues)
}

fn change_or_undo<'a>(
    survey: &'a Survey,
    out: &Path,
    work_folder: &Path,
    rescues: &mut Vec<Rescue<'a>>,
) -> Result<()> {
    let ship_folder = staging::create_ship_folder(out)?;
    let mut moves = Moves::new(&ship_folder, out);
    let result = stage(&survey.changes, &ship_folder)
        .and_then(|()| rescue_foreign_files(survey, out, work_folder, rescues))
        .and_then(|()| moves.make(&survey.changes));

    if result.is_err() {
        // The first failure is the one to report, so failures while undoing are ignored. If the output
        // cannot be put back, the journal stays and the next ship repairs the output.
        if moves.undo() {
            let _ = staging::clear(&ship_folder);
        }
        for Rescue { file, kept_path } in rescues.iter() {
            // A rescue moves a symlink and copies a file, so only symlinks need putting back.
            if file.contents.is_link {
                let _ = fs::rename(work_folder.join(kept_path), out.join(&file.path));
            }
        }
    }
    result
}

/// Writes the journal, then every new file, into the ship's folder.
fn stage(changes: &[Change], ship_folder: &Path) -> Result<()> {
    let mut journal = Vec::new();
    for change in changes {
        if let Some(new) = change.new {
            journal.push(new.path_and_hash());
        }
        // A file whose name differs only in letter case is renamed before it is replaced. So for a
        // moment the old bytes have the new name, and the journal must list that too.
        if let Some(old) = &change.old
            && old.is_ours
            && old.path != change.path
        {
            journal.push((change.path.clone(), old.hash()));
        }
    }
    staging::write_journal(ship_folder, &journal)?;

    for folder in folders_written(changes) {
        fs::create_dir(ship_folder.join(folder))?;
    }
    let new_files = changes.par_iter().filter_map(|change| change.new);
    new_files.try_for_each(|file| {
        fs::write(ship_folder.join(&file.path), &file.bytes).with_context(|| file.path.clone())
    })
}

/// Adds to `rescues` as it goes, so that they can be undone if a later one fails.
fn rescue_foreign_files<'a>(
    survey: &'a Survey,
    out: &Path,
    work_folder: &Path,
    rescues: &mut Vec<Rescue<'a>>,
) -> Result<()> {
    for file in survey.foreign_files() {
        let kept_path = rescue(
            &file.contents,
            &out.join(&file.path),
            &file.path,
            work_folder,
        )
        .with_context(|| format!("cannot rescue {}", file.path))?;
        rescues.push(Rescue { file, kept_path });
    }
    Ok(())
}
