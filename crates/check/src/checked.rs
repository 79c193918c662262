//! What the gate gives for a world that passes.

use std::sync::Arc;

use source::Named;
use typed_index_collections::TiVec;
use world::{KeyId, Landing, MapId, ResolvedMap, Start, Story};

/// Proof that a world has no error, with its names resolved. Only [`check`](crate::check) makes one.
#[derive(Debug)]
pub struct Checked {
    pub(crate) start: Start,
    pub(crate) entries: Vec<Start>,
    pub(crate) maps: TiVec<MapId, ResolvedMap>,
    pub(crate) story: Arc<Story>,
    pub(crate) keys: Named<Option<Landing>, KeyId>,
}

impl Checked {
    pub fn start(&self) -> &Start {
        &self.start
    }

    /// The further starts that `forge.toml` lists.
    pub fn entries(&self) -> &[Start] {
        &self.entries
    }

    /// Where a map's warps and edges lead.
    pub fn map(&self, map: MapId) -> &ResolvedMap {
        &self.maps[map]
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Where each key lies. `None` for a key that lies on no map, because a thing or the game gives it.
    pub fn keys(&self) -> &Named<Option<Landing>, KeyId> {
        &self.keys
    }
}
