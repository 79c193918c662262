//! The verdicts of the gate, and their messages.

mod cases;
mod caves;
mod cellars;
mod difference;
mod messages;
mod passages;
mod random_towns;
mod random_worlds;
mod roofs;
mod story_routes;
mod story_verdicts;
mod story_worlds;
mod switches;
mod traps;
mod wild_worlds;
