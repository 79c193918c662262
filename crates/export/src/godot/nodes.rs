//! The Godot nodes for a map's warps and *markers*. Markers are the spots, entities, zones and objects
//! that a game can look up.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use runtime::{Rect, Size};
use serde_json::{Value, json};

use super::layers::ObjectLayers;
use super::people::write_sprite;
use super::story::StoryNodes;
use super::syntax::{
    Y_SORTED, doubled_middle, write_metadata, write_node, write_position, write_presence,
    write_rectangle,
};
use crate::engine::{EngineStory, Marker, MarkerType, engine_warps, in_pixels};
use crate::shipped::ShippedMap;

const COVERS: &str = "Covers";
const WARP_SHAPE: &str = "warp";

/// The id of the shape for a rectangle of a zone.
fn zone_shape(columns: i32, rows: i32) -> String {
    format!("cells_{columns}_{rows}")
}

/// Writes the shapes that the areas of zones, covers and warps share. `tile` is a tile's side in pixels.
pub(super) fn write_shapes(out: &mut Vec<u8>, markers: &[Marker], tile: i32) -> io::Result<()> {
    let mut sizes = BTreeSet::new();
    for marker in markers {
        if matches!(marker.marker_type, MarkerType::Zone | MarkerType::Cover) {
            sizes.extend(marker.rects.iter().map(|rect| (rect.w, rect.h)));
        }
    }
    for (columns, rows) in sizes {
        write_rectangle(
            out,
            &zone_shape(columns, rows),
            Size::new(columns, rows) * tile,
        )?;
    }
    // The shape is half a tile wide, so that a body which only brushes past a warp does not trigger it.
    write_rectangle(out, WARP_SHAPE, Size::new(tile / 2, tile / 2))
}

pub(super) fn write_warps(
    out: &mut Vec<u8>,
    map: &ShippedMap,
    story: &EngineStory,
) -> io::Result<()> {
    write_node(out, "Warps", "Node2D", ".")?;
    let mut name_counts = BTreeMap::new();
    for warp in engine_warps(map) {
        let name = format!("{}_{}", warp.at.x, warp.at.y);
        let name = numbered(name, false, &mut name_counts);
        write_node(out, &name, "Area2D", "Warps")?;
        write_position(
            out,
            doubled_middle(in_pixels(Rect::of(warp.at), map.data.tile)),
        )?;
        write_presence(out, story.holds_in_new_game(&warp.when))?;
        write_metadata(out, &serde_json::to_value(warp)?)?;
        write_node(out, "Shape", "CollisionShape2D", &format!("Warps/{name}"))?;
        writeln!(out, r#"shape = SubResource("{WARP_SHAPE}")"#)?;
    }
    Ok(())
}

pub(super) fn write_markers(
    out: &mut Vec<u8>,
    markers: &[Marker],
    story_nodes: &StoryNodes,
    tile: i32,
) -> io::Result<()> {
    let groups = [
        (MarkerType::Spot, "Spots"),
        (MarkerType::Entity, "Entities"),
        (MarkerType::Zone, "Zones"),
        (MarkerType::Object, "Things"),
    ];
    for (marker_type, parent) in groups {
        write_node(out, parent, "Node2D", ".")?;
        let in_group: Vec<&Marker> = markers
            .iter()
            .filter(|marker| marker.marker_type == marker_type)
            .collect();
        if in_group.iter().any(|marker| marker.owner.is_some()) {
            writeln!(out, "{Y_SORTED}")?;
        }
        let mut name_counts = BTreeMap::new();
        for marker in in_group {
            let name = node_name(marker, &mut name_counts);
            match marker_type {
                MarkerType::Zone => write_area(out, marker, &name, parent, None, tile)?,
                _ => write_point(out, marker, &name, parent, tile)?,
            }
            if marker.owner.is_some() {
                writeln!(out, "{Y_SORTED}")?;
                let origin = doubled_middle(in_pixels(marker.rects[0], tile));
                story_nodes.write_parts(out, marker.owner, &format!("{parent}/{name}"), origin)?;
            }
            if let Some(person) = marker.person {
                write_sprite(out, person, &format!("{parent}/{name}"), tile)?;
            }
        }
    }
    Ok(())
}

/// Writes each cover as an area over the cells of its room, with its picture as a child. `pictures` are in
/// the order of the covers' markers.
pub(super) fn write_covers(
    out: &mut Vec<u8>,
    markers: &[Marker],
    pictures: &[ObjectLayers],
    tile: i32,
) -> io::Result<()> {
    if pictures.is_empty() {
        return Ok(());
    }
    write_node(out, COVERS, "Node2D", ".")?;
    writeln!(out, "{Y_SORTED}")?;
    let covers = markers
        .iter()
        .filter(|marker| marker.marker_type == MarkerType::Cover);
    let mut name_counts = BTreeMap::new();
    for (cover, picture) in covers.zip(pictures) {
        let name = node_name(cover, &mut name_counts);
        write_area(out, cover, &name, COVERS, Some(Y_SORTED), tile)?;
        let area = format!("{COVERS}/{name}");
        picture.tiles.write(out, "Picture", &area, Some(Y_SORTED))?;
        picture.write_lights(out, &format!("{area}/Picture"))?;
    }
    Ok(())
}

/// The name of a marker's node. Godot forbids some characters in a name, and siblings must have
/// different names, so the marker's exact id is in the metadata.
fn node_name(marker: &Marker, name_counts: &mut BTreeMap<String, usize>) -> String {
    let name = marker
        .id
        .unwrap_or(marker.kind)
        .replace(['.', ':', '@', '/', '"', '%', '#'], "_");
    numbered(name, marker.id.is_none(), name_counts)
}

/// `name`, with a number appended if the name is already taken or if `needs_number` is set.
fn numbered(name: String, needs_number: bool, name_counts: &mut BTreeMap<String, usize>) -> String {
    let count = name_counts.entry(name.clone()).or_default();
    *count += 1;
    if *count > 1 || needs_number {
        format!("{name}#{count}")
    } else {
        name
    }
}

fn marker_metadata(marker: &Marker) -> Value {
    let mut values = Value::Object(marker.values.clone());
    values["id"] = json!(marker.id);
    values["kind"] = json!(marker.kind);
    values["properties"] = json!(marker.properties);
    values
}

fn write_point(
    out: &mut Vec<u8>,
    marker: &Marker,
    name: &str,
    parent: &str,
    tile: i32,
) -> io::Result<()> {
    let cells = marker.rects[0];
    write_node(out, name, "Marker2D", parent)?;
    write_position(out, doubled_middle(in_pixels(cells, tile)))?;
    write_presence(out, marker.is_in_new_game)?;
    let mut values = marker_metadata(marker);
    values["at"] = json!(cells.corner());
    values["size"] = json!(cells.size());
    write_metadata(out, &values)
}

/// `setting` is an optional further line.
fn write_area(
    out: &mut Vec<u8>,
    zone: &Marker,
    name: &str,
    parent: &str,
    setting: Option<&str>,
    tile: i32,
) -> io::Result<()> {
    write_node(out, name, "Area2D", parent)?;
    if let Some(setting) = setting {
        writeln!(out, "{setting}")?;
    }
    write_presence(out, zone.is_in_new_game)?;
    write_metadata(out, &marker_metadata(zone))?;
    let area = format!("{parent}/{name}");
    for (number, &cells) in (1..).zip(&zone.rects) {
        write_node(out, &format!("Shape{number}"), "CollisionShape2D", &area)?;
        write_position(out, doubled_middle(in_pixels(cells, tile)))?;
        writeln!(
            out,
            r#"shape = SubResource("{}")"#,
            zone_shape(cells.w, cells.h)
        )?;
    }
    Ok(())
}
