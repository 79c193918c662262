//! `forge init`: a small project that ships at once.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::schema::{SPECS, schema};
use crate::files::disk::locate;
use crate::files::write::create_parent;

/// The path and the text of each spec.
const STARTER_SPECS: [(&str, &str); 4] = [
    ("forge.toml", include_str!("starter/forge.toml")),
    (
        "towns/village.toml",
        include_str!("starter/towns/village.toml"),
    ),
    (
        "interiors/home.toml",
        include_str!("starter/interiors/home.toml"),
    ),
    (
        "interiors/store.toml",
        include_str!("starter/interiors/store.toml"),
    ),
];
const GITIGNORE: &str = ".gitignore";
const IGNORED_FOLDERS: &str = "/preview\n/.forge\n";

/// Writes the starter project into `folder`, and gives the files' paths. It writes nothing if any of the
/// specs or schemas is already there.
pub fn init(folder: &Path) -> Result<Vec<String>> {
    let exists = |path: &str| locate(folder, path).symlink_metadata().is_ok();
    let mut files = starter_files();
    for (path, _) in &files {
        if exists(path) {
            bail!(
                "{} is already there, and `forge init` overwrites nothing",
                folder.join(path).display()
            );
        }
    }
    if !exists(GITIGNORE) {
        files.push((GITIGNORE.to_owned(), IGNORED_FOLDERS.to_owned()));
    }

    let mut created = Vec::new();
    for (path, text) in &files {
        // An existing folder in another letter case, such as `Towns`, is used, since forge would no longer
        // read that folder if there were a new `towns`.
        let path = locate(folder, path);
        if let Err(error) = create(&path, text, &mut created) {
            // Half a project would stop the next `forge init`.
            for path in created {
                let _ = fs::remove_file(path);
            }
            return Err(error).with_context(|| format!("cannot write {}", path.display()));
        }
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

/// The path and the text of each spec and each schema.
fn starter_files() -> Vec<(String, String)> {
    let mut files = Vec::new();
    for (path, text) in STARTER_SPECS {
        files.push((path.to_owned(), text.to_owned()));
    }
    for spec in SPECS {
        if let Some(text) = schema(spec) {
            files.push((format!("schemas/{spec}.json"), text));
        }
    }
    files
}

/// Adds the path to `created` as soon as the file is there, even if writing it then fails.
fn create(path: &Path, text: &str, created: &mut Vec<PathBuf>) -> io::Result<()> {
    create_parent(path)?;
    let mut file = File::create_new(path)?;
    created.push(path.to_owned());
    file.write_all(text.as_bytes())
}
