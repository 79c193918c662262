//! Where the output folder is, and where it may not be.

use std::path::{Path, PathBuf};

use source::{Code, Diagnostics, Span, fold, slashed, typed_path};

use super::settings::Settings;
use crate::files::project_files::ProjectFiles;

const DEFAULT_NAME: &str = "out";

/// The project's folders that the output folder may not be, contain or lie in.
const RESERVED_FOLDERS: [&str; 6] = ["towns", "interiors", "kits", "preview", ".forge", "rescued"];

/// The folder that a ship writes to.
#[derive(Clone, Debug)]
pub(crate) struct OutFolder {
    /// As the user wrote it, for messages.
    pub name: String,
    pub path: PathBuf,
}

impl OutFolder {
    /// A folder that the caller chose.
    pub(crate) fn at(path: &Path) -> Self {
        Self {
            name: slashed(path),
            path: path.to_owned(),
        }
    }

    /// The folder that `forge.toml` names.
    pub(crate) fn from_settings(settings: &Settings, files: &dyn ProjectFiles) -> Self {
        let written = match settings.out.get() {
            Some(out) => typed_path(out),
            None => DEFAULT_NAME.to_owned(),
        };
        Self {
            name: written.trim_end_matches('/').to_owned(),
            path: files.real_path(&written),
        }
    }

    /// Refuses a folder where a ship would do harm, or that the user cannot have meant.
    pub(super) fn validate(
        &self,
        files: &dyn ProjectFiles,
        span: Span,
        diagnostics: &mut Diagnostics,
    ) {
        let clash = RESERVED_FOLDERS
            .into_iter()
            .find(|folder| overlap(&self.path, &files.real_path(folder)));
        if let Some(folder) = clash {
            let message =
                format!("`out` may not be, hold or lie in the project's `{folder}` folder");
            diagnostics.error(Code::BadSpec, span, message);
        }
        if self.name == "~" || self.name.starts_with("~/") {
            let message = "only a shell knows `~`; write the path of `out` in full";
            diagnostics.error(Code::BadSpec, span, message);
        }
    }
}

/// Whether one folder is the other or holds it. Letter case is ignored, since on most artists'
/// disks `Towns` is `towns`.
fn overlap(one: &Path, other: &Path) -> bool {
    let folded = |path: &Path| PathBuf::from(&*fold(&path.to_string_lossy()));
    let one = folded(one);
    let other = folded(other);
    one.starts_with(&other) || other.starts_with(&one)
}
