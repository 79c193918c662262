//! Round towers, battlements and castle walls.
//!
//! A tower's *drum* is its round wall, and its *cap* is what closes the top. A *parapet* is the low
//! wall round a walk, and its *merlons* are the blocks that stand on it. A *rampart* is a castle wall.

pub(crate) mod battlement;
pub(crate) mod beams;
pub(crate) mod cone;
pub(crate) mod crown;
pub(crate) mod drum;
pub(crate) mod lantern;
pub(crate) mod masonry;
pub(crate) mod parapet;
pub(crate) mod rampart;
pub(crate) mod ring;
pub(crate) mod sails;
pub(crate) mod tower;
pub(crate) mod tower_shape;
