//! The files of a ship, in memory.

use std::ops::Range;

use export::{OutputFile, sha256};
use source::Span;

use crate::compile::checked_world::CheckedWorld;

/// A path from the top of the output folder, and the SHA-256 of the file there.
pub(crate) type PathAndHash = (String, String);

/// One file of a ship.
#[derive(Debug)]
pub struct Artifact {
    pub(crate) path: String,
    pub(crate) bytes: Vec<u8>,
    pub(crate) hash: String,
    /// Whether the cache has just read this file from the output folder, so that the two need not be
    /// compared.
    pub(crate) is_cached: bool,
}

impl Artifact {
    pub(crate) fn new(path: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            path: path.into(),
            hash: sha256(&bytes),
            bytes,
            is_cached: false,
        }
    }

    pub(super) fn from_export(file: OutputFile) -> Self {
        Self::new(file.path, file.bytes)
    }

    /// From the top of the output folder, with `/` between its parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub(crate) fn path_and_hash(&self) -> PathAndHash {
        (self.path.clone(), self.hash.clone())
    }
}

/// The files of one atlas, and of the maps that are drawn from it. They are cached together.
pub(crate) struct AtlasGroup {
    pub files: Vec<Artifact>,
    /// Distinct tiles in the atlas.
    pub tile_count: usize,
}

/// A cache of the files that an earlier ship made.
pub(crate) trait GroupCache: Sync {
    /// The group that was made from the input whose hash is `key`, if the cache still has it.
    fn cached_group(&self, key: &str) -> Option<AtlasGroup>;
}

/// A cache that holds nothing, so that everything is rendered afresh.
pub(crate) struct NoCache;

impl GroupCache for NoCache {
    fn cached_group(&self, _key: &str) -> Option<AtlasGroup> {
        None
    }
}

/// Every file of a ship. Only [`render`](crate::render()) makes these, from a world that has passed
/// the gate.
#[derive(Debug)]
pub struct Artifacts {
    /// The manifest is last.
    pub(crate) files: Vec<Artifact>,
    pub(crate) groups: Vec<GroupSummary>,
    pub(crate) map_count: usize,
    pub(crate) cell_count: u64,
    /// The top of `forge.toml`, where a message about the ship points.
    pub(crate) settings_span: Span,
}

/// What the cache needs to know of an [`AtlasGroup`].
#[derive(Debug)]
pub(crate) struct GroupSummary {
    pub key: String,
    /// Indices into [`Artifacts::files`].
    pub files: Range<usize>,
    pub tile_count: usize,
}

impl Artifacts {
    /// An empty list of files for `world`.
    pub(super) fn new(world: &CheckedWorld) -> Self {
        let maps = world.maps.native.iter().map(|native| native.map());
        Self {
            files: Vec::new(),
            groups: Vec::new(),
            map_count: maps.len(),
            cell_count: maps.map(|map| map.bounds().area()).sum(),
            settings_span: world.settings_span,
        }
    }

    pub(super) fn add_group(&mut self, key: String, group: AtlasGroup) {
        let start = self.files.len();
        self.files.extend(group.files);
        self.groups.push(GroupSummary {
            key,
            files: start..self.files.len(),
            tile_count: group.tile_count,
        });
    }

    /// Every file. The manifest is last.
    pub fn files(&self) -> &[Artifact] {
        &self.files
    }

    /// Distinct tiles, summed over the atlases.
    pub(crate) fn tile_count(&self) -> usize {
        self.groups.iter().map(|group| group.tile_count).sum()
    }
}
