//! From the search's plans to whole plays: move by move, in words, and cell by cell.

mod itinerary;
mod narration;
mod route;
mod steps;

pub(crate) use itinerary::{Guide, Itinerary};
pub(crate) use narration::{Deed, deeds, opening_deeds, picked_up};
pub use route::{Route, RouteLine};
