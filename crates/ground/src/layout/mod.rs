//! Laying a map's ground out. It knows the kit's catalog and none of its art.

mod areas;
pub(crate) mod bare;
pub(crate) mod base;
mod bridges;
pub(crate) mod caves;
mod decks;
pub(crate) mod entries;
mod falls;
mod floor_lints;
mod ground_checks;
mod occupancy;
pub(crate) mod room;
mod room_areas;
mod room_checks;
mod room_letters;
pub(crate) mod scatter;
mod stages;
mod terrain_lints;
