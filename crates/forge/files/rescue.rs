//! Keeping a file that forge is about to replace or delete, when forge cannot prove that it wrote the file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use export::sha256;

use super::write::{create_parent, unless_missing};

const FOLDER: &str = "rescued";

/// What stands at a path. A link is never followed.
#[derive(Debug, PartialEq)]
pub(crate) struct Contents {
    /// For a link, the text of its target.
    pub bytes: Vec<u8>,
    pub is_link: bool,
}

impl Contents {
    /// Fails on a folder, a pipe or a device, none of which could be kept.
    pub(crate) fn read(path: &Path) -> io::Result<Self> {
        let kind = path.symlink_metadata()?.file_type();
        if kind.is_symlink() {
            Ok(Self {
                bytes: fs::read_link(path)?.into_os_string().into_encoded_bytes(),
                is_link: true,
            })
        } else if kind.is_file() {
            Ok(Self {
                bytes: fs::read(path)?,
                is_link: false,
            })
        } else {
            Err(io::Error::other("it is not a file"))
        }
    }
}

/// Keeps `contents`, which were read at `from`, as `rescued/HASH/NAME` in `work_folder`, and gives that
/// path.
///
/// A file is copied, so that it is still there if the command fails. A link is moved, since there is no
/// portable call that creates a link.
pub(crate) fn rescue(
    contents: &Contents,
    from: &Path,
    name: &str,
    work_folder: &Path,
) -> io::Result<String> {
    let hash = sha256(&contents.bytes);
    let mut kept_path = format!("{FOLDER}/{hash}/{name}");
    // The user may have edited an earlier rescued copy of the same bytes, so that copy is not overwritten.
    let mut number = 1;
    while holds_other_contents(&work_folder.join(&kept_path), contents)? {
        number += 1;
        kept_path = format!("{FOLDER}/{hash}-{number}/{name}");
    }

    let target = work_folder.join(&kept_path);
    create_parent(&target)?;
    if contents.is_link {
        fs::rename(from, target)?;
    } else {
        // The temporary file is named after the hash, so that if a killed process leaves it behind, the
        // next rescue of the same bytes removes it.
        let partial = work_folder.join(format!("{FOLDER}/.{hash}.part"));
        unless_missing(fs::remove_file(&partial))?;
        File::create_new(&partial)?.write_all(&contents.bytes)?;
        fs::rename(partial, target)?;
    }
    Ok(kept_path)
}

fn holds_other_contents(path: &Path, contents: &Contents) -> io::Result<bool> {
    let existing = unless_missing(Contents::read(path))?;
    Ok(existing.is_some_and(|existing| existing != *contents))
}
