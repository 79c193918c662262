//! Paths. As text they have `/` between their parts, on every system.

use std::path::{MAIN_SEPARATOR, Path};

/// A path as text.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Normalises a path from a spec, which may have been typed with backslashes, to forward slashes.
///
/// TOML has read the `\t` of `"art\tree.png"` as a tab. No file's name has a tab, so the tab becomes
/// `/t`. The same goes for TOML's other escapes of control characters.
pub fn typed_path(written: &str) -> String {
    let mut path = String::new();
    for letter in written.trim().chars() {
        match letter {
            '\\' => path.push('/'),
            '\u{8}' => path.push_str("/b"),
            '\u{1b}' => path.push_str("/e"),
            '\u{c}' => path.push_str("/f"),
            '\n' => path.push_str("/n"),
            '\r' => path.push_str("/r"),
            '\t' => path.push_str("/t"),
            _ => path.push(letter),
        }
    }
    path
}

/// Whether a file's name starts with a dot. Editors and systems leave such files everywhere.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
