//! How the gate treats a map, which depends on the tool that made it.

/// What the gate may take for granted about a map. An importer supplies its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Policy {
    /// Whether the game's scripts may move a walker in ways that the map does not show. A place on the
    /// map that cannot be reached or left is then only a warning.
    pub has_scripts: bool,
    /// Whether a walker may land on a warp and then step off it. A spot that names a wide warp then
    /// stands for any cell along it.
    pub lands_on_warps: bool,
    /// Whether an edge may be walled off, as when maps only lie side by side in an editor.
    pub edges_may_be_closed: bool,
    /// Whether the map's spots were made to be landed on. If every named object of the map counts as a
    /// spot instead, a bad landing is blamed on the warp, and a spot named `arrival` is not checked by
    /// itself.
    pub spots_are_landings: bool,
    /// Whether the map's letters name terrains, as opposed to being just solid or open.
    pub has_named_terrain: bool,
}

impl Policy {
    /// For a map that forge lays out, and so knows all about.
    pub const NATIVE: Self = Self {
        has_scripts: false,
        lands_on_warps: false,
        edges_may_be_closed: false,
        spots_are_landings: true,
        has_named_terrain: true,
    };
}
