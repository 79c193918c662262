//! Reading a shipped map in a season.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::files::CHECKOUT;
use crate::support::json::text;
use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;

/// The names of the built-in kit's seasons, in order.
pub(crate) fn built_in_seasons() -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(Path::new(CHECKOUT).join("kits/village/seasons")).unwrap() {
        let path = entry.unwrap().path();
        names.push(path.file_stem().unwrap().to_str().unwrap().to_owned());
    }
    names.sort();
    names.dedup();
    names
}

/// A shipped map's atlas by day and by night, in a season or as it usually is.
#[track_caller]
pub(crate) fn atlas_pictures(project: &Sandbox, map: &Value, season: Option<&str>) -> [Picture; 2] {
    let paths = match season {
        Some(season) => &map["atlas"]["seasons"][season],
        None => &map["atlas"],
    };
    ["image", "night"].map(|field| project.picture(&format!("out/maps/{}", text(&paths[field]))))
}

/// Every picture of a shipped map's atlas: by day and by night, as it usually is and then in each season.
pub(crate) fn all_atlas_pictures(project: &Sandbox, map: &Value) -> Vec<Picture> {
    let mut pictures = Vec::from(atlas_pictures(project, map, None));
    for (season, _) in map["atlas"]["seasons"].as_object().into_iter().flatten() {
        pictures.extend(atlas_pictures(project, map, Some(season)));
    }
    pictures
}
