//! The tables that a picture takes its keys from.

use reader::Field;
use source::Spanned;

use crate::spec::picture::ArtKeys;

/// The tables in which a picture's keys are looked up, nearest first: its own, those along its
/// chain of `from`s, and then those of the piece that it is a variant or a part of.
///
/// A table that adds no key to the nearer ones is left out. So there are never more tables than
/// there are kinds of picture key, however long the chain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fallbacks<'a>(Vec<&'a ArtKeys>);

impl<'a> Fallbacks<'a> {
    pub(crate) fn new(own: &'a ArtKeys, further: impl IntoIterator<Item = &'a ArtKeys>) -> Self {
        let mut kept = Vec::new();
        let mut is_given = [false; ArtKeys::COUNT];
        for table in std::iter::once(own).chain(further) {
            let before = is_given;
            for (is_given, (_, span)) in is_given.iter_mut().zip(table.spans()) {
                *is_given |= span.is_some();
            }
            if is_given != before {
                kept.push(table);
            }
        }
        Self(kept)
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = &'a ArtKeys> {
        self.0.iter().copied()
    }

    /// A key, from the nearest table that gives it.
    pub(crate) fn get<T>(
        &self,
        key: impl Fn(&'a ArtKeys) -> &'a Field<T>,
    ) -> Option<&'a Spanned<T>> {
        self.tables().find_map(|table| key(table).spanned())
    }

    /// Like [`get`](Self::get), for a key that makes sense for only one picture, such as
    /// `lit_image`. The search stops at the first table that has an `image` or `pixels`.
    pub(crate) fn get_for_picture<T>(
        &self,
        key: impl Fn(&'a ArtKeys) -> &'a Field<T>,
    ) -> Option<&'a Spanned<T>> {
        for table in self.tables() {
            let given = key(table).spanned();
            if given.is_some() || table.has_picture() {
                return given;
            }
        }
        None
    }
}
