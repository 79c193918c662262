//! A hash map behind a lock, which many threads fill as a cache.

use std::hash::{BuildHasher, Hash};
use std::sync::{PoisonError, RwLock};

use indexmap::IndexMap;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;
use rustc_hash::FxBuildHasher;

/// A cache that threads share. A key may be a whole picture, which is slow to hash, so each call hashes
/// it only once. An `IndexMap` stores the hashes, and so does not compute them again when it grows.
#[derive(Debug)]
pub struct SharedMap<K, V>(RwLock<IndexMap<K, V, FxBuildHasher>>);

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> SharedMap<K, V> {
    /// `make` runs outside the lock. If two threads both run it, both get the value that came first.
    pub fn get_or_insert_with(&self, key: &K, make: impl FnOnce() -> V) -> V {
        let hash = FxBuildHasher.hash_one(key);
        let map = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = map.raw_entry_v1().from_key_hashed_nocheck(hash, key) {
            return value.clone();
        }
        drop(map);

        let value = make();
        let mut map = self.0.write().unwrap_or_else(PoisonError::into_inner);
        match map.raw_entry_mut_v1().from_key_hashed_nocheck(hash, key) {
            RawEntryMut::Occupied(first) => first.get().clone(),
            RawEntryMut::Vacant(slot) => {
                slot.insert_hashed_nocheck(hash, key.clone(), value.clone());
                value
            }
        }
    }
}
