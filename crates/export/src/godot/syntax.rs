//! Writing the nodes, resources and settings of a `.tscn` file. Strings are quoted as JSON, which Godot
//! reads correctly.

use std::io::{self, Write};

use runtime::{Point, Rect, Size};
use serde_json::{Value, json};

pub(super) const Y_SORTED: &str = "y_sort_enabled = true";
pub(super) const HIDDEN: &str = "visible = false";
/// Godot's `PROCESS_MODE_DISABLED`. It stops a node's processing, and removes a body or an area from
/// the physics.
const DISABLED: &str = "process_mode = 4";

/// Starts a node. Its settings follow, a line each.
pub(super) fn write_node(
    out: &mut Vec<u8>,
    name: &str,
    node_type: &str,
    parent: &str,
) -> io::Result<()> {
    writeln!(
        out,
        "\n[node name={} type=\"{node_type}\" parent={}]",
        json!(name),
        json!(parent)
    )
}

/// Starts a resource that lies within the scene.
pub(super) fn write_resource(out: &mut Vec<u8>, resource_type: &str, id: &str) -> io::Result<()> {
    writeln!(out, "\n[sub_resource type=\"{resource_type}\" id=\"{id}\"]")
}

pub(super) fn write_rectangle(out: &mut Vec<u8>, id: &str, pixels: Size) -> io::Result<()> {
    write_resource(out, "RectangleShape2D", id)?;
    writeln!(out, "size = Vector2({}, {})", pixels.x, pixels.y)
}

/// The middle of a rectangle of pixels, in half pixels.
pub(super) fn doubled_middle(pixels: Rect) -> Point {
    pixels.corner() * 2 + pixels.size()
}

/// `doubled` is in half pixels.
pub(super) fn write_position(out: &mut Vec<u8>, doubled: Point) -> io::Result<()> {
    let x = f64::from(doubled.x) / 2.0;
    let y = f64::from(doubled.y) / 2.0;
    writeln!(out, "position = Vector2({x}, {y})")
}

/// Switches a node off if it is not there in a new game.
pub(super) fn write_presence(out: &mut Vec<u8>, is_in_new_game: bool) -> io::Result<()> {
    if !is_in_new_game {
        writeln!(out, "{HIDDEN}\n{DISABLED}")?;
    }
    Ok(())
}

/// Writes each field of a JSON object as the node's metadata, but for those that are null.
pub(super) fn write_metadata(out: &mut Vec<u8>, values: &Value) -> io::Result<()> {
    let Value::Object(values) = values else {
        return Ok(());
    };
    for (name, value) in values {
        if !value.is_null() {
            writeln!(out, "metadata/{name} = {}", literal(name, value))?;
        }
    }
    Ok(())
}

/// The value of the field `name` in Godot's syntax. Cells and sizes in forge's own fields become
/// `Vector2i`s. Everything else is written as JSON, so the user's `properties` are never converted.
fn literal(name: &str, value: &Value) -> String {
    match (name, value) {
        ("at" | "land" | "size", _) => format!("Vector2i({}, {})", value[0], value[1]),
        ("cells", Value::Array(cells)) => {
            let cells: Vec<String> = cells.iter().map(|cell| literal("at", cell)).collect();
            format!("[{}]", cells.join(", "))
        }
        ("choices" | "counters", Value::Array(places)) => {
            let places: Vec<String> = places.iter().map(|place| literal(name, place)).collect();
            format!("[{}]", places.join(", "))
        }
        ("choices" | "counters" | "warp", Value::Object(place)) => {
            let mut fields = Vec::new();
            for (name, value) in place {
                fields.push(format!("\"{name}\": {}", literal(name, value)));
            }
            format!("{{{}}}", fields.join(", "))
        }
        _ => value.to_string(),
    }
}
