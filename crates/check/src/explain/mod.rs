//! Reports why the proof did not reach some maps, warps and edges. It reports every independent error,
//! and leaves out whatever is unreached only because of another error.
//!
//! After each error, a flood fill of the world continues as if that error were mended. The flood fill
//! keeps what it has reached, so a thousand errors cost one traversal of the world, where a new proof
//! after each error would cost a thousand.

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
mod story;
mod strictness;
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
pub(crate) use story::{report_barred_ways_out, report_blocked_start, report_unwinnable};
pub(crate) use strictness::{Strictness, keep_as_warnings};
pub(crate) use traps::TrapReporter;
pub(crate) use unused::check_unused_interiors;
