//! From each link to a cell that a walker can stand on. Where there is none, that is `bad-landing`.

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
