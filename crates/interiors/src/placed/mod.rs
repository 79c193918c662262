//! What layout hands to rendering, and the queries on a plan that both use. There are no spans or
//! pixels here.

pub(crate) mod cavern;
pub(crate) mod fittings;
pub(crate) mod input;
pub(crate) mod letters;
