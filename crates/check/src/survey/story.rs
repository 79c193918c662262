//! Facts about the story as a whole, gathered from the things, warps and zones of every map.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use source::Name;
use typed_index_collections::TiVec;
use world::{Key, KeyId, KeyOrigin, Map, Maps, Object, Story};

/// The flags that something can make false.
pub(super) fn cleared_flags(maps: &Maps) -> FxHashSet<Name> {
    let mut cleared = FxHashSet::default();
    for map in maps {
        let of_things = map.story.things.iter().map(|thing| &thing.rules.flags);
        let of_warps = map.warps.iter().map(|warp| &warp.flags);
        let of_zones = map.zones.iter().map(|zone| &zone.flags);
        for flags in of_things.chain(of_warps).chain(of_zones) {
            cleared.extend(flags.clears.iter().chain(&flags.toggles).cloned());
        }
    }
    cleared
}

/// For each key, whether a lock or a thing can take it away.
pub(super) fn losable_keys(maps: &Maps, story: &Story) -> TiVec<KeyId, bool> {
    let things = maps.iter().flat_map(|map| &map.story.things);
    let taken: FxHashSet<&Name> = things.flat_map(|thing| &thing.rules.takes).collect();
    let keys = story.keys.iter();
    keys.map(|(name, key)| key.is_spent || taken.contains(name))
        .collect()
}

/// Whether the world has more of a story than keys that lie somewhere and open locks.
pub(super) fn has_story(maps: &Maps, story: &Story) -> bool {
    let is_story_key =
        |key: &Key| key.is_spent || !key.opens.is_empty() || matches!(key.origin, KeyOrigin::Given);
    let is_story_map = |map: &&Map| {
        !map.story.things.is_empty()
            || !map.story.written_whens.is_empty()
            || !map.story.edge_needs.is_empty()
            || map
                .warps
                .iter()
                .any(|warp| warp.needs.is_some() || warp.when.is_some())
            || map.objects.iter().any(Object::has_story)
    };
    story.goal.is_some()
        || !story.flags.is_empty()
        || story.keys.values().any(is_story_key)
        || maps.raw.par_iter().any(is_story_map)
}
