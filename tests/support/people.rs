//! People as a game would cut them from the shipped sheets.

use serde_json::Value;

use crate::support::json::{cell, list, number, text};
use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;

/// The rows of every sheet.
pub(crate) const SIDES: [&str; 4] = ["north", "east", "south", "west"];

/// A person's frame, placed on a map.
pub(crate) struct Standing {
    pub row: i32,
    /// In pixels from the top left of the map.
    pub corner: (i32, i32),
    pub frame: Picture,
}

/// One frame of a look. `field` is `image` or `night`.
pub(crate) fn frame_of(
    project: &Sandbox,
    look: &Value,
    field: &str,
    side: &str,
    column: i32,
) -> Picture {
    let sheet = project.picture(&format!("out/maps/{}", text(&look[field])));
    let (width, height) = cell(&look["frame"]);
    let row = SIDES.iter().position(|known| *known == side).unwrap() as i32;
    let [left, top, width, height] =
        [column * width, row * height, width, height].map(|n| n as u32);
    sheet.crop(left, top, width, height)
}

/// Each entity of a map that has a look, in list order. `field` is `image` or `night`.
pub(crate) fn people_of(project: &Sandbox, map: &Value, field: &str) -> Vec<Standing> {
    let tile = number(&map["tile"]);
    let mut people = Vec::new();
    for entity in list(&map["entities"]) {
        let Some(name) = entity["look"].as_str() else {
            continue;
        };
        let look = &map["looks"][name];
        let facing = entity["facing"].as_str().unwrap_or("south");
        let ((x, y), (dx, dy)) = (cell(&entity["at"]), cell(&look["offset"]));
        people.push(Standing {
            row: y,
            corner: (x * tile + dx, y * tile + dy),
            frame: frame_of(project, look, field, facing, number(&look["stand"])),
        });
    }
    people
}

impl Standing {
    /// Draws the part of the frame that is inside the map.
    pub(crate) fn draw(&self, map: &mut Picture) {
        let (x, y) = self.corner;
        let (left, top) = (x.max(0), y.max(0));
        let right = (x + self.frame.width as i32).min(map.width as i32);
        let bottom = (y + self.frame.height as i32).min(map.height as i32);
        if left < right && top < bottom {
            let [x, y, width, height] =
                [left - x, top - y, right - left, bottom - top].map(|n| n as u32);
            map.overlay(
                &self.frame.crop(x, y, width, height),
                left as u32,
                top as u32,
            );
        }
    }
}
