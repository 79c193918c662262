//! Laying out a building: from its keys and its styles (named tables of defaults) to its design (all
//! that its picture depends on), its objects and its door.

mod battlement;
mod design;
mod doors;
mod floor_design;
mod floor_parts;
mod footprint;
mod house;
mod layered;
mod openings;
mod parts;
pub(crate) mod place;
mod ruin;
pub(crate) mod style_lints;
pub(crate) mod styles;
mod terraces;
mod tower;
