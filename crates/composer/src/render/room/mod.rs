//! What the rooms of interiors and of cutaways are both drawn with.

pub(crate) mod floor;
pub(crate) mod hung;
pub(crate) mod walls;
