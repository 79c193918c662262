//! The ground of a town or an interior: terrain, heights, cliffs, stairs, ledges, bridges and scatter.
//!
//! [`BareGround`] lays it out on a map and becomes a [`GroundRenderInput`], which is all that
//! [`GroundPainter`] reads besides the kit and the map's pieces.

mod layout;
mod placed;
mod render;
mod spec;

pub use layout::bare::{BareGround, BlankGround};
pub use layout::base::{check_heights_size, read_heights, resolve_base};
pub use layout::caves::open_mouths;
pub use layout::entries::GroundEntries;
pub use layout::room::lay_out_room;
pub use layout::scatter::{ScatterBase, ScatterSite, add_scatter, clear_scatter};
pub use placed::input::GroundRenderInput;
pub use placed::overlays::OverlayLetters;
pub use placed::room::{Room, RoomCell};
pub use placed::spokes::Spokes;
pub use render::painter::GroundPainter;
pub use render::sample::draw_sample;
pub use spec::{AreaSpec, GroundKeys, ScatterSpec};
