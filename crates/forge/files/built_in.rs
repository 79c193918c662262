//! The kit that is built into the binary.

use std::io;

use include_dir::{Dir, File, include_dir};
use source::{Files, is_hidden, slashed};

static VILLAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/kits/village");
const VILLAGE_FOLDER: &str = "kits/village/";

/// The files of the built-in kit, under `kits/village`.
#[derive(Clone, Copy, Debug)]
pub struct BuiltInKits;

impl BuiltInKits {
    /// The kit of a project that names none.
    pub const DEFAULT: &str = "village";
}

impl Files for BuiltInKits {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut paths = Vec::new();
        let mut folders = vec![&VILLAGE];
        while let Some(next) = folders.pop() {
            folders.extend(next.dirs());
            for file in next.files() {
                let path = format!("{VILLAGE_FOLDER}{}", slashed(file.path()));
                if path.starts_with(folder) && !is_hidden(file.path()) {
                    paths.push(path);
                }
            }
        }
        paths.sort();
        Ok(paths)
    }

    fn read(&self, path: &str, _max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let file = find(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Some(file.contents().to_vec()))
    }

    fn embedded(&self, path: &str) -> Option<&'static str> {
        find(path)?.contents_utf8()
    }
}

fn find(path: &str) -> Option<&'static File<'static>> {
    VILLAGE.get_file(path.strip_prefix(VILLAGE_FOLDER)?)
}
