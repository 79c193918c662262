//! Resolving each link to a cell that a walker can stand on. A link with no such cell is the error
//! `bad-landing`.

mod entrances;
mod floors;
mod landings;
mod links;
mod pass;
mod starts;
mod warps;
mod ways_in;

pub(crate) use entrances::{approaches, entrances};
pub(crate) use links::{Links, ResolvedStart, StartId, maps_led_to};
pub(crate) use pass::resolve;
