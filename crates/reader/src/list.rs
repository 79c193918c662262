//! A list of a spec, whose items are read one by one, so that a bad item does not affect the others.

use serde::{Deserialize, Deserializer};
use source::Spanned;

use crate::field::Field;

/// A key whose value is a list.
pub type List<T> = Field<Items<T>>;

/// The items of a list, each with its index in the file that it was written in.
#[derive(Clone, Debug)]
pub struct Items<T>(Vec<(usize, Field<T>)>);

impl<T> Items<T> {
    /// Every item, good or bad.
    pub fn iter(&self) -> impl Iterator<Item = &Field<T>> {
        self.0.iter().map(|(_, item)| item)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> FromIterator<Field<T>> for Items<T> {
    fn from_iter<I: IntoIterator<Item = Field<T>>>(items: I) -> Self {
        Self(items.into_iter().enumerate().collect())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Items<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}

impl<T> List<T> {
    /// The items that could be read.
    pub fn entries(&self) -> impl Iterator<Item = &Spanned<T>> {
        self.indexed_entries().map(|(_, entry)| entry)
    }

    /// The items that could be read, each with its index in the list where it was written, which for an
    /// inherited item is in another file.
    pub fn indexed_entries(&self) -> impl Iterator<Item = (usize, &Spanned<T>)> {
        let items = self.get().map_or(&[][..], |items| &items.0);
        items
            .iter()
            .filter_map(|(index, item)| Some((*index, item.spanned()?)))
    }

    /// Whether the list has any item. A list that could not be read is assumed to have some.
    pub fn has_items(&self) -> bool {
        self.is_bad() || self.get().is_some_and(|items| !items.is_empty())
    }

    /// Whether the list, or any of its items, could not be read.
    pub fn has_gaps(&self) -> bool {
        self.is_bad()
            || self
                .get()
                .is_some_and(|items| items.iter().any(Field::is_bad))
    }
}

impl<T: Clone> List<T> {
    /// The items of an `inherited` list, and then this one's.
    pub fn after(&self, inherited: &Self) -> Self {
        match (inherited, self) {
            (Self::Set(first), Self::Set(then)) => {
                let items = [&first.value.0[..], &then.value.0].concat();
                Self::new(then.with(Items(items)))
            }
            (Self::Bad, _) => Self::Bad,
            _ => self.or(inherited).clone(),
        }
    }
}
