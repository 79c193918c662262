//! A map's `areas` and `scatter`, each with the entries from the map's `groups` appended.

use composer::{Entries, SharedEntries, check_shape_limits, shape_area};
use kit::Catalog;
use source::{Diagnostics, Reported};
use world::Map;

use crate::spec::{AreaSpec, ScatterSpec};

pub struct GroundEntries<'a> {
    pub areas: Entries<'a, AreaSpec>,
    pub scatter: Entries<'a, ScatterSpec>,
}

impl GroundEntries<'_> {
    /// Reports shapes, of these or of `shared`, that cover too many cells or place too many props.
    pub fn check_limits(
        &self,
        map: &Map,
        shared: &SharedEntries,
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
        check_shape_limits(map, shared, counts, catalog, diagnostics)
    }
}
