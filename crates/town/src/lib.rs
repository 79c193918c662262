//! Towns, from their spec to their scene.
//!
//! [`lay_out`] reads a [`TownSpec`] with the kit's catalog, and makes the map that the gate checks
//! and a [`TownRenderInput`]. [`render()`] reads only that input and the kit.

mod layout;
mod placed;
mod render;
mod spec;

pub use layout::lay_out;
pub use layout::town::Town;
pub use placed::TownRenderInput;
pub use render::render;
pub use spec::TownSpec;
