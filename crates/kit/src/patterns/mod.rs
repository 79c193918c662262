//! The pictures that code draws: terrain borders, cliffs and the rows of a roof's shingles.
//!
//! The sun stands in the upper left. The small numbers in these files are the art itself: lengths
//! in pixels of a [pattern tile](tile::PATTERN_TILE), and positions on a ramp from 0, the darkest,
//! to 4.

pub(crate) mod border;
mod border_canvas;
pub(crate) mod bridge;
pub(crate) mod castle;
pub(crate) mod cavern;
pub(crate) mod cliff;
pub(crate) mod courses;
pub(crate) mod foliage;
pub(crate) mod gable;
pub(crate) mod person;
pub(crate) mod quay;
pub(crate) mod snow;
pub(crate) mod surf;
pub(crate) mod thatch;
pub(crate) mod tile;
