//! A serde deserializer over `toml`'s tree, which reports each error at its span and goes on.
//!
//! Serde's data model has no spans and no alternative forms of a value. A type asks for those by
//! passing one of the magic names that start with `$` as its struct name.

use std::cell::RefCell;

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, IntoDeserializer, SeqAccess, Visitor};
use source::{Code, Diagnostics, FileId, SPANNED, Span, fold, nearest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::ReadError;

/// A newtype round a `Vec` with this serde name also accepts a single string, as a list of one item.
const ONE_OR_MANY_TEXTS: &str = "$one-or-many-texts";
/// Like [`ONE_OR_MANY_TEXTS`], for items that are lists themselves, such as the cell `[1, 2]`.
const ONE_OR_MANY_LISTS: &str = "$one-or-many-lists";

/// A tuple struct with this name accepts either a string or a table.
pub(crate) const TEXT_OR_TABLE: &str = "$text-or-table";

/// A tuple struct with this name gets two strings: a TOML string's value, and then its source text with
/// the quotes and escapes.
pub(crate) const WITH_SOURCE: &str = "$with-source";
/// The name of the field that takes the keys which its struct does not know.
const REST: &str = "...";

/// An `i32` is clamped to this, far outside any map, so that sums of a few never overflow.
const LARGEST_I32: i64 = 1 << 27;

/// TOML keys that are often put in the wrong table, each with a help text that says where the key belongs.
pub type MisplacedKeys = [(&'static str, &'static str)];

/// What all the nodes of one file share.
pub(crate) struct FileState<'a> {
    text: &'a str,
    misplaced_keys: &'a MisplacedKeys,
    pub diagnostics: RefCell<Diagnostics>,
    /// The keys that are allowed in the file's top-level table.
    pub top_keys: RefCell<Vec<&'static str>>,
}

impl<'a> FileState<'a> {
    pub(crate) fn new(text: &'a str, misplaced_keys: &'a MisplacedKeys) -> Self {
        Self {
            text,
            misplaced_keys,
            diagnostics: RefCell::default(),
            top_keys: RefCell::default(),
        }
    }
}

/// The state of a struct that is being read from a table. The struct in its `"..."` field shares this
/// state.
struct StructState {
    fields: &'static [&'static str],
    /// The fields that unknown keys are taken to be typos of. They are read as bad, not as unset.
    misspelt: RefCell<Vec<&'static str>>,
}

/// One value of the file.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    file: &'a FileState<'a>,
    /// The key of this value, or of the list that holds it, for messages.
    key: &'a str,
    span: Span,
    /// `None` for a key that was misspelt.
    value: Option<&'a DeValue<'a>>,
    /// If this is read for a `"..."` field, the struct that has the field.
    outer: Option<&'a StructState>,
}

impl<'a> Node<'a> {
    pub(crate) fn top(file: &'a FileState<'a>, id: FileId, value: &'a DeValue<'a>) -> Self {
        Self {
            file,
            key: "",
            span: Span::top(id),
            value: Some(value),
            outer: None,
        }
    }

    fn child(self, key: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let span = Span::new(self.span.file, value.span());
        Self {
            file: self.file,
            key,
            span,
            value: Some(value.get_ref()),
            outer: None,
        }
    }

    fn value(self) -> Result<&'a DeValue<'a>, ReadError> {
        self.value.ok_or(ReadError::Reported)
    }

    /// The value's text in the file.
    fn written(self) -> &'a str {
        let bytes = self.span.start as usize..self.span.end as usize;
        self.file.text.get(bytes).unwrap_or_default()
    }

    /// The error for a value that is not what is `wanted`.
    fn should_be(self, wanted: &str) -> ReadError {
        let found = match self.value {
            None => return ReadError::Reported,
            Some(DeValue::String(text)) if text.trim().replace(',', ".").parse::<f64>().is_ok() => {
                "text: a number has no quotes round it, and a point for its decimals".to_owned()
            }
            Some(DeValue::String(_)) => "text".to_owned(),
            Some(DeValue::Array(items)) => format!("a list of {}", items.len()),
            Some(DeValue::Table(_)) => "a table".to_owned(),
            Some(_) => format!("`{}`", self.written()),
        };
        ReadError::Unreported(format!("should be {wanted}, not {found}"))
    }

    fn integer(self) -> Result<i64, ReadError> {
        let DeValue::Integer(number) = self.value()? else {
            return Err(self.should_be("a whole number"));
        };
        i64::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| ReadError::Unreported("is too large a number".to_owned()))
    }

    fn text(self) -> Result<&'a str, ReadError> {
        self.value()?
            .as_str()
            .ok_or_else(|| self.should_be("text in quotes"))
    }

    fn table(self) -> Result<&'a DeTable<'a>, ReadError> {
        self.value()?
            .as_table()
            .ok_or_else(|| self.should_be("a table"))
    }

    fn visit_items<'de, V: Visitor<'de>>(
        self,
        items: &'a [Spanned<DeValue<'a>>],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let nodes = items.iter().map(|item| self.child(self.key, item));
        visitor.visit_seq(SeqDeserializer::new(nodes))
    }

    /// Reports the keys of a table that are not among `fields`, nor among those of the outer struct.
    /// Returns the missing fields of which those keys are probably typos.
    fn report_unknown_keys(
        self,
        table: &DeTable,
        fields: &'static [&'static str],
    ) -> Vec<&'static str> {
        let outer_fields = self.outer.map_or(&[][..], |outer| outer.fields);
        let known = outer_fields
            .iter()
            .chain(fields)
            .copied()
            .filter(|field| *field != REST);
        let mut misspelt = Vec::new();
        for key in table.keys() {
            let typed: &str = key.get_ref();
            if known.clone().any(|field| field == typed) {
                continue;
            }
            let span = Span::new(self.span.file, key.span());
            let mut diagnostics = self.file.diagnostics.borrow_mut();
            if let Some((_, help)) = self
                .file
                .misplaced_keys
                .iter()
                .find(|(key, _)| *key == typed)
            {
                diagnostics
                    .error(Code::BadSpec, span, format!("`{typed}` cannot stand here"))
                    .help(*help);
                continue;
            }
            diagnostics
                .error(Code::BadSpec, span, format!("unknown key `{typed}`"))
                .suggest(typed, known.clone());
            if let Some(meant) = nearest(typed, known.clone())
                && !table.contains_key(meant)
            {
                misspelt.push(meant);
            }
        }
        misspelt
    }
}

impl<'de> IntoDeserializer<'de, ReadError> for Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A node as a [`source::Spanned`] reads it: first the span, then the value. An error within the value
/// gets its diagnostic here.
struct SpanThenValue<'a> {
    node: Node<'a>,
    is_span_next: bool,
}

impl<'de> SeqAccess<'de> for SpanThenValue<'_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, ReadError> {
        let node = self.node;
        if self.is_span_next {
            self.is_span_next = false;
            let numbers = [node.span.file.0, node.span.start, node.span.end];
            return seed
                .deserialize(SeqDeserializer::new(numbers.into_iter()))
                .map(Some);
        }
        match seed.deserialize(node) {
            Ok(value) => Ok(Some(value)),
            Err(ReadError::Reported) => Err(ReadError::Reported),
            Err(ReadError::Unreported(complaint)) => {
                let message = format!("`{}` {complaint}", node.key);
                node.file
                    .diagnostics
                    .borrow_mut()
                    .error(Code::BadSpec, node.span, message);
                Err(ReadError::Reported)
            }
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
            DeValue::Array(items) => self.visit_items(items, visitor),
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
            DeValue::Array(items) => self.visit_items(items, visitor),
            _ => Err(self.should_be("a list in square brackets")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match self.value()? {
            DeValue::Array(items) if items.len() == length => self.visit_items(items, visitor),
            _ => Err(self.should_be(&format!("a list of {length} whole numbers"))),
        }
    }

    /// In specs, tuple structs serve only to pass the magic names that are matched here.
    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        _length: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        match (name, self.value()?) {
            (SPANNED, _) => visitor.visit_seq(SpanThenValue {
                node: self,
                is_span_next: true,
            }),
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
        // Each key becomes a value, so that it can be read with its span.
        let mut entries = Vec::new();
        for (key, value) in self.table()? {
            let key_as_value = Spanned::new(key.span(), DeValue::String(key.get_ref().clone()));
            entries.push((key.get_ref(), key_as_value, value));
        }
        entries.sort_by_key(|(_, key_as_value, _)| key_as_value.span().start);
        let nodes = entries.iter().map(|(key, key_as_value, value)| {
            (self.child(key, key_as_value), self.child(key, value))
        });
        visitor.visit_map(MapDeserializer::new(nodes))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let table = self.table()?;
        if self.span == Span::top(self.span.file) {
            self.file.top_keys.borrow_mut().extend(fields);
        }
        let own = StructState {
            fields,
            misspelt: RefCell::default(),
        };
        let outermost = self.outer.unwrap_or(&own);

        let mut rest = None;
        if fields.contains(&REST) {
            rest = Some((
                REST,
                Node {
                    outer: Some(&own),
                    ..self
                },
            ));
        } else {
            // Only the innermost struct knows every key.
            outermost
                .misspelt
                .borrow_mut()
                .extend(self.report_unknown_keys(table, fields));
        }
        let given = table
            .iter()
            .map(|(key, value)| (&**key.get_ref(), self.child(key.get_ref(), value)))
            .filter(|(key, _)| *key != REST && fields.contains(key));
        // This must be lazy, since it is in reading the `"..."` field that typos are found.
        let misspelt = fields
            .iter()
            .filter(|field| outermost.misspelt.borrow().contains(field))
            .map(|field| {
                (
                    *field,
                    Node {
                        value: None,
                        ..self
                    },
                )
            });
        visitor.visit_map(MapDeserializer::new(
            rest.into_iter().chain(given).chain(misspelt),
        ))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        let typed = self.text()?;
        if let Some(variant) = variants.iter().find(|variant| **variant == fold(typed)) {
            return visitor.visit_enum(StrDeserializer::new(variant));
        }
        let message = format!("`{}` cannot be `{typed}`", self.key);
        let mut diagnostics = self.file.diagnostics.borrow_mut();
        diagnostics
            .error(Code::BadSpec, self.span, message)
            .suggest(typed, variants.iter().copied());
        Err(ReadError::Reported)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i128 u8 u16 u32 u64 u128 f32 char str bytes byte_buf
        unit unit_struct identifier ignored_any
    }
}
