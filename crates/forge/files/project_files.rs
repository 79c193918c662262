//! All that the compiler may ask about a project's files.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use source::{Files, slashed};

/// The made-up absolute path of a project that is not on a disk.
const VIRTUAL_ROOT: &str = "/project";

/// The files of a project, with `forge.toml` at the top.
///
/// The provided methods suit files that have no links and only one spelling, such as those in
/// memory or in a git revision. For these, `impl ProjectFiles for MyFiles {}` is enough.
pub trait ProjectFiles: Files {
    /// The name of a file at the top, in the letter case that it really has.
    fn spelling(&self, name: &str) -> String {
        name.to_owned()
    }

    /// The absolute path that `path`, which is relative to the project's folder, leads to. It need not
    /// exist.
    fn real_path(&self, path: &str) -> PathBuf {
        let mut real = PathBuf::from(VIRTUAL_ROOT);
        for part in Path::new(path).components() {
            push_component(&mut real, part);
        }
        real
    }

    /// Whether `path`, which is relative to the project's folder, leads to one of the absolute paths in
    /// `others`.
    fn is_one_of(&self, path: &str, others: &BTreeSet<PathBuf>) -> bool {
        others.contains(&self.real_path(path))
    }

    /// A file that an earlier ship left, by its absolute path. `None` if it cannot be read.
    ///
    /// Unlike [`Files::read`], this does not make the file an input of the build.
    fn read_shipped(&self, path: &Path) -> Option<Vec<u8>> {
        let from_top = path.strip_prefix(self.real_path("")).ok()?;
        self.read(&slashed(from_top), u64::MAX).ok()?
    }
}

/// Appends `part` to `path` or, if `part` is `..`, removes the last component of `path`.
pub(super) fn push_component(path: &mut PathBuf, part: Component) {
    if part == Component::ParentDir {
        path.pop();
    } else {
        path.push(part);
    }
}
