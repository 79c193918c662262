//! The gate: resolves every warp, proves that the world can be walked, and explains what it finds.
//! It knows no pixel, kit or file format.
//!
//! Each step uses only those before it:
//!
//! 1. `names` looks up the maps, instances, spots and keys that links give.
//! 2. `survey` cuts each map into regions, checks its objects, and joins the edges.
//! 3. `resolve` finds the cell that each warp and each start lands on.
//! 4. `search` explores a plain graph of nodes, moves and variables. It knows no map.
//! 5. `proof` builds that graph from the world, and reads the result back.
//! 6. `plays` spells out the plays (runs of the game) that the search finds, and `why` says what in the
//!    story keeps a walker from a place or an action.
//! 7. `explain` and `lints` write messages about what no play reaches, and `routes` finds routes.
//! 8. `verdict` decides, from the proof alone, whether the world passes.

mod checked;
mod doorsteps;
mod explain;
mod gate;
mod lints;
mod names;
mod plays;
mod proof;
mod resolve;
mod routes;
mod rules;
mod search;
mod survey;
mod verdict;
mod why;
mod wording;

pub use checked::Checked;
pub use gate::{check, route, trap_routes};
pub use plays::{Route, RouteLine};
pub use rules::Rules;
