//! Where every warp and every start leads, as far as that could be found.

use runtime::WarpTarget;
use source::{Span, define_id};
use typed_index_collections::TiVec;
use world::{KeyId, Landing, MapId, Start, WarpId};

use crate::names::Unresolved;
use crate::survey::MapWarp;

define_id! {
    /// The start, which is the first, or one of the entries.
    pub(crate) struct StartId;
}

/// Where one warp leads.
pub(crate) type Target = Result<WarpTarget<Landing>, Unresolved>;

/// A value for every warp of every map.
pub(crate) type ByWarp<T> = TiVec<MapId, TiVec<WarpId, T>>;

/// The start or an entry.
#[derive(Clone, Debug)]
pub(crate) struct ResolvedStart {
    pub start: Start,
    /// Whether the start is indoors and names no instance, although every way in from a town names an
    /// instance. Any instance then counts as home.
    pub is_any_instance: bool,
    pub span: Span,
}

/// All the links of a world.
#[derive(Debug)]
pub(crate) struct Links {
    pub targets: ByWarp<Target>,
    /// The key that each warp needs.
    pub locks: ByWarp<Option<KeyId>>,
    pub starts: TiVec<StartId, Result<ResolvedStart, Unresolved>>,
    /// The towns in which `leave`, from a start that is indoors, would lead onto a blocked cell.
    pub blocked_doorsteps: Vec<MapId>,
    /// Whether a chain of warps leads to each map from a town or a start, walkable or not.
    pub is_used: TiVec<MapId, bool>,
}

impl Links {
    pub(crate) fn target(&self, warp: MapWarp) -> &Target {
        &self.targets[warp.map][warp.warp]
    }

    pub(crate) fn lock(&self, warp: MapWarp) -> Option<KeyId> {
        self.locks[warp.map][warp.warp]
    }

    /// Whether the start and every entry are known and can be stood on. For a start indoors, that
    /// includes the town cell that `leave` leads to.
    pub(crate) fn has_sound_starts(&self) -> bool {
        self.starts.iter().all(Result::is_ok) && self.blocked_doorsteps.is_empty()
    }
}

/// The maps that a warp leads to, or was probably meant to.
pub(crate) fn maps_led_to(target: &Target) -> Vec<MapId> {
    match target {
        Ok(target) => target
            .landings()
            .iter()
            .map(|landing| landing.map)
            .collect(),
        Err(Unresolved {
            likely_map: Some(map),
        }) => vec![*map],
        Err(Unresolved { likely_map: None }) => Vec::new(),
    }
}
