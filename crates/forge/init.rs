//! `forge init`: a small project that ships at once.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

const STARTER: [(&str, &str); 4] = [
    ("forge.toml", include_str!("starter/forge.toml")),
    ("towns/village.toml", include_str!("starter/towns/village.toml")),
    ("interiors/home.toml", include_str!("starter/interiors/home.toml")),
    ("interiors/store.toml", include_str!("starter/interiors/store.toml")),
];
const IGNORE: (&str, &str) = (".gitignore", "/preview\n/.forge\n");

/// Writes the starter project into `folder`, and gives the files' paths. It writes nothing if one is already there.
pub fn init(folder: &Path) -> Result<Vec<&'static str>> {
    let exists = |path: &str| folder.join(path).symlink_metadata().is_ok();
    if let Some((path, _)) = STARTER.iter().find(|(path, _)| exists(path)) {
        bail!("{} is already there, and `forge init` overwrites nothing", folder.join(path).display());
    }
    let files: Vec<_> = STARTER.into_iter().chain((!exists(IGNORE.0)).then_some(IGNORE)).collect();
    for (path, text) in &files {
        let path = folder.join(path);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            File::create_new(&path)?.write_all(text.as_bytes())
        };
        write().with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}
