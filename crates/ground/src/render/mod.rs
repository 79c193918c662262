//! Drawing a map's ground.

mod canvas;
mod caves;
mod changing_ground;
mod crags;
mod decals;
mod depths;
mod fall_colors;
mod levels;
pub(crate) mod painter;
mod rock_view;
pub(crate) mod sample;
mod strips;
mod surroundings;
mod terrain;
mod under_rock;
