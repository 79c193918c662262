//! `STEM.map.json`, which `forge atlas` writes: a picture as cells of an atlas.

use atlas::{PlacedTile, Slicer, Slices};
use runtime::{FORMAT_VERSION, Grid, Size};
use serde::{Deserialize, Serialize};

use crate::hash::sha256;
use crate::json_layout::{Layout, to_json};

/// One sliced picture.
#[derive(Debug, Deserialize, Serialize)]
pub struct SlicedMap {
    /// In cells.
    size: Size,
    pub tile: i32,
    pub atlas: SlicedAtlas,
    /// Rows of atlas indices.
    ground: Vec<Vec<i32>>,
    /// How the tile on each cell of `ground` is flipped, if tiles were matched in every orientation.
    #[serde(skip_serializing_if = "Option::is_none")]
    flips: Option<Vec<Vec<u8>>>,
    /// Every frame, if the picture has several. `ground` and `flips` then repeat the first frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tags: Option<Vec<Tag>>,
}

/// What a map says of its atlas.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SlicedAtlas {
    pub image: String,
    columns: usize,
    count: usize,
    margin: i32,
    spacing: i32,
    /// The hash of the PNG. If this is set, the map's JSON also ends with a hash of that JSON, which
    /// shows whether the file has been edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    sha256: Option<String>,
}

#[derive(Debug, Deserialize, Serialize)]
struct Frame {
    ms: u32,
    ground: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flips: Option<Vec<Vec<u8>>>,
}

/// A named animation: some frames, in the order of play.
#[derive(Debug, Deserialize, Serialize)]
struct Tag {
    name: String,
    frames: Vec<usize>,
}

/// A map with the version that its file starts with.
#[derive(Serialize)]
struct Versioned<'a> {
    version: u32,
    #[serde(flatten)]
    map: &'a SlicedMap,
}

impl SlicedAtlas {
    pub fn new(image: &str, tiles: &Slicer, png: &[u8]) -> Self {
        Self {
            image: image.to_owned(),
            columns: tiles.columns,
            count: tiles.count(),
            margin: 0,
            spacing: 0,
            sha256: Some(sha256(png)),
        }
    }

    /// Whether the recorded hash matches `png`. `None` if no hash is recorded.
    pub fn is_of(&self, png: &[u8]) -> Option<bool> {
        self.sha256.as_ref().map(|hash| *hash == sha256(png))
    }
}

fn index_rows(cells: &Grid<PlacedTile>) -> Vec<Vec<i32>> {
    cells
        .rows()
        .map(|row| row.iter().map(|placed| placed.index).collect())
        .collect()
}

fn flip_rows(cells: &Grid<PlacedTile>) -> Vec<Vec<u8>> {
    cells
        .rows()
        .map(|row| row.iter().map(|placed| placed.flips).collect())
        .collect()
}

impl SlicedMap {
    pub fn new(slices: &Slices, atlas: SlicedAtlas, tile: i32, has_flips: bool) -> Self {
        let flips_of = |cells: &Grid<PlacedTile>| {
            if has_flips {
                Some(flip_rows(cells))
            } else {
                None
            }
        };
        let first = &slices.frames[0];
        let mut map = Self {
            size: first.size(),
            tile,
            atlas,
            ground: index_rows(first),
            flips: flips_of(first),
            frames: None,
            tags: None,
        };
        if slices.frames.len() > 1 {
            let mut frames = Vec::new();
            for (cells, &ms) in slices.frames.iter().zip(&slices.durations) {
                frames.push(Frame {
                    ms,
                    ground: index_rows(cells),
                    flips: flips_of(cells),
                });
            }
            let mut tags = Vec::new();
            for (name, frames) in &slices.tags {
                tags.push(Tag {
                    name: name.clone(),
                    frames: frames.clone(),
                });
            }
            map.frames = Some(frames);
            map.tags = Some(tags);
        }
        map
    }

    /// `None` if `json` is not a sliced map.
    pub fn read(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok()
    }

    /// Whether `json` is this map just as forge writes it. git may have changed its line ends.
    pub fn is_written_as(&self, json: &[u8]) -> bool {
        let without_returns = json.iter().filter(|byte| **byte != b'\r');
        self.json().is_ok_and(|own| own.iter().eq(without_returns))
    }

    pub fn json(&self) -> serde_json::Result<Vec<u8>> {
        let file = Versioned {
            version: FORMAT_VERSION,
            map: self,
        };
        let mut json = to_json(&file, |field| match field {
            "size" | "atlas" => Layout::OneLine,
            _ => Layout::ItemPerLine,
        })?;
        // Append a last field, `sha256`, with the hash of the JSON as it was before that field was
        // added.
        if self.atlas.sha256.is_some() {
            let last_field = format!(",\n  \"sha256\": \"{}\"", sha256(&json));
            let end = json.len() - "\n}\n".len();
            json.splice(end..end, last_field.into_bytes());
        }
        Ok(json)
    }
}
