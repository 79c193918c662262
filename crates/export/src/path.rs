//! Where each file goes, from the top of the output folder.
//!
//! A map's name never contains a dot. So a file such as `forge.collision.png` or `NAME.night.png`
//! cannot clash with a file of another map.

use runtime::Manifest;
use source::is_name;

pub(crate) const MAPS: &str = "maps";
const DOORS: &str = "doors";
pub(crate) const TILED: &str = "tiled";
pub(crate) const GODOT: &str = "godot";

/// Every folder that forge writes into.
pub const FOLDERS: [&str; 4] = [MAPS, DOORS, TILED, GODOT];
pub const MANIFEST: &str = Manifest::PATH;
pub(crate) const GIT_ATTRIBUTES: &str = ".gitattributes";
pub const TILED_WORLD: &str = "tiled/forge.world";

/// The two pictures of an atlas.
#[derive(Debug)]
pub struct AtlasPaths {
    pub day: String,
    pub night: String,
}

/// The atlas of the map `owner`, or with `None` the one that all maps share.
pub fn atlas(owner: Option<&str>) -> AtlasPaths {
    let stem = match owner {
        Some(name) => format!("{MAPS}/{name}"),
        None => "atlas".to_owned(),
    };
    AtlasPaths {
        day: format!("{stem}.png"),
        night: format!("{stem}.night.png"),
    }
}

pub fn door(style: &str) -> String {
    format!("{DOORS}/{style}.png")
}

/// A map's file in the Tiled export. `ending` is `tmx` or `tmj`.
pub fn tiled_map(name: &str, ending: &str) -> String {
    format!("{TILED}/{name}.{ending}")
}

/// The sheet of collision tiles in an export's folder.
pub(crate) fn collision_sheet(folder: &str) -> String {
    format!("{folder}/forge.collision.png")
}

/// The relative path from `folder`, which is one of the [`FOLDERS`], to the file at `path`.
pub(crate) fn relative_to(folder: &str, path: &str) -> String {
    match path.split_once('/') {
        Some((top, file)) if top == folder => file.to_owned(),
        _ => format!("../{path}"),
    }
}

pub fn is_in(path: &str, folder: &str) -> bool {
    path.split_once('/').is_some_and(|(top, _)| top == folder)
}

/// Whether a path is that of some map's JSON.
pub fn is_map(path: &str) -> bool {
    is_in(path, MAPS) && path.ends_with(".json")
}

pub fn is_shared_atlas(path: &str) -> bool {
    let shared = atlas(None);
    path == shared.day || path == shared.night
}

/// Whether forge could have written a file at this path. A ship deletes only such files.
pub fn is_ours(path: &str) -> bool {
    let Some((folder, file)) = path.split_once('/') else {
        return path == GIT_ATTRIBUTES || is_shared_atlas(path);
    };
    let Some((stem, ending)) = file.split_once('.') else {
        return false;
    };
    let endings: &[&str] = match (folder, stem) {
        (MAPS, _) => &["json", "png", "night.png"],
        (DOORS, _) => &["png"],
        (TILED, "forge") => &[
            "tmj",
            "tmx",
            "tsj",
            "world",
            "collision.png",
            "collision.tsj",
        ],
        (TILED, _) => &["tmj", "tmx", "tsj"],
        (GODOT, "forge") => &["tscn", "collision.png"],
        (GODOT, _) => &["tscn"],
        _ => &[],
    };
    is_name(stem) && endings.contains(&ending)
}
