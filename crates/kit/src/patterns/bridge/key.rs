//! All that one cell of a pier or an arched bridge depends on.
//!
//! An arched bridge is described as if it ran from west to east: x goes *along* it and y *across*. Its
//! *near* side is the south, or the east if it really runs from north to south.

use runtime::{Point, Rect};

use crate::catalog::ids::TerrainId;

/// Cells with equal keys look the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BridgeKey {
    pub terrain: TerrainId,
    /// Where the cell is within the patterns.
    pub phase: Point,
    pub shape: BridgeShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BridgeShape {
    /// The cell and its eight neighbours, in reading order.
    Flat([PierCell; 9]),
    Arched(ArchedCell),
}

/// One cell on or beside a pier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PierCell {
    /// The pier, above water or lower ground.
    Raised,
    /// The pier, where it lies on ground of its own height.
    Lying,
    /// Ground that a walker can step onto from the pier.
    Land,
    /// Lower ground that is walked on.
    Way,
    Water,
    /// Anything else that piles may stand in.
    Gap,
}

/// One cell on or beside an arched bridge. Positions are counted from that cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArchedCell {
    /// Whether the bridge runs from west to east.
    pub runs_across: bool,
    /// Its length in cells, up to [`Self::FULL_LENGTH`].
    pub length: i32,
    /// The cells that are walked on, as far as they are within [`Self::SIGHT`].
    pub floor: Rect,
    /// The arches at the cell before this one, at this one and at the next.
    pub arches: [Option<Arch>; 3],
}

impl ArchedCell {
    /// From how many cells away an end of the bridge or of an arch shapes a cell.
    pub const SIGHT: i32 = 3;
    /// A shorter bridge rises less, and a longer one is level in the middle.
    pub const FULL_LENGTH: i32 = 4;
}

/// The opening between two supports of a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arch {
    pub start: i32,
    /// The first cell past it.
    pub end: i32,
    /// How many half cells its middle is from the bridge's nearer end, up to
    /// [`ArchedCell::FULL_LENGTH`].
    pub from_end: i32,
    pub is_in_water: bool,
}

/// The layers of one cell.
#[derive(Clone, Debug, Default)]
pub struct BridgeTiles<T> {
    pub shadow: T,
    /// What lies under or behind a walker on the bridge.
    pub body: T,
    /// The near rail and what holds it up.
    pub front: T,
}
