//! The survey of all maps together.

use rayon::prelude::*;
use runtime::{Cell, Edge, When};
use source::{Diagnostics, Name, Named};
use typed_index_collections::{TiVec, ti_vec};
use world::{KeyId, Landing, MapId, Maps, Story, Thing, Warp, WarpKind};

use super::classes::{CellClass, Classes};
use super::doorways::{BuildingDoorway, add_doorway_exits, doorways_of};
use super::edges::{DeclaredEdge, add_edge_exits, resolve_edges};
use super::exit::{DoorwayId, EdgeId, Exit, MapDoorway, MapRegion, MapWarp};
use super::footprints::{Misplaced, check_footprints};
use super::ground::Ground;
use super::regions::Regions;
use super::story::{cleared_flags, has_story, losable_keys};
use super::uses::add_uses;
use crate::names::{KeyPlace, Names, find_keys};

/// The maps, and what is known of them before any warp is followed.
pub(crate) struct Survey<'a> {
    pub maps: &'a Maps<'a>,
    pub story: &'a Story,
    pub regions: TiVec<MapId, Regions<'a>>,
    /// For each map, the objects and warps that an error shows to be in the wrong place.
    pub misplaced: TiVec<MapId, Misplaced>,
    doorways: TiVec<MapId, TiVec<DoorwayId, BuildingDoorway>>,
    pub edges: TiVec<EdgeId, DeclaredEdge>,
    /// The resolved edges along each map, whichever town declared them.
    pub edges_of: TiVec<MapId, Vec<EdgeId>>,
    pub keys: Named<KeyPlace, KeyId>,
    /// For each key, whether a lock or a thing can take it away.
    pub can_be_lost: TiVec<KeyId, bool>,
    /// Whether the world has more of a story than keys that lie somewhere and open locks.
    pub has_story: bool,
}

impl<'a> Survey<'a> {
    pub(crate) fn new(names: &Names<'a>, diagnostics: &mut Diagnostics) -> Self {
        let maps = names.maps;
        let keys = find_keys(names, diagnostics);
        let mut key_cells: TiVec<MapId, Vec<Cell>> = ti_vec![Vec::new(); maps.len()];
        for key in keys.values().filter_map(KeyPlace::landing) {
            key_cells[key.map].push(key.cell);
        }

        let story = &*names.rules.story;
        let cleared = cleared_flags(maps);
        let is_lasting = |flag: &Name| !cleared.contains(flag);
        let survey_map = |index: usize| {
            let id = MapId::from(index);
            let mut found = Diagnostics::default();
            let find_regions = || {
                let classes = Classes::new(maps[id], story, &key_cells[id], is_lasting);
                let mut regions = Regions::new(id, Ground::new(maps[id], classes));
                add_uses(id, maps[id], &mut regions);
                add_doorway_exits(maps[id], &mut regions);
                regions
            };
            // These two run in parallel as well, since a world may be one huge map.
            let (regions, misplaced) =
                rayon::join(find_regions, || check_footprints(maps[id], &mut found));
            (regions, misplaced, found)
        };
        let surveyed: Vec<_> = (0..maps.len()).into_par_iter().map(survey_map).collect();
        let mut regions = TiVec::with_capacity(maps.len());
        let mut misplaced = TiVec::with_capacity(maps.len());
        for (map_regions, map_misplaced, found) in surveyed {
            regions.push(map_regions);
            misplaced.push(map_misplaced);
            diagnostics.append(found);
        }

        let edges = resolve_edges(names, diagnostics);
        add_edge_exits(maps, &edges, &mut regions);
        let mut edges_of: TiVec<MapId, Vec<EdgeId>> = ti_vec![Vec::new(); maps.len()];
        for (id, declared) in edges.iter_enumerated() {
            for (town, _) in declared.both_ways() {
                edges_of[town].push(id);
            }
        }
        Self {
            maps,
            story,
            regions,
            misplaced,
            doorways: maps.iter().map(|map| doorways_of(map)).collect(),
            edges,
            edges_of,
            can_be_lost: losable_keys(maps, story),
            has_story: has_story(maps, story),
            keys,
        }
    }

    pub(crate) fn warp(&self, warp: MapWarp) -> &'a Warp {
        &self.maps[warp.map].warps[warp.warp]
    }

    /// Every warp of a map.
    pub(crate) fn warps_of(&self, map: MapId) -> impl Iterator<Item = MapWarp> + use<> {
        self.maps[map]
            .warps
            .keys()
            .map(move |warp| MapWarp { map, warp })
    }

    pub(crate) fn doorway(&self, doorway: MapDoorway) -> BuildingDoorway {
        self.doorways[doorway.map][doorway.doorway]
    }

    /// Every doorway of a map.
    pub(crate) fn doorways_of(&self, map: MapId) -> impl Iterator<Item = MapDoorway> + use<> {
        self.doorways[map]
            .keys()
            .map(move |doorway| MapDoorway { map, doorway })
    }

    /// Every region of a map.
    pub(crate) fn regions_of(&self, map: MapId) -> impl Iterator<Item = MapRegion> + use<> {
        self.regions[map]
            .exits
            .keys()
            .map(move |region| MapRegion { map, region })
    }

    /// The regions in which a walker stands on a cell: one for each height that they can have there.
    pub(crate) fn regions_on(&self, map: MapId, cell: Cell) -> impl Iterator<Item = MapRegion> {
        self.regions[map]
            .regions_on(cell)
            .map(move |region| MapRegion { map, region })
    }

    /// The region of a walker who has been put down.
    pub(crate) fn landing_region(&self, landing: &Landing) -> Option<MapRegion> {
        let regions = &self.regions[landing.map];
        let region = match landing.along {
            Some(warp) => regions.region_along(warp)?,
            None => regions.landing_region(landing.cell)?,
        };
        Some(MapRegion {
            map: landing.map,
            region,
        })
    }

    /// The class of a region's cells. `None` if the story has no effect on them.
    pub(crate) fn class_of(&self, region: MapRegion) -> Option<&CellClass> {
        let regions = &self.regions[region.map];
        regions.ground.classes.at(regions.cell_of(region.region)?)
    }

    /// The condition that a walker must meet to cross one of a town's edges.
    pub(crate) fn edge_needs(&self, town: MapId, edge: Edge<MapId>) -> When {
        let mut declared = self.edges_of[town].iter().map(|id| &self.edges[*id]);
        let same = declared.find(|declared| declared.both_ways().contains(&(town, edge)))?;
        same.needs.clone()
    }

    /// The ferry that a warp belongs to. `None` if the warp is not the `to` of a thing.
    pub(crate) fn thing_of(&self, warp: MapWarp) -> Option<&'a Thing> {
        let WarpKind::Thing(_) = self.warp(warp).kind else {
            return None;
        };
        let mut things = self.maps[warp.map].story.things.iter();
        things.find(|thing| thing.warp == Some(warp.warp))
    }

    pub(crate) fn exits(&self, region: MapRegion) -> &[Exit] {
        &self.regions[region.map].exits[region.region]
    }

    /// The keys that lie somewhere, each with its place.
    pub(crate) fn lying_keys(&self) -> impl Iterator<Item = (KeyId, &Landing)> {
        self.keys
            .ids()
            .filter_map(|key| Some((key, self.keys[key].landing()?)))
    }

    /// Whether an error keeps a warp off its map, an object covers the warp, or the warp is the door of
    /// a building on bad ground.
    pub(crate) fn is_misplaced(&self, warp: MapWarp) -> bool {
        self.misplaced[warp.map].warps.contains(&warp.warp)
    }
}
