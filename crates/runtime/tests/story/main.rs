//! The rules of the story, on small worlds whose JSON is written by hand.

mod passages;
mod support;
mod things;
mod traces;
