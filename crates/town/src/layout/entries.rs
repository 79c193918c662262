//! All of a town's lists, each with the entries from the town's `groups` appended.

use composer::{
    BuildingSpec, Entries, Groups, MapBuilder, SharedEntries, check_shape_limits, shape_area,
};
use kit::Catalog;
use source::{Diagnostics, Reported};
use world::{Map, Section};

use crate::spec::{AreaSpec, ScatterSpec, TownSpec};

pub(super) struct TownEntries<'a> {
    pub shared: SharedEntries<'a>,
    pub areas: Entries<'a, AreaSpec>,
    pub buildings: Entries<'a, BuildingSpec>,
    pub scatter: Entries<'a, ScatterSpec>,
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
            areas: groups.entries(Section::Areas, &spec.areas, |group| &group.areas),
            buildings: groups.entries(Section::Buildings, &spec.buildings, |group| {
                &group.buildings
            }),
            scatter: groups.entries(Section::Scatter, &spec.scatter, |group| &group.scatter),
        }
    }

    /// Reports shapes that cover too many cells or place too many props.
    pub(super) fn check_limits(
        &self,
        map: &Map,
        catalog: &Catalog,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Reported> {
        let mut counts = Vec::new();
        for area in &self.areas.list {
            let count = shape_area(area, &area.spec.value.shape, map.bounds());
            counts.push(area.spec.with(count.unwrap_or(0)));
        }
        for rule in &self.scatter.list {
            let count = shape_area(rule, &rule.spec.value.shape, map.bounds());
            counts.push(rule.spec.with(count.unwrap_or(0)));
        }
        check_shape_limits(map, &self.shared, counts, catalog, diagnostics)
    }
}
