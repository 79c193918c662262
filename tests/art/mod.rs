//! Kits, and the pixels that are drawn from them.

mod animations;
mod aseprite;
mod buildings;
mod built_in_kit;
mod caverns;
mod cliffs;
mod dungeon;
mod ejecting;
mod foliage;
mod houses;
mod night;
mod picture_kits;
mod places;
mod ruins;
mod season_files;
mod sheet_sketches;
mod sheets;
mod shores;
mod snow;
mod terrain;
mod text_kits;
mod towers;
mod unused_keys;
mod warm_seasons;
