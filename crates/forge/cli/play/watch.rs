//! Noticing that a project's inputs have changed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use townforge::{Build, Inputs, Project};

/// An editor saves in several steps. A build begins after a brief pause, but counts only if the pause lasts.
const BRIEF: Duration = Duration::from_millis(3);
const QUIET: Duration = Duration::from_millis(30);

pub(super) struct Watcher {
    watcher: RecommendedWatcher,
    changes: Receiver<Event>,
    /// The files that the last build read.
    files: BTreeSet<PathBuf>,
    /// Whether something may have changed since it began.
    is_stale: bool,
    /// Folders, since editors save by putting a new file in the old one's place.
    watched: BTreeSet<PathBuf>,
}

impl Watcher {
    pub(super) fn new(project: &Project) -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let event = event.unwrap_or_default();
            if !matches!(event.kind, EventKind::Access(_))
                && (event.paths.is_empty() || !event.paths.iter().all(|path| world::is_hidden(path)))
            {
                _ = sender.send(event);
            }
        })?;
        watcher.watch(project.root(), RecursiveMode::NonRecursive)?;
        Ok(Self { watcher, changes, files: BTreeSet::new(), is_stale: false, watched: BTreeSet::new() })
    }

    pub(super) fn follow(&mut self, inputs: &Inputs) {
        self.files.clone_from(&inputs.files);
        let folders: BTreeSet<&Path> = inputs
            .files
            .iter()
            .filter_map(|file| file.parent())
            .chain(inputs.folders.iter().map(PathBuf::as_path))
            .collect();
        for folder in folders.into_iter().filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir())) {
            if self.watched.insert(folder.to_owned()) {
                // A save there may have been missed.
                self.is_stale = true;
                if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive) {
                    crate::report::failure(&format!("saves in {} will not be noticed: {error}", folder.display()));
                }
            }
        }
    }

    /// Waits for a save, and gives the project as that left it.
    pub(super) fn next_build(&mut self, project: &Project) -> Result<Build> {
        loop {
            while !std::mem::take(&mut self.is_stale) {
                self.is_stale = self.changes_within(Duration::from_secs(3600));
            }
            while self.changes_within(BRIEF) {}
            let (began, build) = (Instant::now(), project.check());
            build.iter().for_each(|build| self.follow(build.inputs()));
            if !self.changes_within(QUIET.saturating_sub(BRIEF + began.elapsed())) {
                return build;
            }
            self.is_stale = true;
        }
    }

    fn changes_within(&mut self, time: Duration) -> bool {
        let end = Instant::now() + time;
        while let Ok(Event { kind, paths, .. }) =
            self.changes.recv_timeout(end.saturating_duration_since(Instant::now()))
        {
            // A log that is written beside the specs is no input.
            let is_edit = matches!(kind, EventKind::Modify(how) if !matches!(how, ModifyKind::Name(_)));
            if !is_edit || paths.iter().any(|path| self.may_be_input(path)) {
                // A folder that was removed or replaced must be watched anew.
                self.watched.retain(|folder| !paths.iter().any(|path| !is_edit && folder.starts_with(path)));
                return true;
            }
        }
        false
    }

    /// By name alone, since a system may report another path to the same file.
    fn may_be_input(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        self.files.iter().filter_map(|file| file.file_name()).any(|known| known.eq_ignore_ascii_case(name))
    }
}
