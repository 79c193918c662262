//! Reading one file.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use source::{Code, Diagnostics, FileId, Sources, Span, Spanned};
use toml::de::{DeTable, DeValue};

use crate::field::Field;
use crate::node::{FileState, MisplacedKeys, Node};
use crate::syntax::{help_with_stray_key, report_syntax_errors};

/// Reads one file as a spec. It is `None` if the file's syntax is broken. A bad value is only a
/// [`Field::Bad`] within it.
pub fn read<T: DeserializeOwned>(
    sources: &Sources,
    file: FileId,
    diagnostics: &mut Diagnostics,
) -> Option<Spanned<T>> {
    read_with_help(sources, file, &[], diagnostics)
}

/// Like [`read`], but a key of `misplaced_keys` that is found in the wrong table gets the help text listed
/// there, which says where the key belongs.
pub fn read_with_help<T: DeserializeOwned>(
    sources: &Sources,
    file: FileId,
    misplaced_keys: &MisplacedKeys,
    diagnostics: &mut Diagnostics,
) -> Option<Spanned<T>> {
    let text = sources.text(file, diagnostics)?;
    let (table, errors) = DeTable::parse_recoverable(text);
    if !errors.is_empty() {
        report_syntax_errors(&sources[file], file, &errors, diagnostics);
        return None;
    }

    let top = DeValue::Table(table.into_inner());
    let state = FileState::new(text, 0, misplaced_keys);
    let spec = Field::deserialize(Node::top(&state, file, &top));
    let mut found = state.diagnostics.take();
    for diagnostic in found.iter_mut() {
        help_with_stray_key(diagnostic, &sources[file], &top, &state.top_keys.borrow());
    }
    diagnostics.append(found);
    match spec {
        Ok(Field::Set(spec)) => Some(*spec),
        _ => None,
    }
}

/// Like [`read`], for some whole tables of a file whose text is `text`. The rest is not looked at. This is
/// for forge's own files, so errors come without help.
pub fn read_part<T: DeserializeOwned>(
    text: &str,
    file: FileId,
    bytes: Range<usize>,
    diagnostics: &mut Diagnostics,
) -> Option<T> {
    let top = match DeTable::parse(&text[bytes.clone()]) {
        Ok(table) => DeValue::Table(table.into_inner()),
        Err(error) => {
            diagnostics.error(Code::BadSpec, Span::new(file, bytes), error.message());
            return None;
        }
    };
    let state = FileState::new(text, bytes.start, &[]);
    let spec = Field::deserialize(Node::top(&state, file, &top));
    diagnostics.append(state.diagnostics.take());
    match spec {
        Ok(Field::Set(spec)) => Some(spec.value),
        _ => None,
    }
}

/// Reads the top-level boolean `key` from a file with syntax errors. The result is unset if the parser
/// cannot recover that key.
pub fn salvage_bool(sources: &Sources, file: FileId, key: &str) -> Field<bool> {
    let (table, _) = DeTable::parse_recoverable(&sources[file].text);
    if let Some(value) = table.get_ref().get(key)
        && let Some(flag) = value.get_ref().as_bool()
    {
        return Field::new(Spanned::new(flag, Span::new(file, value.span())));
    }
    Field::Unset
}
