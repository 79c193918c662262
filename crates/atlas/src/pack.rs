//! Packing a scene's tiles into one picture, in order of first use.

use std::io;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use world::{Cell, limit};

use crate::encode::{self, Rows};
use crate::{Color, Rgba, Scene, Tile, TileId};

/// An atlas widens rather than grow taller than this many pixels.
const TALLEST: usize = 4096;

/// One frame of a tile, or nothing for padding.
type Slot<'a> = Option<(&'a Tile, usize)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    /// The index of the first frame; the others follow it in the same row.
    pub tile: u32,
    pub frames: u32,
    pub ms: u32,
}

/// A scene has this many tiles, more than the largest picture holds.
#[derive(Debug)]
pub struct TooLarge(pub usize);

/// Doubles `columns` until the tiles, of which there are `count` at each width, are not too tall.
pub(crate) fn widened(columns: usize, tile: usize, count: impl Fn(usize) -> usize) -> Result<usize, TooLarge> {
    let most = limit::PICTURE_SIDE as usize / tile;
    let mut columns = columns.min(most);
    while columns < most && count(columns).div_ceil(columns) * tile > TALLEST {
        columns = (columns * 2).min(most);
    }
    if columns == most && count(most) > most * most { Err(TooLarge(count(most))) } else { Ok(columns) }
}

#[derive(Debug)]
pub struct Atlas<'a> {
    pub columns: usize,
    pub animations: Vec<Animation>,
    tile: usize,
    slots: Vec<Slot<'a>>,
    /// By tile id.
    indices: Vec<u32>,
}

impl<'a> Atlas<'a> {
    pub fn pack(scene: &'a Scene, columns: usize) -> Result<Self, TooLarge> {
        let mut seen = vec![false; scene.tiles.len()];
        let mut used = Vec::new();
        let mut note = |id: TileId| {
            if !std::mem::replace(&mut seen[id.index()], true) {
                used.push(id.index());
            }
        };
        scene.ground.values().iter().flatten().for_each(|id| note(*id));
        scene.objects.iter().flat_map(|object| scene.cells(object)).for_each(|(_, id)| note(id));
        scene.objects.iter().flat_map(|object| scene.lit(object)).for_each(|(_, id)| note(id));
        // Moving tiles go first and longest first, where they need next to no padding to stay in a row.
        used.sort_by_key(|at| std::cmp::Reverse(scene.tiles[*at].frames()));

        let least = used.first().map_or(1, |at| scene.tiles[*at].frames()).max(columns);
        let columns = widened(least, scene.tile as usize, |columns| Self::lay_out(scene, &used, columns).count())?;
        Ok(Self::lay_out(scene, &used, columns))
    }

    fn lay_out(scene: &'a Scene, used: &[usize], columns: usize) -> Self {
        let (mut slots, mut animations) = (Vec::new(), Vec::new());
        let mut indices = vec![0; scene.tiles.len()];
        for &at in used {
            let tile = &scene.tiles[at];
            if slots.len() % columns + tile.frames() > columns {
                slots.resize(slots.len().next_multiple_of(columns), None);
            }
            indices[at] = slots.len() as u32;
            if tile.frames() > 1 {
                animations.push(Animation { tile: indices[at], frames: tile.frames() as u32, ms: tile.ms() });
            }
            slots.extend((0..tile.frames()).map(|frame| Some((tile, frame))));
        }
        Self { columns, animations, tile: scene.tile as usize, slots, indices }
    }

    pub fn index(&self, id: TileId) -> u32 {
        self.indices[id.index()]
    }

    /// How many places are taken, frames and padding included.
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// How many tiles there are, a moving one counted once.
    pub fn distinct(&self) -> usize {
        self.slots.iter().flatten().filter(|(_, frame)| *frame == 0).count()
    }

    fn rows(&self) -> usize {
        self.slots.len().div_ceil(self.columns).max(1)
    }

    /// The day picture and the night one.
    pub fn pngs(&self) -> io::Result<[Vec<u8>; 2]> {
        let mut colors = IndexSet::<Color, FxBuildHasher>::from_iter([Color::CLEAR]);
        let mut places = |tile: &Tile| tile.colors().iter().map(|color| colors.insert_full(*color).0 as u32).collect();
        let lookups: Vec<Vec<u32>> =
            self.slots.iter().map(|slot| slot.map_or_else(Vec::new, |(tile, _)| places(tile))).collect();
        let day: Vec<Rgba> = colors.iter().map(|color| color.day).collect();
        let night: Vec<Rgba> = colors.iter().map(|color| color.night).collect();

        let size = Cell::new(self.columns as i32, self.rows() as i32) * self.tile as i32;
        let rows = self.compress(&lookups, &day)?;
        let by_day = encode::png(size, &day, &rows)?;
        let rows = if encode::is_indexed(&night) { rows } else { self.compress(&lookups, &night)? };
        Ok([by_day, encode::png(size, &night, &rows)?])
    }

    fn compress(&self, lookups: &[Vec<u32>], palette: &[Rgba]) -> io::Result<Vec<u8>> {
        let width = self.columns * self.tile;
        let mut rows = Rows::new(palette);
        let mut band = vec![0; width * self.tile];
        for row in 0..self.rows() {
            band.fill(0);
            for (column, (slot, lookup)) in
                self.slots.iter().zip(lookups).skip(row * self.columns).take(self.columns).enumerate()
            {
                let Some((tile, frame)) = slot else { continue };
                for (line, pixels) in band.chunks_mut(width).zip(tile.frame(*frame).chunks(self.tile)) {
                    for (target, pixel) in line[column * self.tile..].iter_mut().zip(pixels) {
                        *target = lookup[usize::from(*pixel)];
                    }
                }
            }
            rows.push(&band, width, 1)?;
        }
        rows.finish()
    }
}

/// A day picture of still tiles, row by row, such as a door's sheet.
pub fn sheet_png(tiles: &[Tile], columns: usize, tile: i32) -> io::Result<Vec<u8>> {
    let slots = tiles.iter().map(|tile| Some((tile, 0))).collect();
    let [day, _] = Atlas { columns, animations: Vec::new(), tile: tile as usize, slots, indices: Vec::new() }.pngs()?;
    Ok(day)
}
