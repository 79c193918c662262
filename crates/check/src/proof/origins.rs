//! Merging the outdoor regions that are interchangeable as origins, that is as places for `leave` to
//! lead back to.
//!
//! An interior has a node for each origin. Without merging, a thousand towns whose cellars are joined
//! would make a million nodes.

use indexmap::IndexSet;
use runtime::{MapKind, WarpTarget};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::requirements::Terms;
use super::variables::MapInstance;
use crate::resolve::{Links, maps_led_to};
use crate::search::ranks;
use crate::survey::{Exit, MapRegion, StepEnd, Survey};

/// Maps a region to the region that stands in for it as an origin. A walker can always go from either
/// to the other, and nothing happens on the way.
#[derive(Default)]
pub(crate) struct Origins(FxHashMap<MapRegion, MapRegion>);

impl Origins {
    /// No origins are merged if a `one_way` warp makes a home indoors, since such a home is identified
    /// by its exact origin. For the same reason, the region outside a start that is indoors is never
    /// merged.
    pub(super) fn new(survey: &Survey, links: &Links) -> Self {
        let mut origins = Self::default();
        if survey.story.goal.is_none() && has_one_way_indoors(survey, links) {
            return origins;
        }
        let mut regions = IndexSet::<MapRegion, FxBuildHasher>::default();
        let mut arcs = Vec::new();
        for from in survey.maps.keys().flat_map(|map| survey.regions_of(map)) {
            for exit in survey.exits(from) {
                if is_plain_outdoors(survey, from)
                    && let Some(to) = free_end(survey, links, from, exit)
                    && is_plain_outdoors(survey, to)
                {
                    arcs.push((regions.insert_full(from).0, regions.insert_full(to).0));
                }
            }
        }
        let starts = links.starts.iter().flatten();
        let of_starts: FxHashSet<MapRegion> = starts
            .filter_map(|resolved| survey.landing_region(resolved.start.outside.as_ref()?))
            .collect();
        let mut first_of_rank = FxHashMap::default();
        for (rank, region) in ranks(regions.len(), arcs).into_iter().zip(regions) {
            if !of_starts.contains(&region) {
                let first = *first_of_rank.entry(rank).or_insert(region);
                origins.0.insert(region, first);
            }
        }
        origins
    }

    /// The origin of a walker who goes indoors from a region.
    pub(crate) fn of(&self, region: MapRegion) -> MapRegion {
        self.0.get(&region).copied().unwrap_or(region)
    }
}

fn has_one_way_indoors(survey: &Survey, links: &Links) -> bool {
    let warps = survey.maps.keys().flat_map(|map| survey.warps_of(map));
    warps
        .filter(|warp| survey.warp(*warp).one_way)
        .flat_map(|warp| maps_led_to(links.target(warp)))
        .any(|map| survey.maps[map].kind == MapKind::Interior)
}

/// Whether a region is in a town, and the story has no effect on its cells.
fn is_plain_outdoors(survey: &Survey, region: MapRegion) -> bool {
    survey.maps[region.map].kind == MapKind::Town && survey.class_of(region).is_none()
}

/// Where an exit leads, if it is mere walking and the story has nothing to do with it.
fn free_end(survey: &Survey, links: &Links, from: MapRegion, exit: &Exit) -> Option<MapRegion> {
    let end = match exit.end {
        StepEnd::Region(region) => MapRegion {
            map: exit.map,
            region,
        },
        StepEnd::Warp(_) => match links.target(exit.warp()?) {
            Ok(WarpTarget::Place(landing)) => survey.landing_region(landing)?,
            _ => return None,
        },
    };
    let outdoors = MapInstance {
        map: from.map,
        instance: None,
    };
    let terms = Terms::of(survey, links, &outdoors, exit);
    let is_free = exit.thing.is_none()
        && terms.requirements.is_empty()
        && terms.first_time.is_none()
        && terms.flags.is_none_or(|flags| flags.is_empty());
    if is_free { Some(end) } else { None }
}
