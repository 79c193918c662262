//! `STEM.map.json`: a picture as cells of an atlas.

use atlas::{Placed, Slicer};
use serde_json::json;
use world::Grid;

use crate::VERSION;
use crate::document::{Document, Each};

pub fn sliced_json(
    cells: &Grid<Placed>,
    atlas: &Slicer,
    image: &str,
    tile: i32,
    flips: bool,
) -> serde_json::Result<Vec<u8>> {
    let mut json = Document::new();
    json.field("version", VERSION)?;
    json.field("size", cells.size())?;
    json.field("tile", tile)?;
    json.field(
        "atlas",
        json!({ "image": image, "columns": atlas.columns, "count": atlas.count(), "margin": 0, "spacing": 0 }),
    )?;
    json.list("ground", cells.rows().map(|row| Each(row.iter().map(|(index, _)| index))))?;
    if flips {
        json.list("flips", cells.rows().map(|row| Each(row.iter().map(|(_, flips)| flips))))?;
    }
    Ok(json.finish())
}
