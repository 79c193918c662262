//! One value of a TOML file, and the values inside it.
//!
//! Nothing here is generic over a serde visitor, so it is compiled once and not for each type of a spec.

use std::cell::RefCell;
use std::ops::Range;

use source::{Code, Diagnostics, FileId, Span, fold, nearest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::ReadError;

/// The name of the field that takes the keys which its struct does not know.
const REST: &str = "...";

/// TOML keys that are often put in the wrong table, each with a help text that says where the key belongs.
pub type MisplacedKeys = [(&'static str, &'static str)];

/// What all the nodes of one file share.
pub(crate) struct FileState<'a> {
    text: &'a str,
    /// The byte of `text` at which the parser began.
    start: usize,
    misplaced_keys: &'a MisplacedKeys,
    pub diagnostics: RefCell<Diagnostics>,
    /// The keys that are allowed in the file's top-level table.
    pub top_keys: RefCell<Vec<&'static str>>,
}

impl<'a> FileState<'a> {
    pub(crate) fn new(text: &'a str, start: usize, misplaced_keys: &'a MisplacedKeys) -> Self {
        Self {
            text,
            start,
            misplaced_keys,
            diagnostics: RefCell::default(),
            top_keys: RefCell::default(),
        }
    }
}

/// The state of a struct that is being read from a table. The struct in its `"..."` field shares this
/// state.
pub(crate) struct StructState {
    fields: &'static [&'static str],
    /// The fields that unknown keys are taken to be typos of. They are read as bad, not as unset.
    misspelt: RefCell<Vec<&'static str>>,
}

impl StructState {
    pub(crate) fn new(fields: &'static [&'static str]) -> Self {
        Self {
            fields,
            misspelt: RefCell::default(),
        }
    }
}

/// An entry of a table whose keys are the user's own names. The key is held as a value, so that it can
/// be read with its span.
pub(crate) struct NamedEntry<'a> {
    key: &'a str,
    key_as_value: Spanned<DeValue<'a>>,
    value: &'a Spanned<DeValue<'a>>,
}

/// One value of the file.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    file: &'a FileState<'a>,
    /// The key of this value, or of the list that holds it, for messages.
    key: &'a str,
    pub span: Span,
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

    /// Where bytes that the parser has counted lie in the file.
    fn span_of(self, bytes: Range<usize>) -> Span {
        let start = self.file.start;
        Span::new(self.span.file, start + bytes.start..start + bytes.end)
    }

    fn child(self, key: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        let span = self.span_of(value.span());
        Self {
            file: self.file,
            key,
            span,
            value: Some(value.get_ref()),
            outer: None,
        }
    }

    pub(crate) fn value(self) -> Result<&'a DeValue<'a>, ReadError> {
        self.value.ok_or(ReadError::Reported)
    }

    /// The value's text in the file.
    pub(crate) fn written(self) -> &'a str {
        let bytes = self.span.start as usize..self.span.end as usize;
        self.file.text.get(bytes).unwrap_or_default()
    }

    /// The error for a value that is not what is `wanted`.
    pub(crate) fn should_be(self, wanted: &str) -> ReadError {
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

    pub(crate) fn integer(self) -> Result<i64, ReadError> {
        let DeValue::Integer(number) = self.value()? else {
            return Err(self.should_be("a whole number"));
        };
        i64::from_str_radix(number.as_str(), number.radix())
            .map_err(|_| ReadError::Unreported("is too large a number".to_owned()))
    }

    pub(crate) fn text(self) -> Result<&'a str, ReadError> {
        self.value()?
            .as_str()
            .ok_or_else(|| self.should_be("text in quotes"))
    }

    fn table(self) -> Result<&'a DeTable<'a>, ReadError> {
        self.value()?
            .as_table()
            .ok_or_else(|| self.should_be("a table"))
    }

    /// The nodes of `items`, which are those of this list.
    pub(crate) fn items(self, items: &'a [Spanned<DeValue<'a>>]) -> impl Iterator<Item = Self> {
        items.iter().map(move |item| self.child(self.key, item))
    }

    /// The entries of this table, in the order written.
    pub(crate) fn named_entries(self) -> Result<Vec<NamedEntry<'a>>, ReadError> {
        let mut entries = Vec::new();
        for (key, value) in self.table()? {
            entries.push(NamedEntry {
                key: key.get_ref(),
                key_as_value: Spanned::new(key.span(), DeValue::String(key.get_ref().clone())),
                value,
            });
        }
        entries.sort_by_key(|entry| entry.key_as_value.span().start);
        Ok(entries)
    }

    /// The nodes of the key and the value of each of this table's `entries`.
    pub(crate) fn pairs(self, entries: &'a [NamedEntry<'a>]) -> impl Iterator<Item = (Self, Self)> {
        entries.iter().map(move |entry| {
            (
                self.child(entry.key, &entry.key_as_value),
                self.child(entry.key, entry.value),
            )
        })
    }

    /// The name and the node of each field that this table gives to a struct. Its unknown keys are reported.
    pub(crate) fn fields(
        self,
        state: &'a StructState,
    ) -> Result<impl Iterator<Item = (&'a str, Self)>, ReadError> {
        let table = self.table()?;
        let fields = state.fields;
        if self.span == Span::top(self.span.file) {
            self.file.top_keys.borrow_mut().extend(fields);
        }
        let outermost = self.outer.unwrap_or(state);

        let mut rest = None;
        if fields.contains(&REST) {
            let outer = Some(state);
            rest = Some((REST, Node { outer, ..self }));
        } else {
            // Only the innermost struct knows every key.
            let misspelt = self.report_unknown_keys(table, fields);
            outermost.misspelt.borrow_mut().extend(misspelt);
        }
        let given = table
            .iter()
            .map(move |(key, value)| (&**key.get_ref(), self.child(key.get_ref(), value)))
            .filter(|(key, _)| *key != REST && fields.contains(key));
        let no_value = Node {
            value: None,
            ..self
        };
        // This must be lazy, since it is in reading the `"..."` field that typos are found.
        let misspelt = fields
            .iter()
            .filter(|field| outermost.misspelt.borrow().contains(field))
            .map(move |field| (*field, no_value));
        Ok(rest.into_iter().chain(given).chain(misspelt))
    }

    /// Which of an enum's `variants` this text names. Any other text is reported.
    pub(crate) fn variant(self, variants: &[&'static str]) -> Result<&'static str, ReadError> {
        let typed = self.text()?;
        if let Some(variant) = variants.iter().find(|variant| **variant == fold(typed)) {
            return Ok(variant);
        }
        let message = format!("`{}` cannot be `{typed}`", self.key);
        let mut diagnostics = self.file.diagnostics.borrow_mut();
        diagnostics
            .error(Code::BadSpec, self.span, message)
            .suggest(typed, variants.iter().copied());
        Err(ReadError::Reported)
    }

    /// Gives an error within this value its diagnostic, unless it has one.
    pub(crate) fn report(self, error: ReadError) -> ReadError {
        if let ReadError::Unreported(complaint) = error {
            let message = format!("`{}` {complaint}", self.key);
            let mut diagnostics = self.file.diagnostics.borrow_mut();
            diagnostics.error(Code::BadSpec, self.span, message);
        }
        ReadError::Reported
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
            let span = self.span_of(key.span());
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
