//! Drawing a scene as one picture, a row of cells at a time.

use std::io;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Cell, Grid, Rect, limit};

use crate::encode::{self, Rows};
use crate::lamplight::{self, FULL, REACH};
use crate::{Color, Light, Rgba, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hour {
    Day,
    Night,
}

/// While drawing, a pixel is a colour's position times `SHADES`, plus how it is lit: from 0 for moonlight to
/// `FULL` for the heart of a pool, or `GLOWING` for its day colour.
const SHADES: u32 = 8;
const GLOWING: u32 = 7;

/// A tile on a column, and whether it glows.
type Placed = (i32, usize, bool);

pub struct Preview<'a> {
    scene: &'a Scene,
    colors: IndexSet<Color, FxBuildHasher>,
    /// Each tile's first frame.
    tiles: Vec<Vec<u32>>,
    /// What is drawn over the ground in each row, in order.
    over: Vec<Vec<Placed>>,
    /// The lights that reach each row.
    lights: Vec<Vec<Light>>,
}

impl<'a> Preview<'a> {
    /// The largest scale up to `wanted` at which a map's picture is within the limit; 0 if there is none.
    pub fn fitting_scale(size: Cell, tile: i32, wanted: i32) -> i32 {
        wanted.min(limit::PICTURE_SIDE / (size.x.max(size.y).max(1) * tile))
    }

    pub fn new(scene: &'a Scene) -> Self {
        let mut colors = IndexSet::<Color, FxBuildHasher>::from_iter([Color::CLEAR]);
        let tiles = scene.tiles.iter().map(|tile| {
            let lookup: Vec<u32> =
                tile.colors().iter().map(|color| colors.insert_full(*color).0 as u32 * SHADES).collect();
            tile.frame(0).iter().map(|pixel| lookup[usize::from(*pixel)]).collect()
        });
        let tiles = tiles.collect();
        let height = scene.ground.size().y;
        let mut over = vec![Vec::new(); height as usize];
        for object in &scene.objects {
            scene.cells(object).for_each(|(cell, tile)| over[cell.y as usize].push((cell.x, tile.index(), false)));
            scene.lit(object).for_each(|(cell, tile)| over[cell.y as usize].push((cell.x, tile.index(), true)));
        }
        let mut lights = vec![Vec::new(); height as usize];
        for light in &scene.lights {
            for y in (light.at.y - light.radius).max(0)..(light.at.y + light.radius + 1).min(height) {
                lights[y as usize].push(*light);
            }
        }
        let mut preview = Self { scene, colors, tiles, over, lights };
        preview.blend();
        preview
    }

    /// Drawing only copies pixels, so wherever a translucent tile lies the cell becomes one tile first.
    fn blend(&mut self) {
        let translucent: Vec<bool> =
            self.scene.tiles.iter().map(|tile| tile.colors().iter().any(|color| color.is_translucent())).collect();
        let mut blended = FxHashMap::<Vec<(usize, bool)>, usize>::default();
        for y in (0..self.over.len()).filter(|_| translucent.contains(&true)) {
            let mut row = std::mem::take(&mut self.over[y]);
            row.sort_by_key(|(x, ..)| *x);
            for cell in row.chunk_by(|a, b| a.0 == b.0) {
                if !cell.iter().any(|(_, tile, _)| translucent[*tile]) {
                    self.over[y].extend(cell);
                    continue;
                }
                let ground = self.scene.ground[Cell::new(cell[0].0, y as i32)].map(|id| (id.index(), false));
                let stack = ground.into_iter().chain(cell.iter().map(|(_, tile, glows)| (*tile, *glows))).collect();
                let tile = *blended.entry(stack).or_insert_with_key(|stack| {
                    let pixel = |at: usize| {
                        let color = stack.iter().fold(Color::CLEAR, |below, (tile, glows)| {
                            let color = self.colors[(self.tiles[*tile][at] / SHADES) as usize];
                            if *glows { Color { day: [0; 4], night: color.day } } else { color }.over(below)
                        });
                        self.colors.insert_full(color).0 as u32 * SHADES
                    };
                    let pixels = (0..self.scene.tile.pow(2) as usize).map(pixel).collect();
                    self.tiles.push(pixels);
                    self.tiles.len() - 1
                });
                self.over[y].push((cell[0].0, tile, false));
            }
        }
    }

    pub fn png(&self, hour: Hour, scale: i32) -> io::Result<Vec<u8>> {
        let size = self.scene.ground.size() * self.scene.tile;
        let color = |value: u32| match (self.colors[(value / SHADES) as usize], value % SHADES) {
            (color, shade) if hour == Hour::Night && shade != GLOWING => color.lamplit(shade.min(FULL), FULL),
            (color, _) => color.day,
        };
        let values = self.colors.len() as u32 * SHADES;
        let (mut band, mut lamps) = (vec![0; (size.x * self.scene.tile) as usize], Lamps::default());
        // Only a few colours ever stand in lamplight, so a palette of those that are met keeps most nights indexed.
        let (mut palette, mut places) = (IndexSet::<Rgba, FxBuildHasher>::default(), vec![u32::MAX; values as usize]);
        let mut rows = Rows::new(&[], encode::QUICK);
        for y in 0..self.scene.ground.size().y {
            self.draw(y, hour, &mut band, &mut lamps);
            for pixel in &mut band {
                let place = &mut places[*pixel as usize];
                if *place == u32::MAX {
                    *place = palette.insert_full(color(*pixel)).0 as u32;
                }
                *pixel = *place;
            }
            if palette.len() > encode::MOST_INDEXED {
                break;
            }
            rows.push(&band, size.x as usize, scale as usize)?;
        }
        let mut palette = Vec::from_iter(palette);
        if !encode::is_indexed(&palette) {
            palette = (0..values).map(color).collect();
            rows = Rows::new(&palette, encode::QUICK);
            for y in 0..self.scene.ground.size().y {
                self.draw(y, hour, &mut band, &mut lamps);
                rows.push(&band, size.x as usize, scale as usize)?;
            }
        }
        encode::png(size * scale, &palette, &rows.finish()?)
    }

    /// Draws a row of cells.
    fn draw(&self, y: i32, hour: Hour, band: &mut [u32], lamps: &mut Lamps) {
        let (tile, ground) = (self.scene.tile as usize, &self.scene.ground);
        let width = ground.size().x as usize * tile;
        for (top, line) in (0..).step_by(tile).zip(band.chunks_mut(width)) {
            for (target, id) in line.chunks_exact_mut(tile).zip(ground.row(y)) {
                match id {
                    Some(id) => target.copy_from_slice(&self.tiles[id.index()][top..][..tile]),
                    None => target.fill(0),
                }
            }
        }
        for &(x, id, glows) in self.over[y as usize].iter().filter(|(.., glows)| !glows || hour == Hour::Night) {
            let shade = if glows { GLOWING } else { 0 };
            for (row, pixels) in self.tiles[id].chunks_exact(tile).enumerate() {
                for (target, pixel) in band[row * width + x as usize * tile..][..tile].iter_mut().zip(pixels) {
                    *target = if *pixel == 0 { *target } else { pixel | shade };
                }
            }
        }
        if hour == Hour::Night {
            self.light(y, band, lamps);
        }
    }

    fn light(&self, y: i32, band: &mut [u32], Lamps { pools, halos }: &mut Lamps) {
        let tile = self.scene.tile;
        let area = Rect::new(0, y * tile, self.scene.ground.size().x * tile, tile);
        let mut raise = |levels: &Grid<u32>, corner: Cell| {
            let part = levels.bounds().moved(corner).clipped(area);
            for y in part.y..part.bottom() {
                let pixels = &mut band[((y - area.y) * area.w + part.x) as usize..][..part.w as usize];
                for (pixel, level) in pixels.iter_mut().zip(&levels.row(y - corner.y)[(part.x - corner.x) as usize..]) {
                    *pixel = (*pixel).max(*pixel / SHADES * SHADES + level);
                }
            }
        };
        for light in &self.lights[y as usize] {
            let (centre, radius) = (light.at * tile + Cell::new(tile / 2, tile * 3 / 4), light.radius * tile);
            raise(pools.entry(radius).or_insert_with(|| lamplight::pool(radius)), centre.by(-radius, -radius));
        }
        for row in (y - 1).max(0)..(y + 2).min(self.over.len() as i32) {
            for (x, id, _) in self.over[row as usize].iter().filter(|(.., glows)| *glows) {
                raise(
                    halos.entry(*id).or_insert_with(|| lamplight::halo(&self.tiles[*id], tile)),
                    (Cell::new(*x, row) * tile).by(-REACH, -REACH),
                );
            }
        }
    }
}

/// The light that has been worked out: pools by radius, and halos by tile.
#[derive(Default)]
struct Lamps {
    pools: FxHashMap<i32, Grid<u32>>,
    halos: FxHashMap<usize, Grid<u32>>,
}
