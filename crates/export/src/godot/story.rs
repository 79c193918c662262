//! The Godot nodes that the story shows and hides: pictures, patches and collision bodies.
//!
//! These nodes are called *parts*. A part's [`Owner`] is the thing, building or prop that it belongs
//! to, and the part is a child of that owner's marker node. A part with no owner is a child of the node
//! `Story`.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use runtime::{Cell, MapData, Point, Size, When};
use serde_json::json;

use super::layers::{Layer, ObjectLayers};
use super::sort_order::SortOrder;
use super::syntax::{
    Y_SORTED, doubled_middle, write_metadata, write_node, write_position, write_presence,
    write_rectangle,
};
use super::tileset::TileSet;
use crate::engine::{ChangingBarrier, EngineCollision, EngineStory, Owner};

/// The lowest `z_index` that Godot allows.
const LOWEST_Z: i32 = -4096;

struct Picture<'a> {
    when: &'a When,
    layers: ObjectLayers,
}

struct PatchLayer<'a> {
    when: &'a When,
    /// The patch's level in the stack of overlapping patches: 0 if no patch lies under it.
    level: i32,
    layer: Layer,
}

#[derive(Default)]
struct Parts<'a> {
    pictures: Vec<Picture<'a>>,
    patches: Vec<PatchLayer<'a>>,
    barriers: Vec<&'a ChangingBarrier>,
}

/// The parts of one map, by owner. Those with the key `None` belong to the ground.
pub(super) struct StoryNodes<'a> {
    story: &'a EngineStory<'a>,
    parts: BTreeMap<Option<Owner>, Parts<'a>>,
    /// How many levels the tallest stack of overlapping patches has.
    patch_levels: i32,
}

impl<'a> StoryNodes<'a> {
    pub(super) fn new(
        map: &'a MapData,
        story: &'a EngineStory<'a>,
        collision: &'a EngineCollision,
        order: &SortOrder,
        tile_set: &mut TileSet,
    ) -> Self {
        let mut nodes = Self {
            story,
            parts: BTreeMap::new(),
            patch_levels: 0,
        };
        nodes.add_pictures(map, order, tile_set);
        nodes.add_patches(map, tile_set);
        for barrier in &collision.changing {
            nodes.parts_of(barrier.owner).barriers.push(barrier);
        }
        nodes
    }

    fn parts_of(&mut self, owner: Option<Owner>) -> &mut Parts<'a> {
        self.parts.entry(owner).or_default()
    }

    fn add_pictures(&mut self, map: &'a MapData, order: &SortOrder, tile_set: &mut TileSet) {
        let story = self.story;
        let is_part = |index: usize| {
            let object = &map.objects[index];
            story.owner_of_picture(index).is_some()
                && !object.is_cover()
                && !object.cells.is_empty()
        };
        for (index, layers) in ObjectLayers::of_each(order, is_part, tile_set) {
            let when = &map.objects[index].when;
            let parts = self.parts_of(story.owner_of_picture(index));
            parts.pictures.push(Picture { when, layers });
        }
    }

    fn add_patches(&mut self, map: &'a MapData, tile_set: &mut TileSet) {
        let mut levels_taken: HashMap<Cell, i32> = HashMap::new();
        for patch in &map.patches {
            let mut level = 0;
            for cell in &patch.cells {
                if let Some(&taken) = levels_taken.get(&cell.at) {
                    level = level.max(taken);
                }
            }
            let mut layer = Layer::default();
            for cell in &patch.cells {
                levels_taken.insert(cell.at, level + 1);
                layer.add(cell.at, tile_set.flat_tile(cell.tile));
            }
            self.patch_levels = self.patch_levels.max(level + 1);
            let when = &patch.when;
            let parts = self.parts_of(self.story.owner_of_patch(patch));
            parts.patches.push(PatchLayer { when, level, layer });
        }
    }

    /// The `z_index` line that puts the ground's layer under all patches. Patches are ordered by
    /// `z_index` and not by the order of their nodes, since the patches of different owners may be
    /// interleaved.
    pub(super) fn ground_setting(&self) -> Option<String> {
        if self.patch_levels == 0 {
            return None;
        }
        Some(self.z_setting(-1))
    }

    fn z_setting(&self, level: i32) -> String {
        format!("z_index = {}", (level - self.patch_levels).max(LOWEST_Z))
    }

    pub(super) fn has_parts(&self, owner: Option<Owner>) -> bool {
        self.parts.contains_key(&owner)
    }

    /// Writes the shapes that the bodies share.
    pub(super) fn write_shapes(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let mut by_id = BTreeMap::new();
        for parts in self.parts.values() {
            for barrier in &parts.barriers {
                for shape in &barrier.shapes {
                    by_id.insert(shape_id(shape.size()), shape.size());
                }
            }
        }
        for (id, size) in by_id {
            write_rectangle(out, &id, size)?;
        }
        Ok(())
    }

    /// Writes an owner's parts under the node `parent`, whose position in half pixels is
    /// `doubled_origin`.
    pub(super) fn write_parts(
        &self,
        out: &mut Vec<u8>,
        owner: Option<Owner>,
        parent: &str,
        doubled_origin: Point,
    ) -> io::Result<()> {
        let Some(parts) = self.parts.get(&owner) else {
            return Ok(());
        };
        // Each part is moved back to the corner of the map, since its cells count from there.
        let write_settings = |out: &mut Vec<u8>, when: &When| {
            write_position(out, Point::default() - doubled_origin)?;
            write_metadata(out, &json!({ "when": when }))?;
            write_presence(out, self.story.holds_in_new_game(when))
        };
        for (number, patch) in (1..).zip(&parts.patches) {
            let z = self.z_setting(patch.level);
            patch
                .layer
                .write(out, &format!("Patch{number}"), parent, Some(&z))?;
            write_settings(out, patch.when)?;
        }
        for (number, picture) in (1..).zip(&parts.pictures) {
            let name = format!("Picture{number}");
            picture
                .layers
                .tiles
                .write(out, &name, parent, Some(Y_SORTED))?;
            write_settings(out, picture.when)?;
            picture
                .layers
                .write_lights(out, &format!("{parent}/{name}"))?;
        }
        for (number, barrier) in (1..).zip(&parts.barriers) {
            let name = format!("Body{number}");
            write_node(out, &name, "StaticBody2D", parent)?;
            write_settings(out, &barrier.when)?;
            write_metadata(out, &json!({ "jump": barrier.barrier.jump() }))?;
            for (number, shape) in (1..).zip(&barrier.shapes) {
                let body = format!("{parent}/{name}");
                write_node(out, &format!("Shape{number}"), "CollisionShape2D", &body)?;
                write_position(out, doubled_middle(*shape))?;
                writeln!(out, r#"shape = SubResource("{}")"#, shape_id(shape.size()))?;
            }
        }
        Ok(())
    }
}

fn shape_id(pixels: Size) -> String {
    format!("pixels_{}_{}", pixels.x, pixels.y)
}
