//! Telling a key that changes something from a key that only repeats its default value.

use reader::Field;
use source::Span;

/// The span of a key, if the key is given and its value differs from `usual`.
pub(crate) fn span_unless<T: PartialEq>(field: &Field<T>, usual: T) -> Option<Span> {
    let given = field.spanned()?;
    if given.value == usual {
        None
    } else {
        Some(given.span)
    }
}
