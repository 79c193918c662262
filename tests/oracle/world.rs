//! A small world twice over: as the files that forge reads, and as the JSON that the manual
//! describes.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::oracle::ground::SIDE;
use crate::oracle::shipped::{Shipped, is_imported};
use crate::support::json::{cell, letters, list, text};
use crate::support::sandbox::Sandbox;

pub(crate) struct World {
    /// What should ship, and what the imported maps would be if they shipped.
    pub model: Shipped,
    /// Whether its two towns share an edge.
    pub has_edge: bool,
    /// All of `forge.toml` but its lints.
    pub settings: String,
    /// The text of each of forge's own maps.
    pub specs: BTreeMap<&'static str, String>,
}

impl World {
    /// Each map's path and text.
    pub(crate) fn files(&self) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for (name, map) in &self.model.maps {
            if is_imported(map) {
                files.insert(format!("{name}.tmx"), tmx(map));
            } else {
                let folder = if map["kind"] == "town" {
                    "towns"
                } else {
                    "interiors"
                };
                files.insert(
                    format!("{folder}/{name}.toml"),
                    self.specs[name.as_str()].clone(),
                );
            }
        }
        files
    }

    pub(crate) fn project(&self) -> Sandbox {
        let project = Sandbox::new(&[("forge.toml", &self.settings)]);
        project.write_all(self.files());
        project
    }
}

/// A map as Tiled would save it, with cells of one pixel.
fn tmx(map: &Value) -> String {
    let tiles: Vec<&str> = letters(map)
        .concat()
        .chars()
        .map(|letter| if letter == '#' { "1" } else { "0" })
        .collect();
    let tiles = tiles.join(",");
    let mut objects = String::new();
    for (id, warp) in (1..).zip(list(&map["warps"])) {
        objects += &warp_object(id, warp);
    }
    let size = format!("width='{SIDE}' height='{SIDE}'");
    format!(
        "<map {size} tilewidth='1' tileheight='1'>\n\
         <layer name='collision' {size}><data encoding='csv'>{tiles}</data></layer>\n\
         <objectgroup>\n{objects}</objectgroup></map>"
    )
}

fn warp_object(id: u32, warp: &Value) -> String {
    let to = text(&warp["to"]).split('#').next().unwrap();
    let mut properties = format!("<property name='map' value='{to}'/>");
    if let Some(land) = warp.get("land") {
        let (x, y) = cell(land);
        properties +=
            &format!("<property name='land_x' value='{x}'/><property name='land_y' value='{y}'/>");
    }
    let (x, y) = cell(&warp["at"]);
    format!(
        "<object id='{id}' x='{x}' y='{y}' width='1' height='1'>\
         <properties>{properties}</properties></object>\n"
    )
}
