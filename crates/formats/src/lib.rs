//! The files that forge ships.

mod document;
mod manifest;
mod map;
mod sliced;

pub use manifest::{Manifest, Place};
pub use map::{DoorSheet, MapFile};
pub use sliced::sliced_json;

/// The version of every JSON file here.
const VERSION: u32 = 2;

/// Where each file goes, from the top of the output folder.
pub mod path {
    pub const FOLDERS: [&str; 2] = ["maps", "doors"];
    pub const MANIFEST: &str = "manifest.json";
    pub const ATTRIBUTES: &str = ".gitattributes";

    /// A map's JSON, its day atlas and its night atlas.
    pub fn map(name: &str) -> [String; 3] {
        ["json", "png", "night.png"].map(|ending| format!("maps/{name}.{ending}"))
    }

    pub fn door(style: &str) -> String {
        format!("doors/{style}.png")
    }

    /// Whether forge could have written a file of this name. It never deletes any other.
    pub fn is_ours(path: &str) -> bool {
        let Some((folder, file)) = path.split_once('/') else { return path == ATTRIBUTES };
        let Some((stem, ending)) = file.split_once('.') else { return false };
        world::is_name(stem) && matches!((folder, ending), ("maps", "json" | "png" | "night.png") | ("doors", "png"))
    }
}

/// So that git leaves line ends alone, and the hashes hold on every system.
pub const ATTRIBUTES: &str = "* -text\n";
