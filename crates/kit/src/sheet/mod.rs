//! Sheets of autotiles: which part of a sheet draws a cell, given the cell's neighbours.

mod fit;
pub(crate) mod guess;
pub(crate) mod layout;
pub(crate) mod neighborhood;
mod orders;
pub(crate) mod quarter;
