//! Drawing a scene as one picture, a row of cells at a time.

use std::io;

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Cell, Rect, limit};

use crate::encode::{self, Rows};
use crate::{Color, Light, Rgba, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hour {
    Day,
    Night,
}

/// While drawing, a pixel is a colour's position times `SHADES`, plus how it is lit: from 0 for moonlight to
/// `FULL` for the heart of a pool, or `GLOWING` for its day colour.
const SHADES: u32 = 8;
const FULL: u32 = 5;
const GLOWING: u32 = 7;
/// The light on the pixels round a glowing one, by distance.
const HALO: [u32; 5] = [4, 3, 2, 1, 1];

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
        let (palette, places) = self.palette(hour);
        let mut rows = Rows::new(&palette);
        for y in 0..self.scene.ground.size().y {
            let mut band = self.band(y, hour);
            band.iter_mut().for_each(|pixel| *pixel = places[*pixel as usize]);
            rows.push(&band, size.x as usize, scale as usize)?;
        }
        encode::png(size * scale, &palette, &rows.finish()?)
    }

    /// The colours of the picture, and the place among them of each value that a pixel can have.
    fn palette(&self, hour: Hour) -> (Vec<Rgba>, Vec<u32>) {
        let values = self.colors.len() * SHADES as usize;
        // Only a few colours ever stand in lamplight. Drawing once to find them keeps most nights indexed.
        let mark = |mut used: Vec<bool>, y| {
            self.band(y, hour).into_iter().for_each(|pixel| used[pixel as usize] = true);
            used
        };
        let used = match hour {
            Hour::Day => (0..values as u32).map(|value| value % SHADES == 0).collect(),
            Hour::Night => (0..self.scene.ground.size().y)
                .into_par_iter()
                .fold(|| vec![false; values], mark)
                .reduce(|| vec![false; values], |a, b| a.iter().zip(b).map(|(a, b)| *a || b).collect()),
        };
        let mut palette = IndexSet::<Rgba, FxBuildHasher>::default();
        let place = |(value, used): (u32, bool)| {
            let (color, shade) = (self.colors[(value / SHADES) as usize], value % SHADES);
            match hour {
                _ if !used => 0,
                Hour::Night if shade != GLOWING => palette.insert_full(color.lamplit(shade, FULL)).0 as u32,
                _ => palette.insert_full(color.day).0 as u32,
            }
        };
        let places = (0..).zip(used).map(place).collect();
        (palette.into_iter().collect(), places)
    }

    fn band(&self, y: i32, hour: Hour) -> Vec<u32> {
        let (tile, ground) = (self.scene.tile as usize, &self.scene.ground);
        let width = ground.size().x as usize * tile;
        let mut band = vec![0; width * tile];
        let floor = (0..).zip(ground.row(y)).filter_map(|(x, id)| Some((x, (*id)?.index(), false)));
        for (x, id, glows) in floor.chain(self.over[y as usize].iter().copied()) {
            if glows && hour == Hour::Day {
                continue;
            }
            let shade = if glows { GLOWING } else { 0 };
            for (line, pixels) in band.chunks_mut(width).zip(self.tiles[id].chunks(tile)) {
                for (target, pixel) in line[x as usize * tile..][..tile].iter_mut().zip(pixels) {
                    *target = if *pixel == 0 { *target } else { pixel | shade };
                }
            }
        }
        if hour == Hour::Night {
            self.light(y, &mut band);
        }
        band
    }

    fn light(&self, y: i32, band: &mut [u32]) {
        let tile = self.scene.tile;
        let area = Rect::new(0, y * tile, self.scene.ground.size().x * tile, tile);
        let mut raise = |at: Cell, level: u32| {
            let pixel = &mut band[((at.y - area.y) * area.w + at.x) as usize];
            *pixel = (*pixel).max(*pixel / SHADES * SHADES + level);
        };
        for light in &self.lights[y as usize] {
            let (centre, radius) = (light.at * tile + Cell::new(tile / 2, tile * 3 / 4), light.radius * tile);
            for at in Rect::of(centre).grown(radius).clipped(area).cells() {
                raise(at, pool(at - centre, radius));
            }
        }
        let reach = HALO.len() as i32;
        for row in (y - 1).max(0)..(y + 2).min(self.over.len() as i32) {
            for (x, id, _) in self.over[row as usize].iter().filter(|(.., glows)| *glows) {
                let pixels = &self.tiles[*id];
                let square = Rect::new(x * tile, row * tile, tile, tile);
                for (source, _) in square.cells().zip(pixels).filter(|(_, pixel)| **pixel != 0) {
                    for at in Rect::of(source).grown(reach).clipped(area).cells() {
                        let distance = (at.x - source.x).abs() + (at.y - source.y).abs();
                        raise(at, HALO.get((distance - 1).max(0) as usize).copied().unwrap_or(0));
                    }
                }
            }
        }
    }
}

/// The light at an offset from the centre of a pool: an oval in steps, each dithered into the next.
fn pool(offset: Cell, radius: i32) -> u32 {
    let (x, y) = (i64::from(2 * offset.x + 1), i64::from(2 * offset.y + 1) * 10 / 7);
    let twentieths = (x * x + y * y) * 100 / i64::from(radius).pow(2);
    let dither = i64::from((offset.x + offset.y) & 1);
    [20, 16, 13, 10, 6].iter().filter(|reach| twentieths < (**reach - dither).pow(2)).count() as u32
}
