//! The hash by which forge recognises the contents of a file that it has written.

use sha2::{Digest, Sha256};

/// SHA-256, in hex.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
