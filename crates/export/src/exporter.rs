//! What every output format does.

use std::io;

use crate::shipped::{ShippedAtlas, ShippedMap, ShippedWorld};

/// A file of the output, in memory.
#[derive(Debug)]
pub struct OutputFile {
    /// The file's path, relative to the output folder.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl OutputFile {
    pub(crate) fn new(path: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            path: path.into(),
            bytes,
        }
    }
}

/// One format that a world is shipped in. Each method gives the files that the format has for one part
/// of the world.
pub trait Exporter: Sync {
    fn map_files(&self, map: &ShippedMap) -> io::Result<Vec<OutputFile>>;

    fn atlas_files(&self, _atlas: &ShippedAtlas) -> io::Result<Vec<OutputFile>> {
        Ok(Vec::new())
    }

    /// The files that belong to the whole world, rather than to one map or atlas. `tile` is the side of
    /// a tile, in pixels.
    fn world_files(&self, world: &ShippedWorld, tile: i32) -> io::Result<Vec<OutputFile>>;
}
