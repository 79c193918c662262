//! Carrying out a survey's changes. Everything that needs room on the disk comes first and touches nothing that
//! is shipped; then files move into place whole, the manifest last.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use formats::path::{FOLDERS, is_in};
use rayon::prelude::*;

use super::survey::{Change, Old, Survey};
use super::{JOURNAL, STAGING};
use crate::disk::write_whole;
use crate::hash::sha256;

/// Gives each file that was rescued, and where it now is.
pub(super) fn commit(survey: &Survey, out: &Path, root: &Path) -> Result<Vec<(String, String)>> {
    let staging = out.join(STAGING);
    let first_new = out.ancestors().take_while(|folder| !folder.exists()).last();
    let result = if survey.changes.is_empty() { Ok(Vec::new()) } else { stage_and_move(survey, out, root) };
    // After a failure only an earlier ship's journal is still needed.
    let litter = match &result {
        Err(_) if survey.interrupted => staging.join("new"),
        _ => staging,
    };
    let cleared = if litter.exists() { fs::remove_dir_all(&litter) } else { Ok(()) };
    if let (Err(_), Some(first_new)) = (&result, first_new) {
        out.ancestors()
            .take_while(|folder| folder.starts_with(first_new))
            .for_each(|folder| _ = fs::remove_dir(folder));
    }
    let rescued = result?;
    cleared.context("cannot clear the staging folder")?;
    Ok(rescued)
}

fn stage_and_move(survey: &Survey, out: &Path, root: &Path) -> Result<Vec<(String, String)>> {
    let (staging, changes) = (out.join(STAGING), &survey.changes);
    let new = staging.join("new");
    if new.exists() {
        fs::remove_dir_all(&new)?;
    }
    let folders: Vec<&str> =
        FOLDERS.into_iter().filter(|folder| changes.iter().any(|change| is_in(&change.path, folder))).collect();
    folders.iter().chain(&[""]).try_for_each(|folder| fs::create_dir_all(new.join(folder)))?;
    let files = changes.par_iter().filter_map(|change| change.new);
    files.try_for_each(|file| fs::write(new.join(&file.path), &file.bytes).with_context(|| file.path.clone()))?;

    let mut owned = survey.owned.clone();
    for change in changes {
        // A file in another letter case takes the new name before it is replaced.
        let renamed = change.old.iter().filter(|old| old.is_ours && old.path != change.path);
        let hashes = renamed.map(|old| sha256(&old.bytes)).chain(change.new.map(|file| file.hash.clone()));
        owned.entry(change.path.clone()).or_default().extend(hashes);
    }
    write_whole(&staging.join(JOURNAL), &serde_json::to_vec(&owned)?, &new)?;
    let rescued = survey
        .foreign()
        .map(|old| rescue(old, out, root).with_context(|| format!("cannot rescue {}", old.path)))
        .collect::<Result<_>>()?;

    // A folder that is new moves in one step, with all that is in it.
    let whole: Vec<&str> = folders.into_iter().filter(|folder| !out.join(folder).exists()).collect();
    let singly: Vec<&Change> =
        changes.iter().filter(|change| !whole.iter().any(|folder| is_in(&change.path, folder))).collect();
    let (mut folders_moved, mut files_moved) = (0, 0);
    let mut move_all = || -> Result<()> {
        for folder in &whole {
            fs::rename(new.join(folder), out.join(folder)).context(folder.to_string())?;
            folders_moved += 1;
        }
        for change in &singly {
            files_moved += 1;
            apply(change, &new, out).context(change.path.clone())?;
        }
        Ok(())
    };
    if let Err(error) = move_all() {
        // The first failure is the one to report, so these are only tried.
        singly[..files_moved].iter().for_each(|change| _ = undo(change, out, &new));
        whole[..folders_moved].iter().for_each(|folder| _ = fs::rename(out.join(folder), new.join(folder)));
        return Err(error);
    }
    Ok(rescued)
}

fn apply(change: &Change, new: &Path, out: &Path) -> io::Result<()> {
    let target = out.join(&change.path);
    if let Some(old) = change.old.as_ref().filter(|old| old.path != change.path && !old.is_link) {
        fs::rename(out.join(&old.path), &target)?;
    }
    if change.new.is_some() { fs::rename(new.join(&change.path), target) } else { fs::remove_file(target) }
}

fn undo(change: &Change, out: &Path, scratch: &Path) -> io::Result<()> {
    let target = out.join(&change.path);
    match &change.old {
        Some(old) if !old.is_link => {
            if fs::read(&target).ok().as_ref() != Some(&old.bytes) {
                copy(old, &target, &scratch.join("undo"))?;
            }
            fs::rename(target, out.join(&old.path))
        }
        _ => fs::remove_file(target),
    }
}

/// Keeps a file that is about to be replaced or removed, under its hash, so that no rescue overwrites another.
fn rescue(old: &Old, out: &Path, root: &Path) -> io::Result<(String, String)> {
    let kept = format!("rescued/{}/{}", sha256(&old.bytes), old.path);
    let target = root.join(&kept);
    let folder = target.parent().unwrap_or(root);
    fs::create_dir_all(folder)?;
    if old.is_link { fs::rename(out.join(&old.path), &target) } else { copy(old, &target, &folder.join(".part")) }?;
    Ok((old.path.clone(), kept))
}

/// Writes an old file whole. What a kill leaves at `part` is overwritten when the next ship does the same.
fn copy(old: &Old, target: &Path, part: &Path) -> io::Result<()> {
    fs::write(part, &old.bytes).and_then(|()| fs::rename(part, target))
}
