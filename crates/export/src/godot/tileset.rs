//! A scene's `TileSet`, with only the tiles that its layers use.

use std::collections::BTreeMap;
use std::io::{self, Write};

use atlas::Atlas;

use super::syntax::write_resource;
use crate::engine::Barrier;

/// Godot's number for the type `String`.
const STRING_TYPE: u32 = 4;

/// One of the tile set's pictures, by its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Atlas = 0,
    /// The day atlas again, for lit windows. It stays bright when a game swaps the texture of `Atlas`
    /// for the night atlas.
    Lit = 1,
    /// The sheet of collision tiles.
    Barriers = 2,
}

/// A tile as a layer names it.
#[derive(Clone, Copy)]
pub(super) struct TileRef {
    pub source: Source,
    pub column: u16,
    pub row: u16,
    /// The id of one of Godot's alternative tiles, which share a picture and differ in settings. 0 is
    /// the base tile.
    pub alternative: u16,
}

impl TileRef {
    pub(super) fn of_barrier(barrier: Barrier) -> Self {
        Self {
            source: Source::Barriers,
            column: barrier.index() as u16,
            row: 0,
            alternative: 0,
        }
    }
}

pub(super) struct TileSet<'a> {
    atlas: &'a Atlas<'a>,
    /// The tiles in use, by source and atlas index.
    ///
    /// In Godot, `y_sort_origin` is a setting of a tile in the tile set, and not of a cell. So a tile
    /// gets one alternative tile for each `y_sort_origin` that it is used with.
    origins: BTreeMap<(Source, u32), Vec<i32>>,
}

impl<'a> TileSet<'a> {
    pub(super) fn new(atlas: &'a Atlas) -> Self {
        Self {
            atlas,
            origins: BTreeMap::new(),
        }
    }

    /// A tile of the ground.
    pub(super) fn flat_tile(&mut self, index: u32) -> TileRef {
        self.origins.entry((Source::Atlas, index)).or_default();
        self.tile_ref(Source::Atlas, index, 0)
    }

    /// A tile of an object, which is sorted as if it were `origin` pixels further south.
    pub(super) fn standing_tile(&mut self, source: Source, index: u32, origin: i32) -> TileRef {
        let origins = self.origins.entry((source, index)).or_default();
        let known = origins.iter().position(|known| *known == origin);
        let alternative = 1 + known.unwrap_or(origins.len());
        if known.is_none() {
            origins.push(origin);
        }
        self.tile_ref(source, index, alternative as u16)
    }

    fn tile_ref(&self, source: Source, index: u32, alternative: u16) -> TileRef {
        let columns = self.atlas.packing.columns as u32;
        TileRef {
            source,
            column: (index % columns) as u16,
            row: (index / columns) as u16,
            alternative,
        }
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) -> io::Result<()> {
        for source in [Source::Atlas, Source::Lit] {
            self.write_source(out, source, "day", self.atlas.packing.extrude)?;
            for (&(_, index), origins) in self.origins.range((source, 0)..=(source, u32::MAX)) {
                self.write_tile(out, index, origins)?;
            }
        }
        self.write_source(out, Source::Barriers, "collision", 0)?;
        for barrier in Barrier::all() {
            write_barrier(out, barrier, self.atlas.tile as i32)?;
        }

        let tile = self.atlas.tile;
        write_resource(out, "TileSet", "tiles")?;
        writeln!(out, "tile_size = Vector2i({tile}, {tile})")?;
        writeln!(out, "physics_layer_0/collision_layer = 1")?;
        writeln!(out, r#"custom_data_layer_0/name = "jump""#)?;
        writeln!(out, "custom_data_layer_0/type = {STRING_TYPE}")?;
        for source in [Source::Atlas, Source::Lit, Source::Barriers] {
            let id = source as u16;
            writeln!(out, r#"sources/{id} = SubResource("source{id}")"#)?;
        }
        Ok(())
    }

    fn write_source(
        &self,
        out: &mut Vec<u8>,
        source: Source,
        texture: &str,
        margin: usize,
    ) -> io::Result<()> {
        let tile = self.atlas.tile;
        let spacing = 2 * margin;
        write_resource(
            out,
            "TileSetAtlasSource",
            &format!("source{}", source as u16),
        )?;
        writeln!(out, r#"texture = ExtResource("{texture}")"#)?;
        writeln!(out, "margins = Vector2i({margin}, {margin})")?;
        writeln!(out, "separation = Vector2i({spacing}, {spacing})")?;
        writeln!(out, "texture_region_size = Vector2i({tile}, {tile})")
    }

    fn write_tile(&self, out: &mut Vec<u8>, index: u32, origins: &[i32]) -> io::Result<()> {
        let TileRef { column, row, .. } = self.tile_ref(Source::Atlas, index, 0);
        let animations = &self.atlas.animations;
        if let Ok(found) = animations.binary_search_by_key(&index, |animation| animation.tile) {
            for (frame, ms) in animations[found].durations.iter().enumerate() {
                let seconds = f64::from(*ms) / 1000.0;
                writeln!(
                    out,
                    "{column}:{row}/animation_frame_{frame}/duration = {seconds:?}"
                )?;
            }
        }
        writeln!(out, "{column}:{row}/0 = 0")?;

        for (alternative, origin) in (1..).zip(origins) {
            writeln!(out, "{column}:{row}/{alternative} = {alternative}")?;
            writeln!(out, "{column}:{row}/{alternative}/y_sort_origin = {origin}")?;
        }
        Ok(())
    }
}

fn write_barrier(out: &mut Vec<u8>, barrier: Barrier, tile: i32) -> io::Result<()> {
    let column = barrier.index();
    writeln!(out, "{column}:0/0 = 0")?;
    let from_centre = |pixel: i32| f64::from(pixel) - f64::from(tile) / 2.0;
    for (number, shape) in barrier.shapes(tile).into_iter().enumerate() {
        let left = from_centre(shape.x);
        let top = from_centre(shape.y);
        let right = from_centre(shape.right());
        let bottom = from_centre(shape.bottom());
        let points = format!("{left}, {top}, {right}, {top}, {right}, {bottom}, {left}, {bottom}");
        let polygon = format!("{column}:0/0/physics_layer_0/polygon_{number}");
        writeln!(out, "{polygon}/points = PackedVector2Array({points})")?;
    }
    if let Some(direction) = barrier.jump() {
        writeln!(out, r#"{column}:0/0/custom_data_0 = "{direction}""#)?;
    }
    Ok(())
}
