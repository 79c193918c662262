//! Finding *strays*: files named `NAME.toml.txt`. They are not read as specs, but look like specs in
//! Windows, which hides the `.txt`.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use source::{Code, Diagnostics, Files, Source, Span, fold};

use crate::files::project_files::ProjectFiles;
use crate::report::Report;

const STRAY_ENDING: &str = ".toml.txt";
/// How many strays one diagnostic mentions.
const MAX_NOTES: usize = 3;

/// Wraps a project's files, and remembers the strays in each folder that is listed.
pub(super) struct StrayFinder<'a> {
    files: &'a dyn ProjectFiles,
    strays: Mutex<BTreeSet<String>>,
}

impl<'a> StrayFinder<'a> {
    pub(super) fn new(files: &'a dyn ProjectFiles) -> Self {
        Self {
            files,
            strays: Mutex::default(),
        }
    }

    /// Warns of each stray that has been listed so far.
    pub(super) fn warn_of_strays(&self, report: &mut Report) {
        for path in self.strays().iter() {
            let span = Span::top(report.sources.add(Source::new(path, "")));
            let message = "this file is not read: its name must end in .toml";
            let help =
                "rename it; Windows shows the whole name once \"File name extensions\" is ticked";
            report
                .diagnostics
                .warning(Code::NoEffect, span, message)
                .help(help);
        }
    }

    /// Adds notes that name the strays to each diagnostic about an unknown name or destination, since a
    /// stray is the likely cause.
    pub(super) fn add_notes_on_strays(&self, diagnostics: &mut Diagnostics) {
        let strays = self.strays();
        for diagnostic in diagnostics.iter_mut() {
            if matches!(
                diagnostic.code,
                Code::UnknownName | Code::UnknownDestination
            ) {
                for path in strays.iter().take(MAX_NOTES) {
                    diagnostic.note(format!("{path} is not read: its name must end in .toml"));
                }
            }
        }
    }

    fn strays(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.strays.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for StrayFinder<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let paths = self.files.list(folder)?;
        for path in &paths {
            if fold(path).ends_with(STRAY_ENDING) {
                self.strays().insert(path.clone());
            }
        }
        Ok(paths)
    }

    fn read(&self, path: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        self.files.read(path, max_bytes)
    }
}

impl ProjectFiles for StrayFinder<'_> {
    fn spelling(&self, name: &str) -> String {
        self.files.spelling(name)
    }

    fn real_path(&self, path: &str) -> PathBuf {
        self.files.real_path(path)
    }

    fn is_one_of(&self, path: &str, others: &BTreeSet<PathBuf>) -> bool {
        self.files.is_one_of(path, others)
    }

    fn read_shipped(&self, path: &Path) -> Option<Vec<u8>> {
        self.files.read_shipped(path)
    }
}
