//! A flood fill over the regions of the world. It never gives up a region or a key that it has reached,
//! and it continues past every error as if the error were mended.
//!
//! It decides which errors are worth a message. It never decides whether the world passes.

use indexmap::IndexMap;
use runtime::{Edge, WarpTarget};
use rustc_hash::{FxBuildHasher, FxHashMap};
use typed_index_collections::{TiVec, ti_vec};
use world::{KeyId, Landing, MapId};

use super::key_set::KeySet;
use crate::names::Unresolved;
use crate::proof::Reach;
use crate::resolve::Links;
use crate::survey::{EdgeId, Exit, MapDoorway, MapRegion, MapWarp, StepEnd, Survey, crossings};

/// Something that the flood is told to count as reached, in order to continue past an error.
#[derive(Clone, Copy, Debug)]
pub(super) enum Assumption {
    Region(MapRegion),
    Warp(MapWarp),
    Edge(EdgeId),
    Doorway(MapDoorway),
    /// Every cell of a map, and every way out.
    WholeMap(MapId),
}

pub(super) struct Flood<'a> {
    survey: &'a Survey<'a>,
    links: &'a Links,
    pub reach: Reach,
    /// For each map, whether a way out of it has an error, or an error leaves unknown what can be
    /// reached on it.
    pub is_broken: TiVec<MapId, bool>,
    /// The maps that have been entered since the caller last emptied this list.
    pub newly_entered: Vec<MapId>,
    /// The keys that have been found since the caller last emptied this list, in order.
    pub newly_found: Vec<KeyId>,
    /// The steps onto locked warps, by the key that they wait for.
    pub waiting: IndexMap<KeyId, Vec<&'a Exit>, FxBuildHasher>,
    /// The keys whose locks are open.
    held: KeySet,
    /// The keys whose cells the flood has reached.
    found: KeySet,
    keys_by_region: FxHashMap<MapRegion, Vec<KeyId>>,
    keys_by_map: FxHashMap<MapId, Vec<KeyId>>,
    is_assumed_whole: TiVec<MapId, bool>,
    /// The outdoor regions to which `leave` leads from the starts that are indoors. They are flooded
    /// only once some `leave` is assumed to be taken.
    start_doorsteps: Vec<MapRegion>,
    pending_regions: Vec<MapRegion>,
    pending_assumptions: Vec<Assumption>,
}

impl<'a> Flood<'a> {
    /// Floods from the start and the entries with the keys `held`. It also floods from `doorsteps`: the
    /// outdoor regions to which walkers who start indoors can get through a `leave`.
    pub(super) fn new(
        survey: &'a Survey<'a>,
        links: &'a Links,
        held: KeySet,
        doorsteps: &[MapRegion],
    ) -> Self {
        let mut flood = Self {
            survey,
            links,
            reach: Reach::empty(survey),
            is_broken: ti_vec![false; survey.maps.len()],
            newly_entered: Vec::new(),
            newly_found: Vec::new(),
            waiting: IndexMap::default(),
            held,
            found: KeySet::new(survey.keys.len(), |_| false),
            keys_by_region: FxHashMap::default(),
            keys_by_map: FxHashMap::default(),
            is_assumed_whole: ti_vec![false; survey.maps.len()],
            start_doorsteps: Vec::new(),
            pending_regions: doorsteps.to_vec(),
            pending_assumptions: Vec::new(),
        };
        for (key, landing) in survey.lying_keys() {
            flood.keys_by_map.entry(landing.map).or_default().push(key);
            for region in survey.regions_on(landing.map, landing.cell) {
                flood.keys_by_region.entry(region).or_default().push(key);
            }
        }
        flood.queue_starts();
        for declared in &survey.edges {
            if let Err(unresolved) = declared.edge {
                flood.is_broken[declared.from] = true;
                flood.queue_likely_map(unresolved);
            }
        }
        flood.spread();
        flood
    }

    pub(super) fn assume(&mut self, assumption: Assumption) {
        self.pending_assumptions.push(assumption);
        self.spread();
    }

    /// Opens a key's locks, whether or not it has been found.
    pub(super) fn grant(&mut self, key: KeyId) {
        self.open_locks(key);
        self.spread();
    }

    fn queue_starts(&mut self) {
        for start in &self.links.starts {
            match start {
                Ok(resolved) => {
                    self.queue_landing(&resolved.start.landing);
                    if let Some(outside) = &resolved.start.outside
                        && let Some(doorstep) = self.survey.landing_region(outside)
                    {
                        self.start_doorsteps.push(doorstep);
                    }
                }
                Err(unresolved) => self.queue_likely_map(*unresolved),
            }
        }
        for &town in &self.links.blocked_doorsteps {
            self.pending_assumptions.push(Assumption::WholeMap(town));
        }
    }

    fn queue_landing(&mut self, landing: &Landing) {
        if let Some(region) = self.survey.landing_region(landing) {
            self.pending_regions.push(region);
        }
    }

    /// For a link that could not be resolved, assumes the whole of the map that it probably meant.
    fn queue_likely_map(&mut self, unresolved: Unresolved) {
        if let Some(map) = unresolved.likely_map {
            self.pending_assumptions.push(Assumption::WholeMap(map));
        }
    }

    fn spread(&mut self) {
        loop {
            if let Some(region) = self.pending_regions.pop() {
                self.visit(region);
            } else if let Some(assumption) = self.pending_assumptions.pop() {
                self.apply(assumption);
            } else {
                return;
            }
        }
    }

    fn visit(&mut self, region: MapRegion) {
        if self.reach.has_region(region) {
            return;
        }
        self.reach.add_region(region);
        self.enter(region.map);
        for key in self.keys_by_region.remove(&region).unwrap_or_default() {
            self.find(key);
        }
        for exit in self.survey.exits(region) {
            match exit.warp().and_then(|warp| self.links.lock(warp)) {
                Some(key) if !self.held.contains(key) => {
                    self.waiting.entry(key).or_default().push(exit)
                }
                _ => self.step(exit),
            }
        }
    }

    fn step(&mut self, exit: &Exit) {
        if let Some(edge) = exit.edge {
            self.reach.is_crossed[edge] = true;
        }
        self.reach.doorways.extend(exit.doorway());
        match exit.end {
            StepEnd::Region(region) => self.pending_regions.push(MapRegion {
                map: exit.map,
                region,
            }),
            StepEnd::Warp(warp) => self.take(MapWarp {
                map: exit.map,
                warp,
            }),
        }
    }

    fn find(&mut self, key: KeyId) {
        if !self.found.contains(key) {
            self.found.insert(key);
            self.newly_found.push(key);
            self.open_locks(key);
        }
    }

    fn open_locks(&mut self, key: KeyId) {
        self.held.insert(key);
        if let Some(exits) = self.waiting.get_mut(&key) {
            for exit in std::mem::take(exits) {
                self.step(exit);
            }
        }
    }

    /// Marks a map as entered. The first time, it also queues the assumptions that bypass the map's
    /// known errors.
    fn enter(&mut self, map: MapId) {
        if self.reach.is_entered[map] {
            return;
        }
        self.reach.is_entered[map] = true;
        self.newly_entered.push(map);

        let survey = self.survey;
        let has_unknown_ground = |map: MapId| survey.maps[map].source.unknowns.ground;
        if has_unknown_ground(map) {
            self.pending_assumptions.push(Assumption::WholeMap(map));
        }
        for warp in survey.warps_of(map) {
            if survey.is_misplaced(warp) {
                self.pending_assumptions.push(Assumption::Warp(warp));
            }
        }
        // If an error leaves the ground of either town unknown, the edge may be open, so it is assumed
        // to be crossed.
        for &edge in &survey.edges_of[map] {
            if survey.edges[edge]
                .both_ways()
                .iter()
                .any(|(town, _)| has_unknown_ground(*town))
            {
                self.pending_assumptions.push(Assumption::Edge(edge));
            }
        }
    }

    /// Takes a warp, and queues its landings. A `leave` adds no region, since it returns the walker to
    /// a region that has been reached already.
    fn take(&mut self, warp: MapWarp) {
        self.enter(warp.map);
        if self.reach.has_warp(warp) {
            return;
        }
        self.reach.add_warp(warp);
        match self.links.target(warp) {
            Ok(target) => {
                for landing in target.landings() {
                    self.queue_landing(landing);
                }
            }
            Err(unresolved) => {
                self.is_broken[warp.map] = true;
                self.queue_likely_map(*unresolved);
            }
        }
    }

    fn apply(&mut self, assumption: Assumption) {
        match assumption {
            Assumption::Region(region) => self.pending_regions.push(region),
            Assumption::Warp(warp) => {
                self.is_broken[warp.map] = true;
                self.take(warp);
                if *self.links.target(warp) == Ok(WarpTarget::Leave) {
                    self.pending_regions.append(&mut self.start_doorsteps);
                }
            }
            Assumption::Edge(id) => {
                self.reach.is_crossed[id] = true;
                for (town, edge) in self.survey.edges[id].both_ways() {
                    self.is_broken[town] = true;
                    self.cross(town, edge);
                }
            }
            Assumption::Doorway(doorway) => {
                self.reach.doorways.insert(doorway);
                self.is_broken[doorway.map] = true;
                for cell in self.survey.doorway(doorway).beyond().cells() {
                    let inside = self.survey.regions_on(doorway.map, cell);
                    self.pending_regions.extend(inside);
                }
            }
            Assumption::WholeMap(map) => self.assume_whole(map),
        }
    }

    /// Queues the region of every open cell beyond an edge. If there is no such cell and the town
    /// beyond has not been entered, that whole town is assumed, since mending the error might open any
    /// cell of it.
    fn cross(&mut self, from: MapId, edge: Edge<MapId>) {
        let mut beyond = Vec::new();
        for crossing in crossings(self.survey.maps, from, edge) {
            beyond.extend(self.survey.regions_on(edge.map, crossing.to));
        }
        if beyond.is_empty() && !self.reach.is_entered[edge.map] {
            self.pending_assumptions
                .push(Assumption::WholeMap(edge.map));
        }
        self.pending_regions.extend(beyond);
    }

    fn assume_whole(&mut self, map: MapId) {
        if self.is_assumed_whole[map] {
            return;
        }
        self.is_assumed_whole[map] = true;
        self.is_broken[map] = true;
        self.enter(map);
        self.pending_regions.extend(self.survey.regions_of(map));
        self.pending_assumptions
            .extend(self.survey.warps_of(map).map(Assumption::Warp));
        self.reach.doorways.extend(self.survey.doorways_of(map));
        for edge in self.reach.missed_edges(self.survey, map) {
            self.pending_assumptions.push(Assumption::Edge(edge));
        }
        for key in self.keys_by_map.remove(&map).unwrap_or_default() {
            self.find(key);
        }
    }
}
