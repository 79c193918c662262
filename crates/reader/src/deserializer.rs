//! A serde deserializer over `toml`'s tree, which reports each error at its span and goes on.
//!
//! Serde's data model has no spans and no alternative forms of a value. A type asks for those by
//! passing one of the magic names that start with `$` as its struct name.

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};
use source::SPANNED;
use toml::de::DeValue;

use crate::error::ReadError;
use crate::node::{Node, StructState};

/// A newtype round a `Vec` with this serde name also accepts a single string, as a list of one item.
const ONE_OR_MANY_TEXTS: &str = "$one-or-many-texts";
/// Like [`ONE_OR_MANY_TEXTS`], for items that are lists themselves, such as the cell `[1, 2]`.
const ONE_OR_MANY_LISTS: &str = "$one-or-many-lists";

/// A unit struct with this name accepts either a string or a table.
pub(crate) const TEXT_OR_TABLE: &str = "$text-or-table";

/// A unit struct with this name gets two strings: a TOML string's value, and then its source text with
/// the quotes and escapes.
pub(crate) const WITH_SOURCE: &str = "$with-source";

/// An `i32` is clamped to this, far outside any map, so that sums of a few never overflow.
const LARGEST_I32: i64 = 1 << 27;

impl<'de> IntoDeserializer<'de, ReadError> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A node as a [`source::Spanned`] reads it: a map of one entry, from the span to the value. An error
/// within the value gets its diagnostic here.
struct SpanToValue<'a>(Node<'a>);

impl<'de> MapAccess<'de> for SpanToValue<'_> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadError> {
        let span = self.0.span;
        let numbers = [span.file.0, span.start, span.end];
        seed.deserialize(SeqDeserializer::new(numbers.into_iter()))
            .map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ReadError> {
        match seed.deserialize(self.0) {
            Ok(value) => Ok(value),
            Err(error) => Err(self.0.report(error)),
        }
    }
}

impl<'de> Deserializer<'de> for Node<'_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.value()? {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Integer(_) => self.deserialize_i64(visitor),
            DeValue::Float(_) => self.deserialize_f64(visitor),
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            DeValue::Datetime(_) => visitor.visit_str(self.written()),
            DeValue::Array(items) => visitor.visit_seq(SeqDeserializer::new(self.items(items))),
            DeValue::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.value()? {
            DeValue::Boolean(flag) => visitor.visit_bool(*flag),
            _ => Err(self.should_be("`true` or `false`")),
        }
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_i64(self.integer()?.clamp(-LARGEST_I32, LARGEST_I32))
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_i64(self.integer()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let number = match self.value()? {
            DeValue::Integer(_) => Some(self.integer()? as f64),
            DeValue::Float(number) => number.as_str().parse::<f64>().ok(),
            _ => None,
        };
        match number {
            Some(number) if number.is_finite() => visitor.visit_f64(number),
            _ => Err(self.should_be("a finite number")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.value()?.as_bool() {
            Some(false) => visitor.visit_none(),
            Some(true) => Err(ReadError::Unreported(
                "cannot be `true`: leave it out for the usual, or write `false` for none"
                    .to_owned(),
            )),
            None => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.value()? {
            DeValue::Array(items) => visitor.visit_seq(SeqDeserializer::new(self.items(items))),
            _ => Err(self.should_be("a list in square brackets")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match self.value()? {
            DeValue::Array(items) if items.len() == length => {
                visitor.visit_seq(SeqDeserializer::new(self.items(items)))
            }
            _ => Err(self.should_be(&format!("a list of {length} whole numbers"))),
        }
    }

    /// The only tuple struct of a spec is `Spanned`. It has this method to itself, since each other form
    /// that was offered here would be compiled for every type of a spec.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        debug_assert_eq!(name, SPANNED);
        self.value()?;
        visitor.visit_map(SpanToValue(self))
    }

    /// In specs, unit structs serve only to pass the magic names that are matched here.
    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match (name, self.value()?) {
            (WITH_SOURCE, DeValue::String(text)) => {
                visitor.visit_seq(SeqDeserializer::new([text, self.written()].into_iter()))
            }
            (WITH_SOURCE, _) => Err(self.should_be("rows of text in triple quotes")),
            (TEXT_OR_TABLE, DeValue::String(text)) => visitor.visit_str(text),
            (TEXT_OR_TABLE, DeValue::Table(_)) => visitor.visit_newtype_struct(self),
            (TEXT_OR_TABLE, _) => Err(self.should_be("text in quotes or a table")),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let is_one_item = match (name, self.value()?) {
            (ONE_OR_MANY_TEXTS, value) => !value.is_array(),
            (ONE_OR_MANY_LISTS, DeValue::Array(items)) => {
                items.first().is_some_and(|item| !item.get_ref().is_array())
            }
            (ONE_OR_MANY_LISTS, _) => true,
            _ => false,
        };
        if is_one_item {
            visitor.visit_newtype_struct(SeqDeserializer::new([self].into_iter()))
        } else {
            visitor.visit_newtype_struct(self)
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let entries = self.named_entries()?;
        visitor.visit_map(MapDeserializer::new(self.pairs(&entries)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let state = StructState::new(fields);
        visitor.visit_map(MapDeserializer::new(self.fields(&state)?))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_enum(StrDeserializer::new(self.variant(variants)?))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i128 u8 u16 u32 u64 u128 f32 char str bytes byte_buf
        unit identifier ignored_any
    }
}
