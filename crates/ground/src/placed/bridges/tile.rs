//! The cells of a pier's or an arched bridge's picture.

use kit::BridgeKey;
use runtime::Cell;

/// One cell of a structure's picture.
pub(crate) struct BridgeTile {
    pub cell: Cell,
    pub key: BridgeKey,
    pub holder: Holder,
}

/// What draws the body of a tile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    Ground,
    /// The object of the deck on this cell.
    Deck(Cell),
    /// The object of the bridge's far rail.
    Rail,
}
