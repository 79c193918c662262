//! Holding a project's shipped maps and atlases to what the manual promises of them.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use crate::support::json::{list, number, text};
use crate::support::picture::{CLEAR, Picture};
use crate::support::redraw::{Placement, atlas_tile, placements, redraw_whole};
use crate::support::sandbox::Sandbox;
use crate::support::seasons::all_atlas_pictures;
use crate::support::stage::Stage;

/// Ships and previews a project, and checks the files of every map.
pub(crate) fn assert_output_is_sound(project: &Sandbox) {
    for command in ["ship", "town --scale 1", "interiors --scale 1"] {
        project.ok(command);
    }
    let manifest = project.json("out/manifest.json");
    assert!(!list(&manifest["maps"]).is_empty());
    for name in list(&manifest["maps"]).iter().map(text) {
        let map = project.json(&format!("out/maps/{name}.json"));
        let pictures = all_atlas_pictures(project, &map);
        let preview = project.picture(&format!("preview/{name}.png"));
        let new_game = Stage::new_game(&manifest).of(&map);
        assert!(
            redraw_whole(project, &new_game, &pictures[0]) == preview,
            "{name} redraws differently"
        );
        for day_and_night in pictures.chunks(2) {
            assert!(
                alphas(&day_and_night[0]) == alphas(&day_and_night[1]),
                "{name} has other tiles by night"
            );
        }
        assert_atlas_is_tight(&map, &pictures);
    }
}

fn alphas(picture: &Picture) -> Vec<u8> {
    picture.pixels.iter().map(|pixel| pixel[3]).collect()
}

/// Asserts that every still tile is used and stands once, but for clear ones that pad a row before
/// an animation. Tiles differ if they do in any of the atlas's `pictures`.
pub(crate) fn assert_atlas_is_tight(map: &Value, pictures: &[Picture]) {
    let name = text(&map["name"]);
    let used = used_tiles(map);
    let animated = checked_animation_frames(map, &used);
    let mut seen = HashSet::new();
    for index in 0..number(&map["atlas"]["count"]) {
        if animated.contains(&index) {
            continue;
        }
        let in_picture = |picture| atlas_tile(map, picture, index);
        let looks: Vec<Picture> = pictures.iter().map(in_picture).collect();
        let is_clear = looks
            .iter()
            .all(|look| look.count(CLEAR) == look.pixels.len());
        if is_clear && animated.last().is_some_and(|last| index < *last) {
            continue;
        }
        assert!(used.contains(&index), "tile {index} of {name} is unused");
        assert!(seen.insert(looks), "tile {index} of {name} stands twice");
    }
}

fn used_tiles(map: &Value) -> BTreeSet<i32> {
    let mut placed = placements(map);
    placed.extend(list(&map["windows"]).iter().map(Placement::read));
    placed.iter().map(|placement| placement.tile).collect()
}

/// The tiles that animations play. Asserts that each animation is used, and has its frames side by
/// side in one row.
fn checked_animation_frames(map: &Value, used: &BTreeSet<i32>) -> BTreeSet<i32> {
    let columns = number(&map["atlas"]["columns"]);
    let mut animated = BTreeSet::new();
    for animation in list(&map["animations"]) {
        let first = number(&animation["tile"]);
        let mut frames: Vec<i32> = list(&animation["frames"]).iter().map(number).collect();
        frames.dedup();
        let last = *frames.last().unwrap();
        assert!(used.contains(&first));
        assert_eq!(frames, (first..=last).collect::<Vec<_>>());
        assert_eq!(first / columns, last / columns, "frames leave their row");
        animated.extend(frames);
    }
    animated
}
