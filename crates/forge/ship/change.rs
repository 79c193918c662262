//! One file of the output that a ship adds, replaces or removes.

use std::path::Path;

use anyhow::{Context, Result};
use export::path::{FOLDERS, is_in};
use export::sha256;

use crate::files::rescue::Contents;
use crate::render::artifacts::Artifact;

pub(super) struct Change<'a> {
    /// From the top of the output folder.
    pub path: String,
    /// `None` if the file is added.
    pub old: Option<OldFile>,
    /// `None` if the file is removed.
    pub new: Option<&'a Artifact>,
}

/// A file or a link that is in the output folder before the ship.
pub(super) struct OldFile {
    /// This may differ from the new file's path in letter case.
    pub path: String,
    pub contents: Contents,
    /// Whether forge wrote exactly these contents. If not, the file must be rescued.
    pub is_ours: bool,
}

impl Change<'_> {
    pub(super) fn removal(old: OldFile) -> Self {
        Self {
            path: old.path.clone(),
            old: Some(old),
            new: None,
        }
    }

    /// The old file, unless it is a symbolic link. Rescuing a link moves it out of the output folder.
    pub(super) fn old_regular_file(&self) -> Option<&OldFile> {
        self.old.as_ref().filter(|old| !old.contents.is_link)
    }
}

impl OldFile {
    /// Reads a file, which counts as not forge's until it is shown to be.
    pub(super) fn read(out: &Path, path: &str) -> Result<Self> {
        let contents =
            Contents::read(&out.join(path)).with_context(|| format!("cannot read `{path}`"))?;
        Ok(Self {
            path: path.to_owned(),
            contents,
            is_ours: false,
        })
    }

    pub(super) fn hash(&self) -> String {
        sha256(&self.contents.bytes)
    }

    /// Whether it is just what a ship would put in its place.
    pub(super) fn is_same_as(&self, new: &Artifact) -> bool {
        self.path == new.path && !self.contents.is_link && self.contents.bytes == new.bytes
    }
}

/// The folders of the output that get a new file.
pub(super) fn folders_written(changes: &[Change]) -> Vec<&'static str> {
    let gets_file = |folder: &&str| {
        changes
            .iter()
            .any(|change| change.new.is_some() && is_in(&change.path, folder))
    };
    FOLDERS.into_iter().filter(gets_file).collect()
}
