//! What is checked of a piece once it is made. Nothing here changes the kit.
//!
//! Most checks warn of keys that a piece's other keys leave without effect. A key that only repeats
//! its default value gets no warning.

pub(crate) mod building_keys;
pub(crate) mod pixels;
pub(crate) mod prop_keys;
pub(crate) mod rampart;
pub(crate) mod season;
pub(crate) mod sheets;
pub(crate) mod size;
pub(crate) mod terrain_keys;
pub(crate) mod undrawn;
pub(super) mod use_keys;
