//! What layout hands to rendering: plain data, with no spans and no pixels.

pub(crate) mod backdrop;
pub(crate) mod bays;
pub(crate) mod design;
pub(crate) mod facade;
pub(crate) mod floor;
pub(crate) mod gables;
pub(crate) mod person;
pub(crate) mod piece;
pub(crate) mod tower;
