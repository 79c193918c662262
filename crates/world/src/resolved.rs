//! Where warps, edges and starts lead, once the gate has looked their names up.

use runtime::{Cell, Edge, WarpTarget, When};
use source::Name;
use typed_index_collections::TiVec;

use crate::ids::{KeyId, MapId, WarpId};

/// A cell that a walker is put on.
#[derive(Clone, Debug, PartialEq)]
pub struct Landing {
    pub map: MapId,
    pub instance: Option<Name>,
    pub cell: Cell,
    /// On an imported map, a warp of several cells, on any of which the walker may be put.
    pub along: Option<WarpId>,
}

impl Landing {
    pub fn new(map: MapId, cell: Cell) -> Self {
        Self {
            map,
            instance: None,
            cell,
            along: None,
        }
    }
}

/// Where a game begins.
#[derive(Clone, Debug)]
pub struct Start {
    pub landing: Landing,
    /// For a start indoors, where `leave` leads.
    pub outside: Option<Landing>,
}

/// One map's warp targets, locks and edges, resolved against the rest of the world.
#[derive(Clone, Debug)]
pub struct ResolvedMap {
    pub targets: TiVec<WarpId, WarpTarget<Landing>>,
    /// The key that each warp needs.
    pub locks: TiVec<WarpId, Option<KeyId>>,
    /// Whether each warp has a lock whose key can be lost, so that a game must remember that the lock
    /// was opened.
    pub remembers_lock: TiVec<WarpId, bool>,
    /// The map's edges, whichever of the two towns declared them, by side and then by offset.
    pub edges: Vec<Edge<MapId>>,
    /// For each of `edges`, the condition that must hold to cross it.
    pub edge_needs: Vec<When>,
    /// For an interior, the town cell outside the first entrance by which the gate reached it. `leave`
    /// can lead there when the origin of a visit is not known.
    pub doorstep: Option<Landing>,
}
