//! What `forge atlas` is asked to do.

use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct SliceOptions {
    /// The folder to write to.
    pub out: PathBuf,
    /// Pixels along a tile's side.
    pub tile: i32,
    /// Pixels before the first tile of each picture.
    pub margin: i32,
    /// Pixels between the tiles of each picture.
    pub spacing: i32,
    /// Whether mirrored tiles count as one.
    pub flips: bool,
    /// An earlier atlas, whose tiles keep their indices.
    pub keep: Option<PathBuf>,
}
