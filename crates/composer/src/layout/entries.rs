//! The entries of a map's lists, each with what its groups add to it.

use reader::{Field, Table};
use runtime::{Cell, When};
use source::Spanned;
use world::{EntryId, GroupPath};

use crate::spec::shared::{EntitySpec, PropSpec, WarpSpec, ZoneSpec};

/// What the groups round an entry do to it. The default is for an entry in no group.
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    pub path: GroupPath,
    /// The sum of their `at`s.
    pub offset: Cell,
    /// All of their `when`s.
    pub when: When,
}

/// One item of a list.
#[derive(Debug)]
pub struct Entry<'a, T> {
    pub spec: &'a Spanned<T>,
    pub id: EntryId,
    pub grouping: Grouping,
}

/// The items of one kind: the map's own, and then those of each group.
#[derive(Debug)]
pub struct Entries<'a, T> {
    pub list: Vec<Entry<'a, T>>,
    /// Whether an error hides any.
    pub has_gaps: bool,
}

/// The entries that towns and interiors share.
#[derive(Debug)]
pub struct SharedEntries<'a> {
    pub(crate) props: Entries<'a, PropSpec>,
    pub(crate) warps: Entries<'a, WarpSpec>,
    pub(crate) entities: Entries<'a, EntitySpec>,
    pub(crate) zones: Entries<'a, ZoneSpec>,
    /// The `spots` of each group.
    pub(crate) group_spots: Vec<(&'a Field<Table<Cell>>, Grouping)>,
}
