//! Where each file goes, from the top of the output folder.
//!
//! The name of a map or a season never contains a dot. So a file such as `forge.collision.png` or
//! `NAME.SEASON.night.png` cannot clash with a file of another map.

use runtime::Manifest;
use source::is_name;

pub(crate) const MAPS: &str = "maps";
const DOORS: &str = "doors";
const PEOPLE: &str = "people";
pub(crate) const TILED: &str = "tiled";
pub(crate) const GODOT: &str = "godot";
/// What the files of the atlas that all maps share are named after.
pub(crate) const SHARED_ATLAS: &str = "atlas";

/// Every folder that forge writes into.
pub const FOLDERS: [&str; 5] = [MAPS, DOORS, PEOPLE, TILED, GODOT];
pub const MANIFEST: &str = Manifest::PATH;
pub(crate) const GIT_ATTRIBUTES: &str = ".gitattributes";
pub const TILED_WORLD: &str = "tiled/forge.world";

/// What no season may be called, since its files would then be `NAME.night.png` or `forge.collision.tsj`.
pub const NOT_SEASONS: [&str; 2] = ["night", "collision"];

/// The files of a look are named by so many hexadecimal digits of a hash.
pub const LOOK_NAME_DIGITS: usize = 16;

/// The two pictures of an atlas, or of a walking sheet.
#[derive(Debug)]
pub struct AtlasPaths {
    pub day: String,
    pub night: String,
}

impl AtlasPaths {
    fn new(stem: &str) -> Self {
        Self {
            day: format!("{stem}.png"),
            night: format!("{stem}.night.png"),
        }
    }
}

/// The atlas of the map `owner`, or with `None` the one that all maps share.
pub fn atlas(owner: Option<&str>) -> AtlasPaths {
    AtlasPaths::new(&atlas_stem(owner))
}

/// Likewise, in a season.
pub(crate) fn season_atlas(owner: Option<&str>, season: &str) -> AtlasPaths {
    AtlasPaths::new(&format!("{}.{season}", atlas_stem(owner)))
}

fn atlas_stem(owner: Option<&str>) -> String {
    match owner {
        Some(name) => format!("{MAPS}/{name}"),
        None => SHARED_ATLAS.to_owned(),
    }
}

/// A door's sheet, with the kit and the season that it is special to. Either may have the other's name, so a kit's
/// comes after the word `kit`.
pub fn door(style: &str, kit: Option<&str>, season: Option<&str>) -> String {
    let mut path = format!("{DOORS}/{style}");
    if let Some(kit) = kit {
        path += &format!(".kit.{kit}");
    }
    if let Some(season) = season {
        path += &format!(".{season}");
    }
    path + ".png"
}

/// The walking sheet of a look.
pub fn look(name: &str) -> AtlasPaths {
    AtlasPaths::new(&format!("{PEOPLE}/{name}"))
}

/// A path as the files of any other of the [`FOLDERS`] write it.
pub fn from_a_folder(path: &str) -> String {
    format!("../{path}")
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
        _ => from_a_folder(path),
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
    path.split_once('.').is_some_and(|(stem, ending)| {
        stem == SHARED_ATLAS && ["png", "night.png"].contains(&without_season(ending))
    })
}

/// An ending such as `winter.night.png`, less its season if it has one.
fn without_season(ending: &str) -> &str {
    match ending.split_once('.') {
        Some((season, rest)) if is_name(season) && !NOT_SEASONS.contains(&season) => rest,
        _ => ending,
    }
}

fn is_look_name(stem: &str) -> bool {
    stem.len() == LOOK_NAME_DIGITS && stem.bytes().all(|letter| letter.is_ascii_hexdigit())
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
        (DOORS, _) => return file.ends_with(".png") && file.split('.').all(is_name),
        (PEOPLE, _) if is_look_name(stem) => &["png", "night.png"],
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
    let seasonal_endings: &[&str] = match folder {
        MAPS => &["png", "night.png"],
        TILED => &["tsj"],
        _ => &[],
    };
    is_name(stem)
        && (endings.contains(&ending) || seasonal_endings.contains(&without_season(ending)))
}
