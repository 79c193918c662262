//! The search over every order of play, on a plain graph. Nothing here knows a map, or makes a message.
//!
//! A *play* is one run of the game from a start or an entry. Every answer is exact, or else is
//! [`TooManyStates`]. States are never listed one by one:
//!
//! 1. `order` and `model` turn the graph's formulas into sets of states.
//! 2. `districts` and `transitions` drop all walking that can be undone.
//! 3. `questions` says what must be found out, and `harmless` takes out the moves whose timing cannot
//!    affect the answers.
//! 4. `explore` goes forwards to find the reachable states, and `doomed` goes backwards to find the
//!    states from which the goal, or else home, is out of reach.
//! 5. `routes` and `traps` pick single plays out of those sets. `planner` and `ferries` add the moves
//!    that such a play lacks, and remove the moves that it does not need.

#![expect(
    clippy::mutable_key_type,
    reason = "a set hashes as its node's index, which never changes"
)]

mod change;
mod components;
mod districts;
mod doomed;
mod explore;
mod ferries;
mod fixpoint;
mod formula;
mod graph;
mod harmless;
mod model;
mod order;
mod plan;
mod planner;
mod questions;
mod routes;
mod sets;
mod solver;
mod state;
mod system;
#[cfg(test)]
mod tests;
mod transitions;
mod traps;
mod walks;

pub(crate) use components::ranks;
pub(crate) use formula::{Counter, CounterId, Formula, FormulaId, Formulas, VariableId};
pub(crate) use graph::{
    ActionId, Graph, Move, MoveEnd, MoveId, MoveKind, Node, NodeId, RootId, Trigger,
};
pub(crate) use plan::{Moment, Plan};
pub(crate) use routes::{Aim, can_win, plan_to_any, plan_to_goal};
pub(crate) use sets::TooManyStates;
pub(crate) use solver::{Coverage, Search};
pub(crate) use state::{State, Write, Writes};
pub(crate) use traps::{TrapQuery, find_traps};
pub(crate) use walks::{Permission, Walks};
