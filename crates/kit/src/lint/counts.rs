//! The tally that a lint run ends with.

/// How much the lints compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LintCounts {
    /// Pairs of tiles that were laid side by side.
    pub tile_pairs: usize,
    /// Pairs of pixels that touched in those pairs of tiles.
    pub pixel_pairs: usize,
    /// Sides of tiles whose colour the `shore` lint checked.
    pub shore_sides: usize,
}
