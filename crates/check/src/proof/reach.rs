//! Which parts of a world have been reached.

use runtime::Cell;
use rustc_hash::FxHashSet;
use typed_index_collections::{TiVec, ti_vec};
use world::{MapId, WarpId, WarpKind};

use crate::resolve::{Links, maps_led_to};
use crate::survey::{EdgeId, MapDoorway, MapRegion, MapWarp, RegionId, Survey};

/// The maps, regions, warps, edges and doorways that some walker has come to.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    /// Whether each map was entered. Stepping over an edge straight onto one of a map's warps counts as
    /// entering it.
    pub is_entered: TiVec<MapId, bool>,
    /// Whether each edge was crossed, either way.
    pub is_crossed: TiVec<EdgeId, bool>,
    /// The doorways that were entered from their doorsteps.
    pub doorways: FxHashSet<MapDoorway>,
    regions: TiVec<MapId, TiVec<RegionId, bool>>,
    warps: TiVec<MapId, TiVec<WarpId, bool>>,
}

impl Reach {
    pub(crate) fn empty(survey: &Survey) -> Self {
        Self {
            is_entered: ti_vec![false; survey.maps.len()],
            is_crossed: ti_vec![false; survey.edges.len()],
            doorways: FxHashSet::default(),
            regions: survey
                .regions
                .iter()
                .map(|regions| ti_vec![false; regions.exits.len()])
                .collect(),
            warps: survey
                .maps
                .iter()
                .map(|map| ti_vec![false; map.warps.len()])
                .collect(),
        }
    }

    pub(crate) fn has_region(&self, region: MapRegion) -> bool {
        self.regions[region.map][region.region]
    }

    pub(crate) fn add_region(&mut self, region: MapRegion) {
        self.regions[region.map][region.region] = true;
    }

    /// Whether a warp was taken.
    pub(crate) fn has_warp(&self, warp: MapWarp) -> bool {
        self.warps[warp.map][warp.warp]
    }

    pub(crate) fn add_warp(&mut self, warp: MapWarp) {
        self.warps[warp.map][warp.warp] = true;
    }

    /// Whether a walker has stood anywhere on a map.
    pub(crate) fn has_stood_on(&self, map: MapId) -> bool {
        self.regions[map].contains(&true)
    }

    /// Whether a walker has stood on a cell, at any height.
    pub(crate) fn has_cell(&self, survey: &Survey, map: MapId, cell: Cell) -> bool {
        survey
            .regions_on(map, cell)
            .any(|region| self.has_region(region))
    }

    /// The warps of a map that should have been taken, and were not.
    pub(crate) fn missed_warps(&self, survey: &Survey, map: MapId) -> Vec<MapWarp> {
        let is_missed =
            |warp: &MapWarp| !self.has_warp(*warp) && survey.warp(*warp).must_be_taken();
        survey.warps_of(map).filter(is_missed).collect()
    }

    /// Whether a warp is a ferry to a map that has not been entered. An unused ferry is normally no
    /// error, but in this case it explains why walkers do not get to that map.
    pub(crate) fn is_missed_ferry(&self, survey: &Survey, links: &Links, warp: MapWarp) -> bool {
        let maps = maps_led_to(links.target(warp));
        matches!(survey.warp(warp).kind, WarpKind::Thing(_))
            && maps.iter().any(|map| !self.is_entered[*map])
    }

    /// The edges along a map that should have been crossed, and were not.
    pub(crate) fn missed_edges(&self, survey: &Survey, map: MapId) -> Vec<EdgeId> {
        let is_missed =
            |edge: &EdgeId| !self.is_crossed[*edge] && !survey.edges[*edge].may_be_closed;
        survey.edges_of[map]
            .iter()
            .copied()
            .filter(is_missed)
            .collect()
    }

    pub(crate) fn missed_doorways(&self, survey: &Survey, map: MapId) -> Vec<MapDoorway> {
        let is_missed = |doorway: &MapDoorway| !self.doorways.contains(doorway);
        survey.doorways_of(map).filter(is_missed).collect()
    }

    /// Whether a map was entered, and every way out of it and every doorway taken.
    pub(crate) fn covers(&self, survey: &Survey, map: MapId) -> bool {
        self.is_entered[map]
            && self.missed_warps(survey, map).is_empty()
            && self.missed_edges(survey, map).is_empty()
            && self.missed_doorways(survey, map).is_empty()
    }
}
