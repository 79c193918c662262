//! Names match without regard to letter case or outer spaces.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// A name in Unicode's composed form (NFC). macOS may give file names with accents as separate characters.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// The form in which names are compared: trimmed, in lower case, and composed.
pub fn fold(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name
        .bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
    {
        return Cow::Borrowed(name);
    }
    Cow::Owned(composed(&name.to_lowercase()))
}
