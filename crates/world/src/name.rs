//! Names match without regard to letter case or outer spaces, and keep the spelling of their definition.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::{At, Code, Faults, Key, Span};

pub type Name = Arc<str>;

/// With accents joined to their letters, since macOS may hand out file names with them apart.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// The form in which names are compared.
pub fn fold(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(name);
    }
    Cow::Owned(composed(&name.to_lowercase()))
}

fn is_allowed(letter: char) -> bool {
    letter.is_alphanumeric() || is_combining_mark(letter) || " -_".contains(letter)
}

/// Whether text can stand in a destination and in a file's name.
pub fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_allowed)
}

/// Refuses a name that could not stand in a destination or a file's name. `what` is the kind of thing named.
pub fn check_name(what: &str, name: &At<String>, faults: &mut Faults) -> bool {
    let why = match name.value.trim().chars().find(|letter| !is_allowed(*letter)) {
        Some(letter) => format!("the name of a {what} cannot hold {letter:?}"),
        None if name.value.trim().is_empty() => format!("the name of a {what} cannot be empty"),
        None => return true,
    };
    faults.error(Code::BadSpec, name.span, why).help("use letters, digits, spaces, `-` and `_`");
    false
}

/// The known name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    let close = known.filter(|name| name.chars().count().abs_diff(length) <= allowed);
    let scored = close.map(|name| (strsim::osa_distance(&typed, &fold(name)), name));
    scored
        .filter(|(slips, _)| *slips <= allowed && *slips < length)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, name)| name)
}

/// Offers the known name nearest to `typed`, or else lists them if they are few.
pub(crate) fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    nearest(typed, known.clone()).map(|near| format!("did you mean `{near}`?")).or_else(|| {
        let few: Vec<String> = known.take(25).map(|name| format!("`{name}`")).collect();
        (1..25).contains(&few.len()).then(|| format!("the choices are {}", listed(&few)))
    })
}

fn unknown(what: &str, name: &str) -> String {
    format!("there is no {what} named `{}`", name.trim())
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Values by name, in the order of their definition.
#[derive(Clone, Debug)]
pub struct Named<T>(IndexMap<Box<str>, (Name, T), FxBuildHasher>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> Named<T> {
    /// Adds a value, or replaces one where it stands and returns it.
    pub fn insert(&mut self, name: &str, value: T) -> Option<T> {
        self.0.insert(fold(name).into(), (name.trim().into(), value)).map(|(_, old)| old)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.get_index_of(&*fold(name))
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.position(name).map(|at| &self[at])
    }

    /// The position of a name that a spec gives, or `unknown-name`. `what` is the kind of thing named.
    pub fn find(&self, name: &At<String>, what: &str, faults: &mut Faults) -> Option<usize> {
        let found = self.position(&name.value);
        if found.is_none() {
            faults.error(Code::UnknownName, name.span, unknown(what, &name.value)).suggest(&name.value, self.names());
        }
        found
    }

    /// The position of a name that was typed on the command line, or what to say about it.
    pub fn look_up(&self, name: &str, what: &str) -> Result<usize, String> {
        self.position(name).ok_or_else(|| {
            suggestion(name, self.names()).into_iter().fold(unknown(what, name), |said, help| format!("{said}; {help}"))
        })
    }

    /// The position of the name that a key gives, or else of the first. Nothing if there are no names at all.
    pub fn find_or_first(&self, name: &Key<String>, what: &str, table: Span, faults: &mut Faults) -> Option<usize> {
        let named = name.at().and_then(|name| self.find(name, what, faults));
        if self.is_empty() && name.is_unset() {
            faults.error(Code::UnknownName, table, format!("this needs a {what}, and the kit has none"));
        }
        named.or((!self.is_empty()).then_some(0))
    }

    pub fn name(&self, at: usize) -> &Name {
        &self.0[at].0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| &**name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &T)> + Clone {
        self.0.values().map(|(name, value)| (name, value))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same names in the same order, with other values.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Named<U> {
        Named(self.0.iter().map(|(key, (name, value))| (key.clone(), (name.clone(), change(value)))).collect())
    }

    /// Like `map`, but nothing if any value gives nothing. Every value is tried, so that each reports its faults.
    pub fn try_map<U>(&self, change: impl FnMut(&T) -> Option<U>) -> Option<Named<U>> {
        self.map(change)
            .0
            .into_iter()
            .map(|(key, (name, value))| Some((key, (name, value?))))
            .collect::<Option<_>>()
            .map(Named)
    }
}

impl<S: AsRef<str>, T> FromIterator<(S, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(pairs: I) -> Self {
        let mut named = Self::default();
        pairs.into_iter().for_each(|(name, value)| _ = named.insert(name.as_ref(), value));
        named
    }
}

impl<T> Index<usize> for Named<T> {
    type Output = T;
    fn index(&self, at: usize) -> &T {
        &self.0[at].1
    }
}

impl<T> IndexMut<usize> for Named<T> {
    fn index_mut(&mut self, at: usize) -> &mut T {
        &mut self.0[at].1
    }
}
