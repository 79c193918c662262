//! A scene's `TileMapLayer`s.

use std::collections::HashMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use runtime::{Cell, Grid, MapData, Rect};

use super::sort_order::SortOrder;
use super::syntax::{HIDDEN, Y_SORTED, write_node};
use super::tileset::{Source, TileRef, TileSet};
use crate::engine::{EngineCollision, ObjectTile};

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

    /// Writes the layer's node. `setting` is an optional further line, such as `visible = false`.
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
        if let Some(barrier) = collision.on(cell).or_else(|| collision.rims_of(cell)) {
            layer.add(cell, TileRef::of_barrier(barrier));
        }
    }
    layer
}

/// One object's tiles, as layers of its own.
pub(super) struct ObjectLayers {
    pub tiles: Layer,
    /// What is drawn over them at night.
    pub lit: Option<Layer>,
}

impl ObjectLayers {
    /// Those of each object whose index `is_wanted`, in order.
    pub(super) fn of_each(
        order: &SortOrder,
        is_wanted: impl Fn(usize) -> bool,
        tile_set: &mut TileSet,
    ) -> Vec<(usize, Self)> {
        let mut lit: HashMap<usize, Layer> = HashMap::new();
        for cell in order
            .map
            .windows
            .iter()
            .filter(|cell| is_wanted(cell.object))
        {
            let origin = order.origin(cell.object, cell.at);
            let tile = tile_set.standing_tile(Source::Lit, cell.tile, origin);
            lit.entry(cell.object).or_default().add(cell.at, tile);
        }
        let mut all = Vec::new();
        for (index, object) in order.map.objects.iter().enumerate() {
            if !is_wanted(index) {
                continue;
            }
            let mut tiles = Layer::default();
            for cell in &object.cells {
                let origin = order.origin(index, cell.at);
                tiles.add(
                    cell.at,
                    tile_set.standing_tile(Source::Atlas, cell.tile, origin),
                );
            }
            let lit = lit.remove(&index);
            all.push((index, Self { tiles, lit }));
        }
        all
    }

    /// Writes the lit tiles, if there are any, as the hidden child `Lights` of the node `parent`.
    pub(super) fn write_lights(&self, out: &mut Vec<u8>, parent: &str) -> io::Result<()> {
        if let Some(lit) = &self.lit {
            lit.write(out, "Lights", parent, Some(Y_SORTED))?;
            writeln!(out, "{HIDDEN}")?;
        }
        Ok(())
    }
}
