//! Works out which imported maps are indoors, even though they have no warp to `leave`: the destination that
//! takes a walker back to where they last stood in a town.
//!
//! This matters for the interiors next to such a map. If a cellar counted as a town, then `leave` at the
//! front door of the house above it would lead back down to the cellar.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;
use runtime::MapKind;
use source::Named;
use typed_index_collections::TiVec;
use world::{Destination, Map, MapId};

/// Marks as interiors the `imported` maps that are entered only from interiors, and that lead only back to
/// those same interiors.
pub(crate) fn mark_interiors(imported: &mut [Map], native: &[&Map], starts: &[&str]) {
    let interiors = find_interiors(&AllMaps::new(native, imported), starts);
    for id in interiors {
        imported[usize::from(id) - native.len()].kind = MapKind::Interior;
    }
}

/// forge's own maps, and then the imported ones.
struct AllMaps<'a> {
    maps: TiVec<MapId, &'a Map>,
    first_imported: MapId,
    /// By name and by alias.
    ids: Named<MapId>,
}

impl<'a> AllMaps<'a> {
    fn new(native: &[&'a Map], imported: &'a [Map]) -> Self {
        let maps: TiVec<MapId, &Map> = native.iter().copied().chain(imported).collect();
        let mut ids = Named::new();
        for (id, map) in maps.iter_enumerated() {
            ids.add_exact(&map.name, id);
        }
        for (id, map) in maps.iter_enumerated() {
            for alias in &map.source.aliases {
                ids.add_exact(alias, id);
            }
        }
        Self {
            maps,
            first_imported: native.len().into(),
            ids,
        }
    }

    fn is_imported(&self, id: MapId) -> bool {
        id >= self.first_imported
    }

    fn is_town(&self, id: MapId) -> bool {
        self.maps[id].kind == MapKind::Town
    }

    /// Whether a map is a town only because nothing has shown otherwise.
    fn is_undecided(&self, id: MapId) -> bool {
        self.is_imported(id) && self.is_town(id)
    }

    fn map_of(&self, destination: &Destination) -> Option<MapId> {
        match destination {
            Destination::Place(place) => self.ids.get(&place.map).copied(),
            _ => None,
        }
    }
}

/// A warp, seen only as a way from one map to another.
struct Passage {
    from: MapId,
    to: MapId,
}

/// Imported maps that are not known to be interiors and are joined by warps, and so are all indoors or all
/// outdoors.
#[derive(Clone, Default)]
struct Group {
    is_outdoors: bool,
    entered_from: BTreeSet<MapId>,
    leads_to: BTreeSet<MapId>,
}

impl Group {
    fn is_indoors(&self) -> bool {
        !self.is_outdoors
            && !self.entered_from.is_empty()
            && self.leads_to.is_subset(&self.entered_from)
    }
}

fn find_interiors(all: &AllMaps, starts: &[&str]) -> Vec<MapId> {
    let outdoors = surely_outdoors(all, starts);
    // If no map is known to be outdoors, the undecided maps must be the outdoors, so they all stay towns.
    if outdoors.is_empty() {
        return Vec::new();
    }

    let mut sets = UnionFind::<usize>::new(all.maps.len());
    let mut between_groups = Vec::new();
    for passage in passages(all) {
        if all.is_undecided(passage.from) && all.is_undecided(passage.to) {
            sets.union(passage.from.into(), passage.to.into());
        } else {
            between_groups.push(passage);
        }
    }
    let group_of = |id: MapId| sets.find(id.into());

    let mut groups = vec![Group::default(); all.maps.len()];
    for id in outdoors {
        groups[group_of(id)].is_outdoors = true;
    }
    for Passage { from, to } in between_groups {
        if all.is_town(from) && all.is_town(to) {
            groups[group_of(from)].is_outdoors = true;
            groups[group_of(to)].is_outdoors = true;
        }
        groups[group_of(to)].entered_from.insert(from);
        groups[group_of(from)].leads_to.insert(to);
    }
    let is_indoors: Vec<bool> = groups.iter().map(Group::is_indoors).collect();
    all.maps
        .keys()
        .filter(|id| all.is_undecided(*id) && is_indoors[group_of(*id)])
        .collect()
}

fn passages(all: &AllMaps) -> Vec<Passage> {
    let mut passages = Vec::new();
    for (from, map) in all.maps.iter_enumerated() {
        for warp in &map.warps {
            if !warp.is_ignored()
                && let Some(to) = all.map_of(&warp.to.destination)
            {
                passages.push(Passage { from, to });
            }
        }
    }
    passages
}

/// The towns that stay towns: forge's own, those where the game starts, those with an edge, and those
/// whose warps are unknown.
fn surely_outdoors(all: &AllMaps, starts: &[&str]) -> Vec<MapId> {
    let mut outdoors: Vec<MapId> = starts
        .iter()
        .filter_map(|start| all.map_of(&Destination::parse(start)))
        .collect();
    for (id, map) in all.maps.iter_enumerated() {
        if !all.is_imported(id) || map.source.unknowns.warps || !map.edges.is_empty() {
            outdoors.push(id);
        }
        for edge in &map.edges {
            if let Some(&neighbour) = all.ids.get(&edge.map.value) {
                outdoors.push(neighbour);
            }
        }
    }
    outdoors.retain(|id| all.is_town(*id));
    outdoors
}
