//! Tiles and what is made of them: scenes, packed atlases and previews; and reading, slicing and writing pictures.

mod aseprite;
mod color;
mod decode;
mod pack;
mod picture;
mod png;
mod preview;
mod scene;
mod slice;
mod tile;
mod tile_set;

pub use crate::aseprite::Glow;
pub use crate::color::{Color, Hour, Rgba};
pub use crate::decode::{decode, decode_with};
pub use crate::pack::atlas::Atlas;
pub use crate::pack::numbering::Indices;
pub use crate::pack::packing::{Packing, TooLarge};
pub use crate::pack::sheet::sheet_png;
pub use crate::pack::slots::TileAnimation;
pub use crate::picture::Picture;
pub use crate::picture::error::BadPicture;
pub use crate::picture::tag::Tag;
pub use crate::png::encode::encode_png;
pub use crate::png::indexed::IndexedPicture;
pub use crate::preview::fitting_scale;
pub use crate::scene::{Light, Scene, SceneObject, ScenePatch, Stamp};
pub use crate::slice::gaps::Gaps;
pub use crate::slice::slicer::{Slicer, Slices};
pub use crate::slice::tiles::PlacedTile;
pub use crate::tile::Tile;
pub use crate::tile_set::TileId;
