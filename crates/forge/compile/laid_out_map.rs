//! A town or an interior, laid out and ready to render.

use std::hash::{Hash, Hasher};

use interiors::Interior;
use town::Town;
use world::{Map, hash_contents};

#[derive(Debug)]
pub(crate) enum LaidOutMap {
    Town(Town),
    Interior(Interior),
    /// Stands in for a map that is too broken to lay out.
    Unreadable(Map),
}

impl LaidOutMap {
    pub(crate) fn map(&self) -> &Map {
        match self {
            Self::Town(town) => &town.map,
            Self::Interior(interior) => &interior.map,
            Self::Unreadable(map) => map,
        }
    }
}

/// Hashes everything about the map that can affect the output: its contents, and the input of its renderer.
impl Hash for LaidOutMap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_contents(self.map(), state);
        match self {
            Self::Town(town) => town.render_input.hash(state),
            Self::Interior(interior) => interior.render_input.hash(state),
            Self::Unreadable(_) => {}
        }
    }
}
