//! The rules by which snow lies on roofs, walls and props. A season turns them on with its `[snow]` table,
//! whose ramp may as well be ash or sand.
//!
//! The rules read only a picture's outline and its ramps, so they serve an artist's pictures too. They draw at
//! the kit's own tile size. Their lengths are in pixels of a 16-pixel tile, and they repeat within two tiles.

mod caps;
mod floors;
mod joining;
pub(crate) mod pieces;
pub(crate) mod roofs;
pub(crate) mod rule;
mod stamps;
mod walls;
