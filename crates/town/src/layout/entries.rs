//! All of a town's lists, each with the entries from the town's `groups` appended.

use composer::{BuildingSpec, Entries, Groups, MapBuilder, SharedEntries};
use ground::GroundEntries;
use source::Diagnostics;
use world::Section;

use crate::spec::TownSpec;

pub(super) struct TownEntries<'a> {
    pub shared: SharedEntries<'a>,
    pub ground: GroundEntries<'a>,
    pub buildings: Entries<'a, BuildingSpec>,
}

impl<'a> TownEntries<'a> {
    pub(super) fn new(
        builder: &mut MapBuilder,
        spec: &'a TownSpec,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let groups = Groups::resolve(builder, &spec.groups, diagnostics);
        Self {
            shared: groups.shared_entries(&spec.shared),
            ground: GroundEntries {
                areas: groups.entries(Section::Areas, &spec.areas, |group| &group.areas),
                scatter: groups.entries(Section::Scatter, &spec.scatter, |group| &group.scatter),
            },
            buildings: groups.entries(Section::Buildings, &spec.buildings, |group| {
                &group.buildings
            }),
        }
    }
}
