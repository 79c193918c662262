//! What the keys of towns and interiors come to in the shipped JSON.

mod bridges;
mod castle_walls;
mod conditions;
mod facing;
mod game_data;
mod groups;
mod heights_and_edges;
mod identity;
mod interiors;
mod landings;
mod openings;
mod room_ground;
mod sample;
mod several_kits;
mod stages;
mod story_keys;
mod towns;
