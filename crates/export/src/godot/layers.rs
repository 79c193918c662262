//! A scene's `TileMapLayer`s.

use std::collections::HashMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use runtime::{Cell, Grid, MapData, Rect};
use world::can_both_hold;

use super::syntax::write_node;
use super::tileset::{Source, TileRef, TileSet};
use crate::engine::{EngineCollision, EngineStory, ObjectTile};

const DATA_FORMAT: u16 = 0;

/// A layer's `tile_map_data`: the number of its format, and then six 16-bit numbers for each cell.
pub(super) struct Layer(Vec<u8>);

impl Default for Layer {
    fn default() -> Self {
        Self(DATA_FORMAT.to_le_bytes().to_vec())
    }
}

impl Layer {
    pub(super) fn add(&mut self, cell: Cell, tile: TileRef) {
        let numbers = [
            cell.x as u16,
            cell.y as u16,
            tile.source as u16,
            tile.column,
            tile.row,
            tile.alternative,
        ];
        self.0
            .extend_from_slice(numbers.map(u16::to_le_bytes).as_flattened());
    }

    /// Writes its node, with perhaps one more line of `setting`.
    pub(super) fn write(
        &self,
        out: &mut Vec<u8>,
        name: &str,
        parent: &str,
        setting: Option<&str>,
    ) -> io::Result<()> {
        write_node(out, name, "TileMapLayer", parent)?;
        if let Some(setting) = setting {
            writeln!(out, "{setting}")?;
        }
        let data = BASE64_STANDARD.encode(&self.0);
        writeln!(out, r#"tile_map_data = PackedByteArray("{data}")"#)?;
        writeln!(out, r#"tile_set = SubResource("tiles")"#)
    }
}

pub(super) fn ground_layer(map: &MapData, tile_set: &mut TileSet) -> Layer {
    let mut layer = Layer::default();
    for (y, row) in (0..).zip(&map.ground) {
        for (x, &index) in (0..).zip(row) {
            if index != MapData::NO_TILE {
                layer.add(Cell::new(x, y), tile_set.flat_tile(index as u32));
            }
        }
    }
    layer
}

/// The height by which each object is sorted.
///
/// Of two at one height, Godot draws the earlier node first, and an object with a story comes after
/// all that have none. Where that is the wrong way round, the other is sorted a pixel further south.
pub(super) struct SortOrder<'a> {
    map: &'a MapData,
    /// Those pixels, by the object's index.
    nudges: HashMap<usize, i32>,
}

impl<'a> SortOrder<'a> {
    pub(super) fn new(map: &'a MapData, story: &EngineStory) -> Self {
        let mut nudges = HashMap::new();
        let owner = |index: usize| story.owner_of_picture(index);
        let mut first = 0;
        for row in map.objects.chunk_by(|a, b| a.base == b.base) {
            let indices = first..first + row.len();
            first = indices.end;
            if indices.clone().all(|index| owner(index).is_none()) {
                continue;
            }
            let mut on_cell: HashMap<Cell, Vec<usize>> = HashMap::new();
            for (index, object) in indices.zip(row) {
                let mut nudge = 0;
                for cell in &object.cells {
                    let behind = on_cell.entry(cell.at).or_default();
                    for &other in behind.iter() {
                        let least = nudges[&other] + i32::from(owner(other) > owner(index));
                        if least > nudge && can_both_hold(&map.objects[other].when, &object.when) {
                            nudge = least;
                        }
                    }
                    behind.push(index);
                }
                // Any further, and it would hide a walker in the middle of its row.
                nudges.insert(index, nudge.min(map.tile / 2 - 2));
            }
        }
        Self { map, nudges }
    }

    /// The `y_sort_origin` of an object's tile on `cell`. It is just inside the top of the base row:
    /// behind a walker in that row, and in front of one in the row above.
    pub(super) fn origin(&self, object: usize, cell: Cell) -> i32 {
        let rise = self.map.objects[object].base - cell.y;
        let nudge = self.nudges.get(&object).copied().unwrap_or(0);
        rise * self.map.tile - self.map.tile / 2 + 1 + nudge
    }
}

/// A layer holds one tile a cell, so where objects overlap the later one goes a layer up.
pub(super) fn stacked_layers(
    order: &SortOrder,
    tiles: impl Iterator<Item = ObjectTile>,
    source: Source,
    tile_set: &mut TileSet,
) -> Vec<Layer> {
    let mut tile_counts = Grid::new(order.map.size, 0_u32);
    let mut layers = Vec::new();
    for ObjectTile { object, at, tile } in tiles {
        let depth = tile_counts[at] as usize;
        tile_counts[at] += 1;
        if depth == layers.len() {
            layers.push(Layer::default());
        }
        let origin = order.origin(object, at);
        layers[depth].add(at, tile_set.standing_tile(source, tile, origin));
    }
    layers
}

pub(super) fn collision_layer(map: &MapData, collision: &EngineCollision) -> Layer {
    let mut layer = Layer::default();
    for cell in Rect::at(Cell::default(), map.size).cells() {
        if let Some(barrier) = collision.on(cell).or_else(|| collision.round(cell)) {
            layer.add(cell, TileRef::of_barrier(barrier));
        }
    }
    layer
}
