//! A value with the place where it was written.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::span::{FileId, Span};

/// A magic name that [`Spanned`] passes to `deserialize_tuple_struct`. The deserializer of specs
/// recognises it, and yields a map of one entry, from `[file, start, end]` to the value.
pub const SPANNED: &str = "$spanned";

/// A value and where it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Spanned<T> {
    pub fn new(value: T, span: Span) -> Self {
        Self { value, span }
    }

    /// Another value at the same place.
    pub fn with<U>(&self, value: U) -> Spanned<U> {
        Spanned::new(value, self.span)
    }
}

struct SpannedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for SpannedVisitor<T> {
    type Value = Spanned<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value with its place")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entry: A) -> Result<Spanned<T>, A::Error> {
        let Some([file, start, end]) = entry.next_key::<[u32; 3]>()? else {
            return Err(Error::custom("a value has no place"));
        };
        let span = Span {
            file: FileId(file),
            start,
            end,
        };
        Ok(Spanned::new(entry.next_value()?, span))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple_struct(SPANNED, 2, SpannedVisitor(PhantomData))
    }
}
