//! People as animated sprites. Their resources go by the index of a look, since an id can hold only ASCII.

use std::io::{self, Write};

use runtime::{LookSheet, MapData, Side};
use serde_json::json;

use super::syntax::{write_node, write_resource};
use crate::engine::Person;

/// Writes each look's two pictures.
pub(super) fn write_look_textures(out: &mut Vec<u8>, map: &MapData) -> io::Result<()> {
    for (index, sheet) in map.looks.values().enumerate() {
        for (id, path) in [("look", &sheet.image), ("look_night", &sheet.night)] {
            let path = json!(path);
            writeln!(
                out,
                r#"[ext_resource type="Texture2D" path={path} id="{id}_{index}"]"#
            )?;
        }
    }
    Ok(())
}

/// Writes each look's frames, and its animations for standing and walking to each side.
pub(super) fn write_look_frames(out: &mut Vec<u8>, map: &MapData) -> io::Result<()> {
    for (index, sheet) in map.looks.values().enumerate() {
        let mut animations = Vec::new();
        for side in Side::ALL {
            write_frames(out, index, sheet, side)?;
            for (action, columns) in [("stand", &[sheet.stand][..]), ("walk", &sheet.walk)] {
                let frame = |column: &usize| {
                    let id = frame_id(index, side, *column);
                    format!(r#"{{"duration": 1.0, "texture": SubResource("{id}")}}"#)
                };
                let frames: Vec<String> = columns.iter().map(frame).collect();
                let frames = frames.join(", ");
                let speed = 1000.0 / f64::from(sheet.ms);
                animations.push(format!(
                    r#"{{"frames": [{frames}], "loop": true, "name": &"{action}_{side}", "speed": {speed:?}}}"#
                ));
            }
        }
        write_resource(out, "SpriteFrames", &format!("frames_{index}"))?;
        writeln!(out, "animations = [{}]", animations.join(", "))?;
    }
    Ok(())
}

fn write_frames(out: &mut Vec<u8>, look: usize, sheet: &LookSheet, side: Side) -> io::Result<()> {
    for column in 0..sheet.columns {
        let rect = sheet.frame_rect(side, column);
        write_resource(out, "AtlasTexture", &frame_id(look, side, column))?;
        writeln!(out, r#"atlas = ExtResource("look_{look}")"#)?;
        writeln!(
            out,
            "region = Rect2({}, {}, {}, {})",
            rect.x, rect.y, rect.w, rect.h
        )?;
    }
    Ok(())
}

fn frame_id(look: usize, side: Side, column: usize) -> String {
    format!("frame_{look}_{side}_{column}")
}

/// Writes a person's sprite under their marker, `parent`, which is in the middle of their cell.
pub(super) fn write_sprite(
    out: &mut Vec<u8>,
    person: Person,
    parent: &str,
    tile: i32,
) -> io::Result<()> {
    let index = person.look_index;
    let offset = person.sheet.offset;
    let [x, y] = [offset.x, offset.y].map(|pixels| f64::from(2 * pixels - tile) / 2.0);
    write_node(out, "Sprite", "AnimatedSprite2D", parent)?;
    writeln!(out, r#"sprite_frames = SubResource("frames_{index}")"#)?;
    writeln!(out, r#"animation = &"stand_{}""#, person.facing())?;
    writeln!(out, "centered = false")?;
    writeln!(out, "offset = Vector2({x}, {y})")?;
    writeln!(out, r#"metadata/day = ExtResource("look_{index}")"#)?;
    writeln!(out, r#"metadata/night = ExtResource("look_night_{index}")"#)
}
