//! From placed pieces and the kit's art to the tiles of a scene.

pub(crate) mod all_seasons;
mod base_rows;
pub(crate) mod bridge;
mod building;
pub(crate) mod decal;
mod distinct_cells;
pub(crate) mod door_frames;
mod floors;
mod gateways;
pub(crate) mod ground;
pub(crate) mod hidden_doors;
pub(crate) mod hidden_props;
mod joining;
pub(crate) mod objects;
pub(crate) mod prop;
mod rampart;
pub(crate) mod renderer;
pub(crate) mod room;
pub(crate) mod scene_builder;
mod shadow;
pub(crate) mod shared_map;
mod silhouette;
pub(crate) mod story;
pub(crate) mod tile_art;
pub(crate) mod tiled_sprite;
