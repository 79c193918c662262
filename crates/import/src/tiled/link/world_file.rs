//! Reads a `.world` file, with which Tiled places maps side by side in one space of pixels.

use regex::bytes::{Match, Regex, RegexBuilder};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use source::fold;

use crate::paths::{beside, file_name};

#[derive(Default, Deserialize)]
#[serde(default)]
struct WorldFile {
    maps: Vec<Listed>,
    patterns: Vec<Pattern>,
}

/// A map that the file places by its path.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    file_name: String,
    x: i32,
    y: i32,
}

/// A rule that places the maps in the `.world` file's folder, by two numbers that `regexp` captures from each
/// file name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    offset_x: Option<i32>,
    offset_y: Option<i32>,
}

/// A pixel of a world. It has 64-bit coordinates, since each may be a product of two of the file's numbers.
#[derive(Clone, Copy)]
pub(super) struct WorldPoint {
    pub x: i64,
    pub y: i64,
}

/// Where a `.world` file puts maps.
pub(super) struct World<'a> {
    /// The path of the `.world` file.
    path: &'a str,
    /// The positions of the maps that the file lists, by their case-folded paths.
    listed: FxHashMap<String, WorldPoint>,
    patterns: Vec<(Regex, Pattern)>,
}

impl<'a> World<'a> {
    /// The error says why the file at `path` cannot be read.
    pub(super) fn parse(text: &str, path: &'a str) -> Result<Self, String> {
        let file: WorldFile = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let mut listed = FxHashMap::default();
        for map in file.maps {
            let position = WorldPoint {
                x: map.x.into(),
                y: map.y.into(),
            };
            listed.insert(fold(&beside(path, &map.file_name)).into_owned(), position);
        }
        let mut patterns = Vec::new();
        for pattern in file.patterns {
            let regexp = &pattern.regexp;
            let Ok(regex) = RegexBuilder::new(regexp).unicode(false).build() else {
                return Err(format!("`{regexp}` is no pattern that forge can read"));
            };
            patterns.push((regex, pattern));
        }
        Ok(Self {
            path,
            listed,
            patterns,
        })
    }

    /// Where the cell `[0, 0]` of a map's file lies. `None` if the map is not in this world.
    pub(super) fn position_of(&self, map_path: &str) -> Option<WorldPoint> {
        if let Some(position) = self.listed.get(&*fold(map_path)) {
            return Some(*position);
        }
        let name = file_name(map_path);
        let is_in_same_folder = beside(self.path, name) == map_path;
        if !is_in_same_folder {
            return None;
        }
        self.patterns
            .iter()
            .find_map(|(regex, pattern)| position_by_name(name, regex, pattern))
    }
}

fn position_by_name(name: &str, regex: &Regex, pattern: &Pattern) -> Option<WorldPoint> {
    let captures = regex.captures(name.as_bytes())?;
    Some(WorldPoint {
        x: coordinate(captures.get(1)?, pattern.multiplier_x, pattern.offset_x)?,
        y: coordinate(captures.get(2)?, pattern.multiplier_y, pattern.offset_y)?,
    })
}

fn coordinate(digits: Match, multiplier: Option<i32>, offset: Option<i32>) -> Option<i64> {
    let number: i32 = str::from_utf8(digits.as_bytes()).ok()?.parse().ok()?;
    Some(i64::from(number) * i64::from(multiplier.unwrap_or(1)) + i64::from(offset.unwrap_or(0)))
}
