//! What layout hands to rendering: plain data, with no spans and no pixels.

pub(crate) mod area;
pub(crate) mod bridges;
pub(crate) mod cave;
pub(crate) mod elevation;
pub(crate) mod floor;
pub(crate) mod ground;
pub(crate) mod heights;
pub(crate) mod input;
pub(crate) mod overlays;
pub(crate) mod room;
pub(crate) mod spokes;
pub(crate) mod stages;
pub(crate) mod view;
