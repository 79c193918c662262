//! The build script. It sets `FORGE_BUILD` to the package's version and a hash of forge's sources. The
//! render cache's key includes that value, since the version alone stays the same from one commit to the
//! next.

use std::error::Error;
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// The paths whose contents can change what forge draws.
const SOURCES: [&str; 3] = ["crates", "kits/village", "Cargo.lock"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut hasher = Sha256::new();
    for source in SOURCES {
        if !Path::new(source).exists() {
            continue;
        }
        // This also makes Cargo rebuild when a file is added to a folder that `include_dir!` embeds.
        println!("cargo::rerun-if-changed={source}");
        for entry in WalkDir::new(source).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hasher.update(Sha256::digest(fs::read(entry.path())?));
            }
        }
    }
    let version = env!("CARGO_PKG_VERSION");
    let hash = hex::encode(hasher.finalize());
    println!("cargo::rustc-env=FORGE_BUILD={version}-{hash}");
    Ok(())
}
