//! The colours that a terrain's tiles should have along their sides.

use atlas::Rgba;
use runtime::Side;

/// The colours that the `shore` lint expects on the outermost pixels of a terrain's tiles. A side
/// without a colour is not checked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shores {
    /// Along a side that meets the same terrain.
    pub(crate) open: Option<Rgba>,
    /// Along each side that meets another terrain, in the order of [`Side::ALL`].
    pub(crate) closed: [Option<Rgba>; Side::ALL.len()],
}
