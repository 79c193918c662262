//! One key of a spec. It remembers where it was written, and a bad value does not stop the other keys
//! from being read.

use serde::{Deserialize, Deserializer};
use source::{Code, Diagnostics, Named, Span, Spanned};

/// One key of a spec.
#[derive(Clone, Debug, Default)]
pub enum Field<T> {
    #[default]
    Unset,
    /// Given, but wrong or misspelt. The error has been reported, so callers should not report its
    /// consequences.
    Bad,
    /// In a box, since a spec has many keys and sets few of them.
    Set(Box<Spanned<T>>),
}

impl<T> Field<T> {
    pub fn new(value: Spanned<T>) -> Self {
        Self::Set(Box::new(value))
    }

    /// The value with its span, if it is set.
    pub fn spanned(&self) -> Option<&Spanned<T>> {
        match self {
            Self::Set(set) => Some(set),
            _ => None,
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.spanned().map(|set| &set.value)
    }

    pub fn span(&self) -> Option<Span> {
        self.spanned().map(|set| set.span)
    }

    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    pub fn is_bad(&self) -> bool {
        matches!(self, Self::Bad)
    }

    /// This field if it was given, even with a bad value, and else `inherited`.
    pub fn or<'a>(&'a self, inherited: &'a Self) -> &'a Self {
        if self.is_unset() { inherited } else { self }
    }

    /// The field that `key` selects, from the first of `tables` that gives it. `tables` must not be empty.
    pub fn first<'a, S>(tables: &[&'a S], key: impl Fn(&'a S) -> &'a Self) -> &'a Self {
        let mut found = key(tables[0]);
        for table in &tables[1..] {
            found = found.or(key(table));
        }
        found
    }

    /// The value of a required key called `name`. If the key is unset, this reports an error at
    /// `table`, the span of the table that lacks it.
    pub fn required(
        &self,
        name: &str,
        table: Span,
        diagnostics: &mut Diagnostics,
    ) -> Option<&Spanned<T>> {
        if self.is_unset() {
            diagnostics.error(Code::BadSpec, table, format!("the key `{name}` is missing"));
        }
        self.spanned()
    }
}

impl<T: Copy> Field<T> {
    pub fn unwrap_or(&self, default: T) -> T {
        self.get().copied().unwrap_or(default)
    }
}

impl Field<i32> {
    /// The number under the key `name`, or `default` if it is unset. It is `None` if it is bad, or if it
    /// is outside `least..=most`, which is an error with `code`.
    pub fn within(
        &self,
        name: &str,
        [least, most]: [i32; 2],
        default: i32,
        code: Code,
        diagnostics: &mut Diagnostics,
    ) -> Option<i32> {
        match self {
            Self::Unset => Some(default),
            Self::Bad => None,
            Self::Set(set) if (least..=most).contains(&set.value) => Some(set.value),
            Self::Set(set) => {
                diagnostics.error(
                    code,
                    set.span,
                    format!("`{name}` must be from {least} to {most}"),
                );
                None
            }
        }
    }
}

impl Field<String> {
    /// The index of the piece that this key names, or else of the first piece. `None` if `pieces` is
    /// empty. `what` is the kind of piece, and `table` is where the key would be written.
    pub fn find_or_first<T, Id: Copy + From<usize> + Into<usize>>(
        &self,
        pieces: &Named<T, Id>,
        what: &str,
        table: Span,
        diagnostics: &mut Diagnostics,
    ) -> Option<Id> {
        if let Some(name) = self.spanned()
            && let Some(found) = pieces.find(name, what, diagnostics)
        {
            return Some(found);
        }
        if !pieces.is_empty() {
            return Some(0.into());
        }
        if self.is_unset() {
            diagnostics.error(
                Code::UnknownName,
                table,
                format!("this needs a {what}, and the kit has none"),
            );
        }
        None
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Field<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The deserializer has reported whatever went wrong inside the `Spanned`.
        Ok(Spanned::deserialize(deserializer).map_or(Self::Bad, Self::new))
    }
}
