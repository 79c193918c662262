//! Writing the Godot scene of one map, which is a whole `.tscn` file.

use std::io::{self, Write};

use runtime::Point;
use serde_json::json;

use super::layers::{Layer, ObjectLayers, collision_layer, ground_layer, stacked_layers};
use super::nodes::{write_covers, write_markers, write_shapes, write_warps};
use super::people::{write_look_frames, write_look_textures};
use super::sort_order::SortOrder;
use super::story::StoryNodes;
use super::syntax::{HIDDEN, Y_SORTED, write_metadata, write_node};
use super::tileset::{Source, TileSet};
use crate::engine::{EngineCollision, EngineStory, ObjectTile, lit_tiles, markers, object_tiles};
use crate::path;
use crate::shipped::{ShippedAtlas, ShippedMap};

pub(super) fn write_scene(out: &mut Vec<u8>, map: &ShippedMap) -> io::Result<()> {
    let data = &map.data;
    let story = &EngineStory::new(map);
    let collision = &EngineCollision::new(map, story)?;
    let order = &SortOrder::new(data, story);
    // The layers are built before anything is written, since the tile set lists only the tiles that
    // they use.
    let mut tile_set = TileSet::new(map.atlas.packed);
    let ground = ground_layer(data, &mut tile_set);
    let is_cover = |index: usize| data.objects[index].is_cover();
    let has_no_node =
        |tile: &ObjectTile| story.owner_of_picture(tile.object).is_none() && !is_cover(tile.object);
    let objects = object_tiles(data).filter(has_no_node);
    let objects = stacked_layers(order, objects, Source::Atlas, &mut tile_set);
    let lights = lit_tiles(data).filter(has_no_node);
    let lights = stacked_layers(order, lights, Source::Lit, &mut tile_set);
    let story_nodes = StoryNodes::new(data, story, collision, order, &mut tile_set);
    let covers = ObjectLayers::of_each(order, is_cover, &mut tile_set);
    let covers: Vec<ObjectLayers> = covers.into_iter().map(|(_, layers)| layers).collect();
    let markers = markers(map, story);

    writeln!(out, "[gd_scene format=4]\n")?;
    write_textures(out, map)?;
    write_look_textures(out, data)?;
    tile_set.write(out)?;
    write_look_frames(out, data)?;
    write_shapes(out, &markers, data.tile)?;
    story_nodes.write_shapes(out)?;

    writeln!(out, "\n[node name={} type=\"Node2D\"]", json!(data.name))?;
    writeln!(out, "{Y_SORTED}")?;
    // The nearest pixel, with no smoothing.
    writeln!(out, "texture_filter = 1")?;
    writeln!(out, r#"metadata/night = ExtResource("night")"#)?;
    write_seasons(out, &map.atlas)?;
    let counters = if data.counters.is_empty() {
        None
    } else {
        Some(&data.counters)
    };
    let metadata = json!({
        "kind": data.kind,
        "size": data.size,
        "edges": data.edges,
        "counters": counters,
        "properties": data.properties,
    });
    write_metadata(out, &metadata)?;

    ground.write(out, "Ground", ".", story_nodes.ground_setting().as_deref())?;
    if story_nodes.has_parts(None) {
        write_node(out, "Story", "Node2D", ".")?;
        story_nodes.write_parts(out, None, "Story", Point::default())?;
    }
    // A cover is drawn before the other objects of its row, such as a gate in its doorway.
    write_covers(out, &markers, &covers, data.tile)?;
    write_stack(out, "Objects", &objects, None)?;
    write_stack(out, "Lights", &lights, Some(HIDDEN))?;
    collision_layer(data, collision).write(out, "Collision", ".", Some(HIDDEN))?;
    write_warps(out, map, story)?;
    write_markers(out, &markers, &story_nodes, data.tile)
}

fn write_textures(out: &mut Vec<u8>, map: &ShippedMap) -> io::Result<()> {
    let atlas = path::atlas(map.atlas.owner);
    let collision = path::collision_sheet(path::GODOT);
    let mut textures = vec![
        ("day".to_owned(), atlas.day),
        ("night".to_owned(), atlas.night),
        ("collision".to_owned(), collision),
    ];
    if map.atlas.changes_with_seasons {
        for (index, (_, paths)) in map.atlas.season_paths().enumerate() {
            let [day, night] = season_texture_ids(&map.atlas, index);
            textures.extend([(day, paths.day), (night, paths.night)]);
        }
    }
    for (id, picture) in textures {
        let path = json!(path::relative_to(path::GODOT, &picture));
        writeln!(
            out,
            r#"[ext_resource type="Texture2D" path={path} id="{id}"]"#
        )?;
    }
    Ok(())
}

/// The ids of a season's two textures. They go by its index, since an id can hold only ASCII.
fn season_texture_ids(atlas: &ShippedAtlas, season: usize) -> [String; 2] {
    ["day", "night"].map(|id| {
        if atlas.changes_with_seasons {
            format!("{id}_{season}")
        } else {
            id.to_owned()
        }
    })
}

/// Writes the root's metadata for the seasons, with the usual day texture to come back to.
fn write_seasons(out: &mut Vec<u8>, atlas: &ShippedAtlas) -> io::Result<()> {
    if atlas.seasons.is_empty() {
        return Ok(());
    }
    let mut entries = Vec::new();
    for (index, season) in atlas.seasons.iter().enumerate() {
        let [day, night] = season_texture_ids(atlas, index);
        let textures =
            format!(r#"{{"day": ExtResource("{day}"), "night": ExtResource("{night}")}}"#);
        entries.push(format!("{}: {textures}", json!(season)));
    }
    writeln!(out, r#"metadata/day = ExtResource("day")"#)?;
    writeln!(out, "metadata/seasons = {{{}}}", entries.join(", "))
}

/// Writes layers under one node, all sorted together with the walkers.
fn write_stack(
    out: &mut Vec<u8>,
    name: &str,
    layers: &[Layer],
    setting: Option<&str>,
) -> io::Result<()> {
    write_node(out, name, "Node2D", ".")?;
    if let Some(setting) = setting {
        writeln!(out, "{setting}")?;
    }
    writeln!(out, "{Y_SORTED}")?;
    for (index, layer) in layers.iter().enumerate() {
        layer.write(out, &format!("Layer{}", index + 1), name, Some(Y_SORTED))?;
    }
    Ok(())
}
