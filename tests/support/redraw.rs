//! Drawing a map as a game would: from the shipped JSON, atlas and walking sheets alone.

use serde_json::Value;

use crate::support::json::{cell, list, number};
use crate::support::people::{Standing, people_of};
use crate::support::picture::Picture;
use crate::support::sandbox::Sandbox;
use crate::support::stage::Stage;

/// One tile on one cell.
pub(crate) struct Placement {
    pub x: i32,
    pub y: i32,
    /// Its index in the atlas.
    pub tile: i32,
}

impl Placement {
    /// Reads an item of an object's `cells` or of a map's `windows`.
    pub(crate) fn read(item: &Value) -> Self {
        Self {
            x: number(&item[0]),
            y: number(&item[1]),
            tile: number(&item[2]),
        }
    }
}

/// Cuts one tile from the atlas that a map describes.
pub(crate) fn atlas_tile(map: &Value, atlas: &Picture, index: i32) -> Picture {
    let size = number(&map["tile"]);
    let columns = number(&map["atlas"]["columns"]);
    let margin = number(&map["atlas"]["margin"]);
    let pitch = size + number(&map["atlas"]["spacing"]);
    let left = margin + index % columns * pitch;
    let top = margin + index / columns * pitch;
    atlas.crop(left as u32, top as u32, size as u32, size as u32)
}

/// The tiles of a map's `ground`, without its empty cells.
pub(crate) fn ground_placements(map: &Value) -> Vec<Placement> {
    let mut placed = Vec::new();
    for (y, row) in (0..).zip(list(&map["ground"])) {
        for (x, tile) in (0..).zip(list(row).iter().map(number)) {
            if tile >= 0 {
                placed.push(Placement { x, y, tile });
            }
        }
    }
    placed
}

/// What stands on a map.
pub(crate) enum Upright<'a> {
    /// With its position in `objects`.
    Object(usize, &'a Value),
    Person(&'a Standing),
}

/// The objects and the people from north to south, with people after the objects of their row.
pub(crate) fn by_depth<'a>(map: &'a Value, people: &'a [Standing]) -> Vec<Upright<'a>> {
    let objects = list(&map["objects"]).iter().enumerate();
    let mut all: Vec<Upright> = objects
        .map(|(index, object)| Upright::Object(index, object))
        .collect();
    all.extend(people.iter().map(Upright::Person));
    all.sort_by_key(|upright| match upright {
        Upright::Object(_, object) => number(&object["base"]),
        Upright::Person(person) => person.row,
    });
    all
}

/// The tiles of the ground, and then of its patches.
fn flat_placements(map: &Value) -> Vec<Placement> {
    let mut placed = ground_placements(map);
    for patch in map["patches"].as_array().into_iter().flatten() {
        placed.extend(list(&patch["cells"]).iter().map(Placement::read));
    }
    placed
}

/// Each tile to draw, in order: the ground, its patches, and then the objects from north to south.
/// No `when` is read, so a map with a story first goes through [`Stage::of`].
pub(crate) fn placements(map: &Value) -> Vec<Placement> {
    let mut placed = flat_placements(map);
    for upright in by_depth(map, &[]) {
        if let Upright::Object(_, object) = upright {
            placed.extend(list(&object["cells"]).iter().map(Placement::read));
        }
    }
    placed
}

/// A map without its people.
pub(crate) fn redraw(map: &Value, atlas: &Picture) -> Picture {
    redraw_with(map, atlas, &[])
}

/// `people` are those that [`people_of`] gives.
pub(crate) fn redraw_with(map: &Value, atlas: &Picture, people: &[Standing]) -> Picture {
    let size = number(&map["tile"]);
    let (columns, rows) = cell(&map["size"]);
    let mut picture = Picture::clear((columns * size) as u32, (rows * size) as u32);
    let draw = |picture: &mut Picture, Placement { x, y, tile }| {
        // A tall object may reach past the edge of the map.
        if (0..columns).contains(&x) && (0..rows).contains(&y) {
            let tile = atlas_tile(map, atlas, tile);
            picture.overlay(&tile, (x * size) as u32, (y * size) as u32);
        }
    };
    for placement in flat_placements(map) {
        draw(&mut picture, placement);
    }
    for upright in by_depth(map, people) {
        match upright {
            Upright::Person(person) => person.draw(&mut picture),
            Upright::Object(_, object) => {
                for item in list(&object["cells"]) {
                    draw(&mut picture, Placement::read(item));
                }
            }
        }
    }
    picture
}

/// A map of a shipped project by day, with its people.
pub(crate) fn redraw_whole(project: &Sandbox, map: &Value, atlas: &Picture) -> Picture {
    redraw_with(map, atlas, &people_of(project, map, "image"))
}

/// A map whose tiles are those that its animations show after so many milliseconds.
pub(crate) fn at_time(map: &Value, ms: i32) -> Value {
    let advance = |tile: &mut Value| {
        let mut animations = list(&map["animations"]).iter();
        if let Some(animation) = animations.find(|animation| animation["tile"] == *tile) {
            let frames = list(&animation["frames"]);
            *tile = frames[(ms / number(&animation["ms"])) as usize % frames.len()].clone();
        }
    };
    let mut later = map.clone();
    for row in later["ground"].as_array_mut().unwrap() {
        row.as_array_mut().unwrap().iter_mut().for_each(advance);
    }
    for field in ["patches", "objects"] {
        for item in later[field].as_array_mut().into_iter().flatten() {
            for cell in item["cells"].as_array_mut().unwrap() {
                advance(&mut cell[2]);
            }
        }
    }
    later
}

/// Ships a project, and draws one of its maps by day, in a new game.
#[track_caller]
pub(crate) fn ship_and_redraw(project: &Sandbox, name: &str) -> Picture {
    let map = project.shipped(name);
    let map = Stage::new_game(&project.json("out/manifest.json")).of(&map);
    redraw_whole(
        project,
        &map,
        &project.picture(&format!("out/maps/{name}.png")),
    )
}
