//! What is in the output folder, and which of it forge wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, FileType};
use std::path::Path;

use anyhow::{Result, bail};
use export::{manifest, path, sha256};

use super::change::OldFile;
use crate::files::write::unless_missing;
use crate::render::artifacts::{Artifact, PathAndHash};

/// What is at the top of the output folder, and in those of its folders that forge writes to.
pub(super) struct Listing {
    /// By path, as the disk spells it.
    entries: BTreeMap<String, FileType>,
}

impl Listing {
    /// Fails if a link or a file stands where one of `new_files` needs a folder.
    pub(super) fn read(out: &Path, new_files: &[Artifact]) -> Result<Self> {
        let mut prefixes = vec![String::new()];
        for folder in path::FOLDERS {
            let is_needed = new_files.iter().any(|file| path::is_in(&file.path, folder));
            if is_needed {
                refuse_blocked_folder(out, folder)?;
            }
            if is_real_folder(out, folder)? {
                prefixes.push(format!("{folder}/"));
            }
        }

        let mut entries = BTreeMap::new();
        for prefix in prefixes {
            let Some(folder_entries) = unless_missing(fs::read_dir(out.join(&prefix)))? else {
                continue;
            };
            for entry in folder_entries {
                let entry = entry?;
                let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
                entries.insert(path, entry.file_type()?);
            }
        }
        Ok(Self { entries })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub(super) fn contains(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    /// Whether there is a file at a path, as opposed to a link, a folder or nothing.
    pub(super) fn has_regular_file(&self, path: &str) -> bool {
        self.entries.get(path).is_some_and(FileType::is_file)
    }
}

/// Whether one of the output's folders is there, and is no link. The disk is asked rather than the listing,
/// since a case-insensitive disk treats a link named `Maps` as `maps`.
pub(super) fn is_real_folder(out: &Path, folder: &str) -> Result<bool> {
    let metadata = unless_missing(out.join(folder).symlink_metadata())?;
    Ok(metadata.is_some_and(|metadata| metadata.is_dir()))
}

/// Fails if a link or a file stands in the place of one of the output's folders.
pub(super) fn refuse_blocked_folder(out: &Path, folder: &str) -> Result<()> {
    if let Some(metadata) = unless_missing(out.join(folder).symlink_metadata())?
        && !metadata.is_dir()
    {
        bail!("`{folder}` in it is a link or a file, and forge writes only into real folders");
    }
    Ok(())
}

/// What forge is known to have written in the output folder.
pub(super) struct KnownFiles {
    /// The hashes of what forge wrote, by path. A path has several if a ship was killed, or if a merge has
    /// left several versions in the manifest.
    hashes: BTreeMap<String, BTreeSet<String>>,
}

impl KnownFiles {
    /// Collects the hashes in the manifest, which may be damaged, and in `journaled`: the files that killed
    /// ships had recorded that they were about to write.
    pub(super) fn read(out: &Path, listing: &Listing, journaled: Vec<PathAndHash>) -> Result<Self> {
        let mut written = journaled;
        if listing.has_regular_file(path::MANIFEST) {
            let bytes = fs::read(out.join(path::MANIFEST))?;
            written.extend(manifest::listed_files(&bytes));
            if manifest::is_untouched(&bytes) {
                written.push((path::MANIFEST.to_owned(), sha256(&bytes)));
            }
        }
        let mut hashes = BTreeMap::<String, BTreeSet<String>>::new();
        for (path, hash) in written {
            hashes.entry(path).or_default().insert(hash);
        }
        Ok(Self { hashes })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.hashes.keys().map(String::as_str)
    }

    pub(super) fn has_path(&self, path: &str) -> bool {
        self.hashes.contains_key(path)
    }

    /// Whether a file is still just as forge wrote it.
    pub(super) fn is_unmodified(&self, old: &OldFile) -> bool {
        let Some(hashes) = self.hashes.get(&old.path) else {
            return false;
        };
        !old.contents.is_link && hashes.contains(&old.hash())
    }
}
