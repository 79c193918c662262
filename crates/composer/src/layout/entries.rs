//! The entries of a map's lists, each with what its groups add to it.
//!
//! A *group* is a table of `groups` in a spec. It gives the entries in it a common offset and
//! condition, and may hold further groups.

use reader::{Field, Table};
use runtime::{Cell, When};
use source::Spanned;
use world::{EntryId, GroupPath};

use crate::spec::shared::{EntitySpec, PropSpec, WarpSpec, ZoneSpec};

/// The combined effect of the groups that enclose an entry. `Grouping::default()` is for an entry in no
/// group.
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    pub path: GroupPath,
    /// The sum of the groups' `at` keys.
    pub offset: Cell,
    /// The condition that the `when` of every one of the groups holds.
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
    /// Whether an error may have kept some items out of `list`.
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
