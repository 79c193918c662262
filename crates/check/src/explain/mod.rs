//! Saying why the proof missed what it did: every error that stands on its own, and none that lies
//! only behind another.
//!
//! After each error a flood goes on as if it were mended. The flood keeps what it has gained, so a
//! thousand errors cost one walk of the world, where a new proof after each would cost a thousand.

mod blocked;
mod explainer;
mod flood;
mod hidden_links;
mod key_set;
mod leaves;
mod locks;
mod mended;
mod order;
mod run;
mod scope;
mod story;
mod stuck;
mod trap_story;
mod trap_text;
mod trap_walk;
mod traps;
mod unreached_maps;
mod unused;

pub(crate) use leaves::report_leaves_to_nowhere;
pub(crate) use mended::Mended;
pub(crate) use run::explain;
pub(crate) use scope::{Scope, keep_as_warnings};
pub(crate) use story::{report_barred_ways_out, report_blocked_start, report_unwinnable};
pub(crate) use traps::TrapReporter;
pub(crate) use unused::check_unused_interiors;
