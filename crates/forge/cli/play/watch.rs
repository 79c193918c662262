//! Noticing that a project's inputs have changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::Result;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use townforge::{Inputs, Project};

/// An editor saves in several steps. A build starts when nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(30);

pub struct Watcher {
    watcher: RecommendedWatcher,
    /// The paths of each change.
    changes: Receiver<Vec<PathBuf>>,
    /// Folders, since editors save by putting a new file in the old one's place.
    watched: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new(project: &Project) -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let event = event.unwrap_or_default();
            let is_litter =
                |path: &PathBuf| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if !matches!(event.kind, EventKind::Access(_))
                && (event.paths.is_empty() || !event.paths.iter().all(is_litter))
            {
                _ = sender.send(event.paths);
            }
        })?;
        watcher.watch(project.root(), RecursiveMode::NonRecursive)?;
        Ok(Self { watcher, changes, watched: BTreeSet::new() })
    }

    /// Tells whether a folder is new to it, in which case a save there may have been missed.
    pub fn follow(&mut self, inputs: &Inputs) -> bool {
        let folders: BTreeSet<&Path> = inputs
            .files
            .iter()
            .filter_map(|file| file.parent())
            .chain(inputs.folders.iter().map(PathBuf::as_path))
            .collect();
        let mut is_new = false;
        for folder in folders.into_iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir())) {
            if self.watched.insert(folder.to_owned()) {
                is_new = true;
                if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive) {
                    crate::report::failure(&format!("saves in {} will not be noticed: {error}", folder.display()));
                }
            }
        }
        is_new
    }

    /// Waits for a change, unless there has been one, and then for quiet.
    pub fn wait(&mut self, is_stale: bool) {
        let first = if is_stale { None } else { self.changes.recv().ok() };
        for path in first.into_iter().chain(std::iter::from_fn(|| self.changes.recv_timeout(QUIET).ok())).flatten() {
            // A folder that was removed or replaced must be watched anew.
            self.watched.retain(|folder| !folder.starts_with(&path));
        }
    }
}
