//! Sets of keys.

use fixedbitset::FixedBitSet;
use world::KeyId;

/// Some of a world's keys, one bit each.
#[derive(Clone, Debug)]
pub(super) struct KeySet(FixedBitSet);

impl KeySet {
    /// The set of the keys for which `wanted` holds, in a world that has `key_count` keys.
    pub(super) fn new(key_count: usize, wanted: impl Fn(KeyId) -> bool) -> Self {
        let indices = (0..key_count).filter(|index| wanted(KeyId::from(*index)));
        let mut keys = FixedBitSet::with_capacity(key_count);
        keys.extend(indices);
        Self(keys)
    }

    pub(super) fn contains(&self, key: KeyId) -> bool {
        self.0.contains(key.into())
    }

    pub(super) fn insert(&mut self, key: KeyId) {
        self.0.insert(key.into());
    }
}
