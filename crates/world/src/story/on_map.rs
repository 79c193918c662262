//! What the story does on one map.

use std::sync::Arc;

use runtime::{Cell, Condition, Height, Side, ThingRules, When};
use source::{Name, Spanned};
use typed_index_collections::TiVec;

use crate::entry::EntryId;
use crate::ids::{ThingId, WarpId};

/// All of a map's story but the `when` of its objects, warps, entities and zones.
#[derive(Clone, Debug, Default)]
pub struct MapStory {
    pub things: TiVec<ThingId, Thing>,
    /// How the entries of a town's `areas` that have a `when` change the bare ground. At most one
    /// change holds on a cell at a time.
    pub ground: Vec<GroundChange>,
    /// The conditions for crossing the edges that this town declares, from their `needs` keys.
    pub edge_needs: Vec<(Side, Arc<Condition>)>,
    /// Every `when` in the map's spec, joined by `and` with the `when` of the group that holds its
    /// entry. The span is that of the entry's own `when`.
    pub written_whens: Vec<Spanned<Arc<Condition>>>,
}

/// A prop or an entity that does something when it is used.
#[derive(Clone, Debug)]
pub struct Thing {
    pub id: Name,
    /// The footprints of all that its entry places. There is at least one cell.
    pub cells: Vec<Cell>,
    pub rules: ThingRules,
    /// Its `to`, as a warp of the kind [`Thing`](crate::WarpKind::Thing).
    pub warp: Option<WarpId>,
    pub entry: EntryId,
}

/// Cells whose bare ground differs from the map's `terrain` or heights while a condition holds.
#[derive(Clone, Debug)]
pub struct GroundChange {
    pub when: When,
    pub letter: u8,
    /// Never the height of a deck, since the story cannot make or change a deck.
    pub height: Height,
    pub cells: Vec<Cell>,
    /// The topmost of the areas that make the change.
    pub entry: EntryId,
}
