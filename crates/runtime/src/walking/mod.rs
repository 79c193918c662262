//! The rules of walking: steps, edges and warps. forge's gate proves a world by these same rules.

mod collision;
mod edge;
mod footing;
mod height;
mod legend;
mod reach;
mod warp;

pub use collision::Collision;
pub use edge::{Crossing, Edge};
pub use footing::{Footing, Position, enter};
pub use height::Height;
pub use legend::{Legend, LegendEntry};
pub use reach::{Standpoint, standpoints};
pub use warp::{MapKind, Passage, Visit, WarpTarget};
