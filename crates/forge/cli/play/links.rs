//! Finding the symbolic links that paths go through, and the targets of those links.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

struct SymbolicLink {
    /// The link's path with its folder canonicalized. Each link then has one path, so a cycle is detected.
    path: PathBuf,
    /// The target may be missing, or may be another link.
    target: PathBuf,
}

/// Every link that is passed on the way to one of `paths`, and what each points at.
pub(super) fn links_and_targets<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> BTreeSet<PathBuf> {
    let mut pending: Vec<PathBuf> = paths.cloned().collect();
    let mut visited = BTreeSet::new();
    let mut links = BTreeSet::new();
    let mut targets = BTreeSet::new();
    while let Some(path) = pending.pop() {
        for ancestor in path.ancestors() {
            if !visited.insert(ancestor.to_owned()) {
                break;
            }
            if let Some(link) = read_link(ancestor)
                && links.insert(link.path)
            {
                targets.insert(link.target.clone());
                pending.push(link.target);
            }
        }
    }
    links.append(&mut targets);
    links
}

/// `None` if there is no link at `path`.
fn read_link(path: &Path) -> Option<SymbolicLink> {
    let target = fs::read_link(path).ok()?;
    let folder = dunce::canonicalize(path.parent()?).ok()?;
    Some(SymbolicLink {
        path: folder.join(path.file_name()?),
        target: folder.join(target).components().collect(),
    })
}
