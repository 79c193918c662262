//! An atlas, with the name of the map that it belongs to.

use atlas::Atlas;

/// A packed atlas.
#[derive(Clone, Copy)]
pub struct ShippedAtlas<'a> {
    pub packed: &'a Atlas<'a>,
    /// The name of its map. `None` if all maps share it.
    pub owner: Option<&'a str>,
}
