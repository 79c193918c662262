//! From the search's plans to whole plays: move by move, in words, and cell by cell.
//!
//! A plan has only the moves that matter. `itinerary` fills in the walking between them, `narration`
//! puts the result in words, and `steps` turns it into a walker's inputs. `route` combines the words
//! and the inputs.

mod itinerary;
mod narration;
mod route;
mod steps;

pub(crate) use itinerary::{Itinerary, PlanExpander};
pub(crate) use narration::{Deed, deeds_of_move, keys_picked_up, opening_deeds};
pub use route::{Route, RouteLine};
