//! Drawing one cell of terrain from its neighbourhood.
//!
//! Each quarter of a cell depends on the four cells round its outer corner. The terrain with the lowest
//! priority among them fills the quarter, and each higher one is drawn on top, cut to the shape of its
//! border. A border is drawn by a rule, or taken from an artist's sheet of tiles. So the result depends
//! only on which terrain is where, never on the order in which a spec's `areas` painted them.

mod corner;
pub(crate) mod draw;
pub(crate) mod key;
pub(crate) mod quarter;
