//! The tile size of patterns, which are the pictures that code draws: borders, cliffs and roofs.

/// The tile size that patterns are drawn at, in pixels. They are then scaled to the kit's tile size.
pub const PATTERN_TILE: i32 = 16;
