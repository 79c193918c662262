//! Annotations for GitHub Actions.

use std::env;
use std::path::{Path, PathBuf};

use source::slashed;
use townforge::{Diagnostic, Difference, Severity, Sources};

/// The checkout of a repository. GitHub wants every path to be relative to its top folder.
pub(super) struct Workspace {
    top: Option<PathBuf>,
}

impl Workspace {
    pub(super) fn find() -> Self {
        let top = env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into());
        Self {
            top: dunce::canonicalize(top).ok(),
        }
    }

    /// `root` is the folder that the sources' paths are relative to.
    pub(super) fn annotate_diagnostic(
        &self,
        diagnostic: &Diagnostic,
        sources: &Sources,
        root: &Path,
    ) -> String {
        let source = &sources[diagnostic.span.file];
        let file = self.relative_path(&root.join(&source.path));
        let (line, column) = source.place(diagnostic.span.start);
        let level = match diagnostic.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };

        // GitHub keeps only ten annotations of each level for a workflow step, and the step's log shows
        // only their text. So the text includes the file, line and column too.
        let place = format!("at {file}:{line}:{column}");
        let mut lines = vec![diagnostic.message.clone(), place];
        lines.extend_from_slice(&diagnostic.notes);
        if let Some(help) = &diagnostic.help {
            lines.push(help.clone());
        }
        format!(
            "::{level} file={},line={line},col={column},title={}::{}",
            escape_property(&file),
            diagnostic.code,
            escape_text(&lines.join("\n"))
        )
    }

    pub(super) fn annotate_difference(&self, difference: &Difference) -> String {
        let text = format!("{difference}\nrun `forge ship`, and commit what it changes");
        format!(
            "::error file={},title=stale output::{}",
            escape_property(&self.relative_path(&difference.path)),
            escape_text(&text)
        )
    }

    fn relative_path(&self, file: &Path) -> String {
        if let Some(top) = &self.top
            && let Some(relative) = pathdiff::diff_paths(file, top)
        {
            return slashed(&relative);
        }
        slashed(file)
    }
}

/// The annotation for an error that has no place in a file.
pub(super) fn annotate_error(message: &str) -> String {
    format!("::error::{}", escape_text(message))
}

fn escape_text(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_text(text).replace(':', "%3A").replace(',', "%2C")
}
