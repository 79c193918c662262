//! The cache key of a *group*: the files of one atlas, and of the maps that are drawn from that atlas.

use std::hash::{Hash, Hasher};

use export::ShippedWorld;
use sha2::{Digest, Sha256};
use world::MapId;

use crate::compile::checked_world::CheckedWorld;

/// How many bytes are gathered before they are hashed. Most writes are only a few bytes long.
const BUFFER_BYTES: usize = 1 << 14;

/// A hash of all that the files of some maps are made from.
pub(super) fn group_key(world: &CheckedWorld, shipped: &ShippedWorld, maps: &[MapId]) -> String {
    let mut hasher = Sha256Hasher::default();
    world.setup_key.hash(&mut hasher);
    for &map in maps {
        world.maps.native[map].hash(&mut hasher);
        hash_links(shipped, map, &mut hasher);
    }
    hasher.into_hex()
}

/// Hashes where a map's warps and edges lead. Other maps are hashed by name, since their ids shift when a
/// map is added.
fn hash_links(shipped: &ShippedWorld, map: MapId, hasher: &mut impl Hasher) {
    let resolved = shipped.checked.map(map);
    let place = |landing: &_| shipped.place(landing);
    for target in &resolved.targets {
        target.map(place).hash(hasher);
    }
    resolved.locks.hash(hasher);
    resolved.remembers_lock.hash(hasher);
    resolved.edge_needs.hash(hasher);
    resolved.doorstep.as_ref().map(place).hash(hasher);
    resolved.edges.len().hash(hasher);
    for edge in &resolved.edges {
        edge.with_map(&shipped.maps[edge.map].name).hash(hasher);
    }
}

/// Feeds what `Hash` writes to SHA-256. The 64 bits of an ordinary hasher could collide, and a wrong map
/// would then ship.
#[derive(Default)]
struct Sha256Hasher {
    digest: Sha256,
    buffer: Vec<u8>,
}

impl Sha256Hasher {
    #[cold]
    fn flush_with(&mut self, bytes: &[u8]) {
        self.digest.update(&self.buffer);
        self.digest.update(bytes);
        self.buffer.clear();
    }

    fn into_hex(self) -> String {
        hex::encode(self.digest.chain_update(self.buffer).finalize())
    }
}

impl Hasher for Sha256Hasher {
    /// When this is inlined, writing a number compiles to one store.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        if self.buffer.len() + bytes.len() <= BUFFER_BYTES {
            self.buffer.extend_from_slice(bytes);
        } else {
            self.flush_with(bytes);
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("`Hash` only writes, and the result is taken with `into_hex`")
    }
}
