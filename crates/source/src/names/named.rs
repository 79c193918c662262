//! A table of values by name. Names are compared in their *folded* form: trimmed and in lower case.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::OnceLock;

use indexmap::IndexMap;
use runtime::Name;
use rustc_hash::FxBuildHasher;

use super::folding::fold;
use super::spelling::{SpellingIndex, suggestion};
use crate::diagnostics::code::Code;
use crate::diagnostics::list::Diagnostics;
use crate::text::spanned::Spanned;

/// Values by name, in the order of their definition. `Id` is the type of an index into it.
#[derive(Clone, Debug)]
pub struct Named<T, Id = usize> {
    /// By folded name, or by [`case_variant_key`] if an earlier name folds to the same.
    entries: IndexMap<Box<str>, (Name, T), FxBuildHasher>,
    /// Whether two names differ only in letter case.
    has_case_variants: bool,
    /// The index for spelling suggestions. It is built when a suggestion first needs it.
    spellings: OnceLock<Box<SpellingIndex>>,
    id: PhantomData<Id>,
}

/// A key that clashes with no folded name, since no folded name starts with a space.
fn case_variant_key(name: &str) -> String {
    format!(" {}", name.trim())
}

fn unknown_name_message(what: &str, name: &str) -> String {
    format!("there is no {what} named `{}`", name.trim())
}

impl<T, Id> Default for Named<T, Id> {
    fn default() -> Self {
        Self {
            entries: IndexMap::default(),
            has_case_variants: false,
            spellings: OnceLock::new(),
            id: PhantomData,
        }
    }
}

impl<T> Named<T> {
    /// An empty table whose indices are plain numbers.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<T, Id: Copy + From<usize> + Into<usize>> Named<T, Id> {
    /// Adds a value. If the name is already there, this keeps its index and returns the old value.
    pub fn insert(&mut self, name: &str, value: T) -> Option<T> {
        self.spellings.take();
        let replaced = self
            .entries
            .insert(fold(name).into(), (name.trim().into(), value));
        replaced.map(|(_, value)| value)
    }

    /// The value of a name, which is added if it is not there.
    pub fn get_or_default(&mut self, name: &str) -> &mut T
    where
        T: Default,
    {
        let id = self.position(name).unwrap_or_else(|| {
            self.insert(name, T::default());
            (self.len() - 1).into()
        });
        &mut self[id]
    }

    /// Adds a value unless a name with exactly this spelling exists, and returns whether it was added.
    ///
    /// Other programs let names differ in letter case alone. Each such name is then found by its exact
    /// spelling, and any other spelling finds the name that was added first.
    pub fn add_exact(&mut self, name: &str, value: T) -> bool {
        match self.position(name) {
            None => {
                self.insert(name, value);
            }
            Some(id) if **self.name(id) == *name.trim() => return false,
            Some(_) => {
                self.spellings.take();
                self.has_case_variants = true;
                self.entries
                    .insert(case_variant_key(name).into(), (name.trim().into(), value));
            }
        }
        true
    }

    /// The index of a name, in any letter case.
    pub fn position(&self, name: &str) -> Option<Id> {
        if self.has_case_variants
            && let Some(index) = self.entries.get_index_of(&*case_variant_key(name))
        {
            return Some(index.into());
        }
        self.entries.get_index_of(&*fold(name)).map(Id::from)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.position(name).map(|id| &self[id])
    }

    pub fn contains(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    /// The names that `typed` may be a typo of: all of them, unless they are many.
    pub fn similar(&self, typed: &str) -> impl Iterator<Item = &str> + Clone + use<'_, T, Id> {
        let indices = if self.len() <= SpellingIndex::MOST_NAMES_WITHOUT_INDEX {
            (0..self.len()).collect()
        } else {
            let spellings = self
                .spellings
                .get_or_init(|| Box::new(SpellingIndex::new(self.names())));
            spellings.near(typed)
        };
        indices.into_iter().map(|index| &**self.name(index.into()))
    }

    /// The index of a name that a spec gives, or else an `unknown-name` error. `what` is the kind of
    /// thing named, such as "prop".
    pub fn find(
        &self,
        name: &Spanned<String>,
        what: &str,
        diagnostics: &mut Diagnostics,
    ) -> Option<Id> {
        let found = self.position(&name.value);
        if found.is_none() {
            diagnostics
                .error(
                    Code::UnknownName,
                    name.span,
                    unknown_name_message(what, &name.value),
                )
                .suggest(&name.value, self.similar(&name.value));
        }
        found
    }

    /// The index of a name that was typed on the command line, or else an error message.
    pub fn look_up(&self, name: &str, what: &str) -> Result<Id, String> {
        if let Some(id) = self.position(name) {
            return Ok(id);
        }
        let message = unknown_name_message(what, name);
        match suggestion(name, self.similar(name)) {
            Some(help) => Err(format!("{message}; {help}")),
            None => Err(message),
        }
    }

    /// A name as its definition spells it.
    pub fn name(&self, id: Id) -> &Name {
        &self.entries[id.into()].0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| &**name)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + use<T, Id> {
        (0..self.len()).map(Id::from)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &T)> + Clone {
        self.entries.values().map(|(name, value)| (name, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The same names in the same order, with other values.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Named<U, Id> {
        let mut changed = Named {
            has_case_variants: self.has_case_variants,
            ..Named::default()
        };
        changed.entries.reserve(self.len());
        for (key, (name, value)) in &self.entries {
            changed
                .entries
                .insert(key.clone(), (name.clone(), change(value)));
        }
        changed
    }

    /// Like [`map`](Self::map), but `None` if any value gives `None`. Every value is tried, so that
    /// each reports its own errors.
    pub fn try_map<U>(&self, change: impl FnMut(&T) -> Option<U>) -> Option<Named<U, Id>> {
        let mut changed = Named {
            has_case_variants: self.has_case_variants,
            ..Named::default()
        };
        for (key, (name, value)) in self.map(change).entries {
            changed.entries.insert(key, (name, value?));
        }
        Some(changed)
    }
}

impl<S: AsRef<str>, T, Id: Copy + From<usize> + Into<usize>> FromIterator<(S, T)> for Named<T, Id> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(pairs: I) -> Self {
        let mut named = Self::default();
        for (name, value) in pairs {
            named.insert(name.as_ref(), value);
        }
        named
    }
}

impl<T, Id: Into<usize>> Index<Id> for Named<T, Id> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.entries[id.into()].1
    }
}

impl<T, Id: Into<usize>> IndexMut<Id> for Named<T, Id> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.entries[id.into()].1
    }
}
