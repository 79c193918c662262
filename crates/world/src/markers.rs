//! What a map holds for the game to use by name: spots, entities and zones.

use runtime::{Cell, FlagChanges, Properties, Side, When};
use source::Name;

use crate::entry::EntryId;
use crate::ids::WarpId;

/// A named cell for warps to land on.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// `None` if an error has kept the spot off the map.
    pub cell: Option<Cell>,
    /// Whether the spec gives the cell itself, rather than forge deriving it from a door, a stair, a
    /// prop or the like.
    pub is_written: bool,
    /// On an imported map, the warp that has this name.
    pub warp: Option<WarpId>,
    pub entry: EntryId,
}

impl Spot {
    /// The spot that a link lands on if it names none.
    pub const ARRIVAL: &str = "arrival";
}

/// Somebody or something that the game draws and runs.
#[derive(Clone, Debug)]
pub struct Entity {
    pub id: Name,
    pub kind: Name,
    pub at: Cell,
    pub facing: Option<Side>,
    pub solid: bool,
    pub when: When,
    pub properties: Properties,
    pub entry: EntryId,
}

/// A named set of cells.
#[derive(Clone, Debug)]
pub struct Zone {
    pub id: Name,
    pub kind: Name,
    /// In reading order.
    pub cells: Vec<Cell>,
    pub when: When,
    /// The flags that change each time that a walker comes to stand on one of its cells.
    pub flags: FlagChanges,
    pub properties: Properties,
    pub entry: EntryId,
}
