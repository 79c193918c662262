//! Building a project again when its inputs change.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use notify_debouncer_full::notify::event::ModifyKind;
use notify_debouncer_full::notify::{Event, EventKind, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, RecommendedCache, new_debouncer};
use source::is_hidden;
use townforge::{Build, Inputs, Project};

use super::links::links_and_targets;
use crate::print::printer::print_error;

/// How long an editor is given to finish the several steps of a save.
const DEBOUNCE: Duration = Duration::from_millis(10);
/// A build that fails to read a file returns no list of inputs to watch, so the build is retried this
/// often.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct Watcher<'a> {
    project: &'a Project,
    debouncer: Debouncer<RecommendedWatcher, RecommendedCache>,
    batches: Receiver<DebounceEventResult>,
    /// Folders are watched rather than files, since editors save by replacing a file.
    watched_folders: BTreeSet<PathBuf>,
    /// The names of the files that the last build read, and of the links that led to them.
    input_names: BTreeSet<OsString>,
    /// Whether an input may have changed since the last build began.
    is_stale: bool,
    /// Why the last build could not be made.
    last_failure: Option<String>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(project: &'a Project) -> Result<Self> {
        let (sender, batches) = mpsc::channel();
        let mut debouncer = new_debouncer(DEBOUNCE, None, sender)?;
        debouncer.watch(project.root(), RecursiveMode::NonRecursive)?;
        Ok(Self {
            project,
            debouncer,
            batches,
            watched_folders: BTreeSet::new(),
            input_names: BTreeSet::new(),
            is_stale: false,
            last_failure: None,
        })
    }

    /// Watches what a build has read.
    pub(super) fn follow(&mut self, inputs: &Inputs) {
        // A save is reported in the folder of the real file, and a link that changes in the folder
        // of the link.
        let links = links_and_targets(inputs.files.iter().chain(&inputs.folders));
        let mut folders: BTreeSet<&Path> = inputs.folders.iter().map(PathBuf::as_path).collect();
        self.input_names.clear();
        for file in inputs.files.iter().chain(&links) {
            self.input_names.insert(lowercase_file_name(file));
            if let Some(folder) = file.parent() {
                folders.insert(folder);
            }
        }
        for folder in folders {
            self.watch_folder(folder);
        }
    }

    /// Waits for a save. Gives a build of the saved project, or why the project could not be read.
    pub(super) fn next_build(&mut self) -> Result<Build, String> {
        self.wait_until_stale();
        loop {
            self.is_stale = false;
            let build = self.build();
            if let Ok(build) = &build {
                self.follow(build.inputs());
            }
            // If an input changed during the build, the build may have read half a save, and is run again.
            if !self.take_waiting_changes() {
                self.last_failure = build.as_ref().err().cloned();
                return build;
            }
        }
    }

    fn build(&self) -> Result<Build, String> {
        self.project
            .check_for_play()
            .map_err(|error| format!("{error:#}"))
    }

    /// Watches `folder` or, if it is missing, its nearest ancestor that exists.
    fn watch_folder(&mut self, folder: &Path) {
        // The canonical path is watched, so that when a link changes, its new target is watched too.
        let mut ancestors = folder.ancestors();
        let Some(folder) = ancestors.find_map(|folder| dunce::canonicalize(folder).ok()) else {
            return;
        };
        if !self.watched_folders.insert(folder.clone()) {
            return;
        }
        // A file in this folder may have been saved before the watch began.
        self.is_stale = true;
        if let Err(error) = self.debouncer.watch(&folder, RecursiveMode::NonRecursive) {
            let folder = folder.display();
            print_error(&format!("saves in {folder} will not be noticed: {error}"));
        }
    }

    fn wait_until_stale(&mut self) {
        while !self.is_stale {
            if self.wait_for_change(RETRY_INTERVAL) {
                self.is_stale = true;
            } else if self.last_failure.is_some() {
                self.is_stale = self.build().err() != self.last_failure;
            }
        }
        self.take_waiting_changes();
    }

    /// Tells whether an input changed before the time was up.
    fn wait_for_change(&mut self, timeout: Duration) -> bool {
        let began = Instant::now();
        while let Ok(batch) = self
            .batches
            .recv_timeout(timeout.saturating_sub(began.elapsed()))
        {
            if self.take_batch(batch) {
                return true;
            }
        }
        false
    }

    /// Takes the events that have come already, and tells whether any concerns an input.
    fn take_waiting_changes(&mut self) -> bool {
        let mut has_changed = false;
        while let Ok(batch) = self.batches.try_recv() {
            has_changed |= self.take_batch(batch);
        }
        has_changed
    }

    /// Tells whether any of the events concerns an input.
    fn take_batch(&mut self, batch: DebounceEventResult) -> bool {
        let Ok(events) = batch else {
            // Events may have been lost.
            return true;
        };
        let mut has_changed = false;
        for event in &events {
            if self.concerns_input(event) {
                has_changed = true;
                self.forget_replaced_folders(event);
            }
        }
        has_changed
    }

    fn concerns_input(&self, event: &Event) -> bool {
        // An event with no path says that other events were lost.
        if event.paths.is_empty() {
            return true;
        }
        event.paths.iter().any(|path| {
            // Neither a log that grows beside the specs nor an editor's hidden file is a new input.
            let may_be_new_input = !is_edit_in_place(event) && !is_hidden(path);
            may_be_new_input || self.input_names.contains(&lowercase_file_name(path))
        })
    }

    /// A folder that was removed or replaced must be watched anew.
    fn forget_replaced_folders(&mut self, event: &Event) {
        if is_edit_in_place(event) {
            return;
        }
        for path in &event.paths {
            self.watched_folders
                .retain(|folder| !folder.starts_with(path));
        }
    }
}

/// Whether an event changes a file, as opposed to making, removing or renaming one.
fn is_edit_in_place(event: &Event) -> bool {
    match event.kind {
        EventKind::Modify(ModifyKind::Name(_)) => false,
        EventKind::Modify(_) => true,
        _ => false,
    }
}

/// A file's name in lower case. Events are matched to inputs by name alone, since a system may report
/// another path to the same file.
fn lowercase_file_name(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_ascii_lowercase()
}
