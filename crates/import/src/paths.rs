//! Paths as text, with `/` between their parts.

use std::path::Path;

use relative_path::RelativePath;
use source::fold;

/// Resolves the path `written`, which is relative to `folder`, to a path in the project. The project's root
/// folder is `""`.
pub(crate) fn in_folder(folder: &str, written: &str) -> String {
    let written = source::typed_path(written);
    if Path::new(&written).is_absolute() {
        return written;
    }
    let root = if folder.starts_with('/') { "/" } else { "" };
    let joined = RelativePath::new(folder).join_normalized(written);
    format!("{root}{joined}")
}

/// Resolves the path `written`, which is relative to the folder of `file`, to a path in the project.
pub(crate) fn beside(file: &str, written: &str) -> String {
    let folder = &file[..file.len() - file_name(file).len()];
    in_folder(folder, written)
}

/// `path` relative to `folder`, which is matched in any letter case. `None` if the path is not in that
/// folder.
pub(crate) fn strip_folder<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let mut rest = path;
    for wanted in folder.split('/') {
        let (part, after) = rest.split_once('/')?;
        if fold(part) != fold(wanted) {
            return None;
        }
        rest = after;
    }
    Some(rest)
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

pub(crate) fn without_ending(path: &str) -> &str {
    split_ending(path).0
}

/// Whether a path's file extension is one of `endings`, in any letter case.
pub(crate) fn has_ending(path: &str, endings: &[&str]) -> bool {
    let (_, own) = split_ending(path);
    endings
        .iter()
        .any(|ending| own.eq_ignore_ascii_case(ending))
}

/// What stands before the last `.`, and what after it.
fn split_ending(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or((path, ""))
}
