//! Comparing the output folder with what should be in it. Nothing is changed here.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, FileType};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use formats::{Manifest, path};
use rayon::prelude::*;
use world::fold;

use super::{JOURNAL, STAGING};
use crate::hash::sha256;
use crate::output::{File, Output};

/// The hashes that forge has written, by path.
pub(super) type Owned = BTreeMap<String, BTreeSet<String>>;

/// A file that is there now.
pub(super) struct Old {
    /// It may differ from the new file's in letter case.
    pub path: String,
    /// A link's are the text of its target.
    pub bytes: Vec<u8>,
    pub is_link: bool,
    /// Whether forge wrote it so. If not, it must be kept somewhere.
    pub is_ours: bool,
}

pub(super) struct Change<'a> {
    pub path: String,
    pub old: Option<Old>,
    pub new: Option<&'a File>,
}

pub(super) struct Survey<'a> {
    /// If the manifest changes, it is last.
    pub changes: Vec<Change<'a>>,
    pub owned: Owned,
    /// Whether a staging folder was left behind.
    pub interrupted: bool,
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// What is in the output folder and in those of its folders that forge writes to, as each is really spelled.
fn listing(out: &Path, output: &Output) -> Result<BTreeMap<String, FileType>> {
    let mut found = BTreeMap::<String, FileType>::new();
    for folder in [""].into_iter().chain(path::FOLDERS).chain([STAGING]) {
        if found.get(folder).is_some_and(|kind| !kind.is_dir()) {
            let is_needed = folder == STAGING || output.files.iter().any(|file| path::is_in(&file.path, folder));
            ensure!(!is_needed, "`{folder}` in it is a link or a file, and forge writes only into real folders");
            continue;
        }
        for entry in unless_missing(fs::read_dir(out.join(folder)))?.into_iter().flatten() {
            let entry = entry?;
            let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
            found.insert(path.trim_start_matches('/').to_owned(), entry.file_type()?);
        }
    }
    Ok(found)
}

/// What the manifest, and the journal of a ship that was killed, say that forge wrote. Either may be damaged.
fn owned(out: &Path, found: &BTreeMap<String, FileType>) -> Result<Owned> {
    let read = |path: &str| found.get(path).filter(|kind| kind.is_file()).map(|_| fs::read(out.join(path))).transpose();
    let journal = read(&format!("{STAGING}/{JOURNAL}"))?;
    let mut owned: Owned = journal.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
    let bytes = read(path::MANIFEST)?.unwrap_or_default();
    let untouched = Manifest::is_untouched(&bytes).then(|| (path::MANIFEST.to_owned(), sha256(&bytes)));
    for (path, hash) in Manifest::listed(&bytes).into_iter().chain(untouched) {
        owned.entry(path).or_default().insert(hash);
    }
    Ok(owned)
}

impl<'a> Survey<'a> {
    /// The files that would be replaced or removed, and that forge did not write so.
    pub(crate) fn foreign(&self) -> impl Iterator<Item = &Old> {
        self.changes.iter().filter_map(|change| change.old.as_ref()).filter(|old| !old.is_ours)
    }

    pub(super) fn new(out: &Path, output: &'a Output) -> Result<Self> {
        let found = listing(out, output)?;
        let owned = owned(out, &found)?;
        let by_fold: BTreeMap<_, _> = found.keys().map(|path| (fold(path), path)).collect();
        let read = |path: &String| -> Result<Old> {
            let (full, is_link) = (out.join(path), found[path].is_symlink());
            if !is_link && !found[path].is_file() {
                bail!("`{path}` in it is not a file");
            }
            let bytes = if is_link {
                fs::read_link(full).map(|to| to.into_os_string().into_encoded_bytes())
            } else {
                fs::read(full)
            };
            Ok(Old {
                path: path.clone(),
                bytes: bytes.with_context(|| format!("cannot read `{path}`"))?,
                is_link,
                is_ours: false,
            })
        };
        let judge = |old: Old| Old {
            is_ours: !old.is_link && owned.get(&old.path).is_some_and(|hashes| hashes.contains(&sha256(&old.bytes))),
            ..old
        };

        // A file in another letter case stands for the new one if forge wrote it, or if the disk cannot tell them apart.
        let twin = |file: &File| {
            by_fold
                .get(&fold(&file.path))
                .copied()
                .filter(|twin| owned.contains_key(*twin) || out.join(&file.path).symlink_metadata().is_ok())
        };
        let stand_ins: Vec<Option<&String>> = output
            .files
            .iter()
            .map(|file| found.get_key_value(&file.path).map(|(path, _)| path).or_else(|| twin(file)))
            .collect();
        let compare = |(file, there): (&'a File, &Option<&String>)| -> Result<Option<Change<'a>>> {
            if file.is_recalled && found.get(&file.path).is_some_and(FileType::is_file) {
                return Ok(None);
            }
            let old = there.map(read).transpose()?;
            let same = old.as_ref().is_some_and(|old| !old.is_link && old.path == file.path && old.bytes == file.bytes);
            Ok((!same).then(|| Change { path: file.path.clone(), old: old.map(judge), new: Some(file) }))
        };
        let written: Vec<Option<Change>> =
            output.files.par_iter().zip(&stand_ins).map(compare).collect::<Result<_>>()?;

        let kept: BTreeSet<&String> = stand_ins.into_iter().flatten().collect();
        let stale = owned.keys().filter(|path| {
            path::is_ours(path) && found.get(*path).is_some_and(FileType::is_file) && !kept.contains(path)
        });
        let mut changes: Vec<Change> = stale
            .map(|path| Ok(Change { path: path.clone(), old: Some(judge(read(path)?)), new: None }))
            .collect::<Result<_>>()?;
        changes.extend(written.into_iter().flatten());
        Ok(Self { changes, interrupted: found.contains_key(STAGING), owned })
    }
}
