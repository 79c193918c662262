//! *Hidden links* are links whose destination map is unknown because of an error. This module finds
//! them, and works out where they might have put a walker.

use indexmap::IndexSet;
use runtime::Cell;
use rustc_hash::FxBuildHasher;
use source::Named;
use typed_index_collections::{TiVec, ti_vec};
use world::{LandingSpot, Link, Map, MapId, Spot};

use crate::names::Unresolved;
use crate::resolve::Links;
use crate::rules::Rules;
use crate::survey::{MapRegion, Survey};

/// The warps, edges and starts that lead to a map which cannot even be guessed.
#[derive(Default)]
pub(super) struct HiddenLinks {
    /// The maps that have such a warp or edge.
    pub maps: Vec<MapId>,
    /// The subset of `maps` where so little is known of the link that it might land on any cell.
    maps_linking_anywhere: Vec<MapId>,
    /// Whether each map has an edge to an unknown town, over which a walker might also come back.
    has_unknown_edge: TiVec<MapId, bool>,
    /// Whether the start or an entry names an unknown map.
    has_start_on_unknown_map: bool,
    /// Whether the start or an entry could not be read at all.
    has_unread_start: bool,
    /// The cells that hidden links name after the `#` of their destination.
    cells: IndexSet<Cell, FxBuildHasher>,
    /// The spots that hidden links name after the `#`.
    spots: Named<()>,
}

impl HiddenLinks {
    pub(super) fn find(survey: &Survey, links: &Links, rules: &Rules) -> Self {
        let mut hidden = Self {
            has_unread_start: rules.is_incomplete,
            has_unknown_edge: ti_vec![false; survey.maps.len()],
            ..Self::default()
        };
        for declared in &survey.edges {
            if declared.edge == Err(Unresolved::UNKNOWN_MAP) {
                hidden.has_unknown_edge[declared.from] = true;
            }
        }
        for (id, map) in survey.maps.iter_enumerated() {
            let mut has_hidden_link = map.source.unknowns.warps || hidden.has_unknown_edge[id];
            if has_hidden_link {
                hidden.maps_linking_anywhere.push(id);
            }
            for (warp, target) in map.warps.iter().zip(&links.targets[id]) {
                if *target == Err(Unresolved::UNKNOWN_MAP) {
                    has_hidden_link = true;
                    hidden.add_spot_of(&warp.to);
                }
            }
            if has_hidden_link {
                hidden.maps.push(id);
            }
        }
        for (link, start) in rules.starts().zip(&links.starts) {
            match link {
                None => hidden.has_unread_start = true,
                Some(link) if matches!(start, Err(Unresolved { likely_map: None })) => {
                    hidden.has_start_on_unknown_map = true;
                    hidden.add_spot_of(link);
                }
                Some(_) => {}
            }
        }
        hidden
    }

    fn add_spot_of(&mut self, link: &Link) {
        match link.place().map(|place| &place.spot) {
            Some(LandingSpot::Cell(cell)) => {
                self.cells.insert(*cell);
            }
            Some(LandingSpot::Named(spot)) => {
                self.spots.insert(spot, ());
            }
            Some(LandingSpot::Default) | None => {}
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.maps.is_empty() && !self.has_start_on_unknown_map && !self.has_unread_start
    }

    /// The regions of one map that a hidden link might land in.
    pub(super) fn possible_landings(&self, survey: &Survey, map: MapId) -> Vec<MapRegion> {
        let may_be_entered_at_any_cell =
            self.maps_linking_anywhere.iter().any(|other| *other != map);
        if self.has_unread_start || self.has_unknown_edge[map] || may_be_entered_at_any_cell {
            return survey.regions_of(map).collect();
        }
        let mut regions = Vec::new();
        for cell in self.possible_cells(map, survey.maps[map]) {
            if let Some(region) = survey.regions[map].landing_region(cell) {
                regions.push(MapRegion { map, region });
            }
        }
        regions
    }

    fn possible_cells(&self, id: MapId, map: &Map) -> Vec<Cell> {
        let has_link_from_elsewhere =
            self.has_start_on_unknown_map || self.maps.iter().any(|other| *other != id);
        let mut cells = Vec::new();
        for (name, spot) in map.spots.iter() {
            let is_usual_landing = spot.is_written || name.eq_ignore_ascii_case(Spot::ARRIVAL);
            if let Some(cell) = spot.cell
                && ((is_usual_landing && has_link_from_elsewhere) || self.spots.contains(name))
            {
                cells.push(cell);
            }
        }
        // Iterate over the named cells or over the map's cells, whichever are fewer. Then the work for
        // a map is bounded by its area, however many errors there are.
        if self.cells.len() as u64 <= map.bounds().area() {
            cells.extend(self.cells.iter().map(|cell| *cell - map.source.origin));
        } else {
            let is_named = |cell: &Cell| self.cells.contains(&map.source.cell_in_file(*cell));
            cells.extend(map.bounds().cells().filter(is_named));
        }
        cells
    }
}
