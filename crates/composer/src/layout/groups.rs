//! Flattening a spec's `groups`, so that each pass of layout sees all its entries in one list.
//!
//! A *group* gives the entries in it a common offset and condition, and may hold further groups.

use reader::List;
use runtime::Cell;
use source::{Code, Diagnostics, Spanned, limit};
use world::{EntryId, Section};

use crate::layout::builder::MapBuilder;
use crate::layout::entries::{Entries, Entry, Grouping, SharedEntries};
use crate::layout::story::resolve_when;
use crate::spec::group::GroupSpec;
use crate::spec::shared::SharedKeys;

/// A map's groups, each followed by the groups that are nested in it.
#[derive(Debug)]
pub struct Groups<'a, G> {
    list: Vec<(&'a G, Grouping)>,
    /// Whether an error has left a group, or its offset, unknown.
    has_gaps: bool,
}

impl<'a, G: GroupSpec> Groups<'a, G> {
    pub fn resolve(
        builder: &mut MapBuilder,
        specs: &'a List<G>,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut groups = Self {
            list: Vec::new(),
            has_gaps: false,
        };
        groups.add_all(builder, specs, &Grouping::default(), diagnostics);
        groups
    }

    fn add_all(
        &mut self,
        builder: &mut MapBuilder,
        specs: &'a List<G>,
        outer: &Grouping,
        diagnostics: &mut Diagnostics,
    ) {
        self.has_gaps |= specs.has_gaps();
        for (index, spec) in specs.indexed_entries() {
            let Some(path) = outer.path.child(index) else {
                let message = format!(
                    "groups may be {} deep, with {} in a list",
                    limit::GROUP_DEPTH,
                    limit::GROUPS
                );
                diagnostics.error(Code::Limit, spec.span, message);
                self.has_gaps = true;
                return;
            };
            let keys = spec.value.keys();
            warn_of_empty_group(spec, diagnostics);
            let grouping = Grouping {
                path,
                offset: outer.offset + keys.at.unwrap_or(Cell::default()),
                when: resolve_when(builder, &keys.when, outer, diagnostics),
            };
            if keys.at.is_bad() {
                self.has_gaps = true;
                continue;
            }
            self.list.push((&spec.value, grouping.clone()));
            self.add_all(builder, spec.value.groups(), &grouping, diagnostics);
        }
    }

    /// The entries of the map's `own` list, and of the list that `in_group` gives for each group.
    pub fn entries<T>(
        &self,
        section: Section,
        own: &'a List<T>,
        in_group: impl Fn(&'a G) -> &'a List<T>,
    ) -> Entries<'a, T> {
        let mut entries = Entries {
            list: Vec::new(),
            has_gaps: self.has_gaps,
        };
        let ungrouped = Grouping::default();
        let grouped = self
            .list
            .iter()
            .map(|(group, grouping)| (in_group(group), grouping));
        for (list, grouping) in [(own, &ungrouped)].into_iter().chain(grouped) {
            entries.has_gaps |= list.has_gaps();
            for (index, spec) in list.indexed_entries() {
                let mut id = EntryId::item(spec.span.file, section, index);
                id.group = grouping.path;
                let grouping = grouping.clone();
                entries.list.push(Entry { spec, id, grouping });
            }
        }
        entries
    }

    pub fn shared_entries(&self, own: &'a SharedKeys) -> SharedEntries<'a> {
        let groups = self.list.iter();
        SharedEntries {
            props: self.entries(Section::Props, &own.props, |group| &group.keys().props),
            warps: self.entries(Section::Warps, &own.warps, |group| &group.keys().warps),
            entities: self.entries(Section::Entities, &own.entities, |group| {
                &group.keys().entities
            }),
            zones: self.entries(Section::Zones, &own.zones, |group| &group.keys().zones),
            group_spots: groups
                .map(|(group, grouping)| (&group.keys().spots, grouping.clone()))
                .collect(),
        }
    }
}

fn warn_of_empty_group(group: &Spanned<impl GroupSpec>, diagnostics: &mut Diagnostics) {
    let keys = group.value.keys();
    if group.value.has_entries() {
        return;
    }
    if keys.spots.is_unset() {
        diagnostics
            .warning(Code::NoEffect, group.span, "this group holds nothing")
            .help("a list of it is written `props = […]` below its header, or `[[groups.props]]`");
    } else if let Some(span) = keys.when.span() {
        let message = "this group holds only spots, and those are there whatever the `when`";
        diagnostics.warning(Code::NoEffect, span, message);
    }
}
