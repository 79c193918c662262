//! Slicing any pictures into one deduped atlas. A PNG is read a row of tiles at a time.

use std::io::{self, BufRead, Read, Seek};
use std::sync::mpsc;

use indexmap::IndexSet;
use png::{BitDepth, ColorType, Transformations};
use rustc_hash::{FxBuildHasher, FxHashMap};
use world::{Cell, Code, Grid, limit};

use crate::decode::{BadPicture, decode};
use crate::encode::{self, Rows};
use crate::pack::widened;
use crate::{Rgba, TooLarge};

/// A tile of the atlas, or -1 for a clear one, and how it is flipped: 1 horizontally, 2 vertically.
pub type Placed = (i32, u8);

/// How a row's bytes stand for colours.
enum Format {
    Indexed(Vec<Rgba>),
    /// So many bytes a pixel: grey and alpha, or colour and alpha.
    Direct(usize),
}

impl Format {
    fn bytes(&self) -> usize {
        if let Self::Direct(bytes) = self { *bytes } else { 1 }
    }

    fn color(&self, pixel: &[u8]) -> Rgba {
        let color = match (self, pixel) {
            (Self::Indexed(palette), _) => palette[usize::from(pixel[0])],
            (_, [r, g, b, alpha]) => [*r, *g, *b, *alpha],
            _ => [pixel[0], pixel[0], pixel[0], pixel[1]],
        };
        if color[3] == 0 { [0; 4] } else { color }
    }
}

#[derive(Debug)]
pub struct Slicer {
    tile: usize,
    flips: bool,
    pub columns: usize,
    tiles: Vec<Box<[Rgba]>>,
    /// The first place of each tile.
    known: FxHashMap<Box<[Rgba]>, i32>,
}

impl Slicer {
    pub fn new(tile: i32, flips: bool) -> Self {
        Self { tile: tile as usize, flips, columns: 16, tiles: Vec::new(), known: FxHashMap::default() }
    }

    pub fn count(&self) -> usize {
        self.tiles.len()
    }

    fn cells(&self, size: Cell) -> Result<Cell, BadPicture> {
        let tile = self.tile as i32;
        if size.x % tile != 0 || size.y % tile != 0 {
            let why = format!("this picture is {} by {} pixels, which is not whole tiles of {tile}", size.x, size.y);
            return Err(BadPicture { code: Code::BadPicture, why });
        }
        Ok(Cell::new(size.x / tile, size.y / tile))
    }

    /// Starts from an earlier atlas, whose tiles keep their indices.
    pub fn keep(&mut self, atlas: &Grid<Rgba>) -> Result<(), BadPicture> {
        let (cells, tile) = (self.cells(atlas.size())?, self.tile as i32);
        self.columns = cells.x as usize;
        for cell in world::Rect::at(Cell::default(), cells).cells() {
            let pixels = world::Rect::at(cell * tile, Cell::new(tile, tile))
                .cells()
                .map(|at| Format::Direct(4).color(&atlas[at]));
            self.tiles.push(pixels.collect());
        }
        while self.tiles.pop_if(|tile| is_clear(tile)).is_some() {}
        (0..).zip(&self.tiles).for_each(|(index, tile)| _ = self.known.entry(tile.clone()).or_insert(index));
        Ok(())
    }

    fn place(&mut self, pixels: Box<[Rgba]>) -> Placed {
        if is_clear(&pixels) {
            return (-1, 0);
        }
        let flipped = |flips: u8| {
            let mut rows: Vec<Vec<Rgba>> = pixels.chunks(self.tile).map(<[_]>::to_vec).collect();
            rows.iter_mut().filter(|_| flips & 1 != 0).for_each(|row| row.reverse());
            if flips & 2 != 0 {
                rows.reverse();
            }
            rows.concat()
        };
        let found =
            (0..if self.flips { 4 } else { 1 }).find_map(|flips| Some((*self.known.get(&flipped(flips)[..])?, flips)));
        found.unwrap_or_else(|| {
            let index = self.tiles.len() as i32;
            self.known.insert(pixels.clone(), index);
            self.tiles.push(pixels);
            (index, 0)
        })
    }

    /// Slices rows of tiles as they come. A tile is turned into colours only the first time that its bytes are seen.
    fn slice(
        &mut self,
        size: Cell,
        format: &Format,
        bands: impl Iterator<Item = Vec<u8>>,
        progress: &dyn Fn(f32),
    ) -> Result<Grid<Placed>, BadPicture> {
        let mut placed = Grid::new(self.cells(size)?, (-1, 0));
        let mut seen = FxHashMap::<Box<[u8]>, Placed>::default();
        for (y, band) in (0..).zip(bands) {
            for (cell, bytes) in placed.row_mut(y).iter_mut().zip(band.chunks(self.tile * self.tile * format.bytes())) {
                *cell = seen.get(bytes).copied().unwrap_or_else(|| {
                    let found = self.place(bytes.chunks(format.bytes()).map(|pixel| format.color(pixel)).collect());
                    *seen.entry(bytes.into()).or_insert(found)
                });
            }
            progress((y + 1) as f32 / placed.size().y as f32);
        }
        Ok(placed)
    }

    /// Adds a PNG, or the first frame of an Aseprite file. `progress` is told what share is done.
    pub fn add(
        &mut self,
        mut file: impl BufRead + Seek + Send,
        progress: &dyn Fn(f32),
    ) -> Result<Grid<Placed>, BadPicture> {
        let header = png::Decoder::new(&mut file)
            .read_header_info()
            .ok()
            .map(|info| (info.interlaced, info.bit_depth, info.color_type));
        file.rewind().map_err(BadPicture::new)?;
        match header {
            Some((false, depth, colors)) if depth != BitDepth::Sixteen => {
                self.stream(file, (depth, colors) == (BitDepth::Eight, ColorType::Indexed), progress)
            }
            _ => {
                let mut bytes = Vec::new();
                file.take(limit::PICTURE_BYTES).read_to_end(&mut bytes).map_err(BadPicture::new)?;
                let (whole, tile) = (decode(&bytes)?.frames.swap_remove(0), self.tile);
                let band = |rows: &[Rgba]| {
                    let mut band = vec![0; rows.len() * 4];
                    rows.chunks(rows.len() / tile)
                        .enumerate()
                        .for_each(|(y, row)| deal(row.as_flattened(), y, tile, 4, &mut band));
                    band
                };
                self.slice(
                    whole.size(),
                    &Format::Direct(4),
                    whole.values().chunks(whole.size().x as usize * tile).map(band),
                    progress,
                )
            }
        }
    }

    fn stream(
        &mut self,
        file: impl BufRead + Seek + Send,
        is_indexed: bool,
        progress: &dyn Fn(f32),
    ) -> Result<Grid<Placed>, BadPicture> {
        let mut decoder = png::Decoder::new(file);
        decoder.set_transformations(if is_indexed {
            Transformations::IDENTITY
        } else {
            Transformations::EXPAND | Transformations::ALPHA
        });
        let mut reader = decoder.read_info().map_err(BadPicture::new)?;
        let (info, tile) = (reader.info(), self.tile);
        let size = BadPicture::check_size(info.width, info.height)?;
        let entry = |at: usize| {
            let [r, g, b] = info
                .palette
                .as_ref()
                .and_then(|palette| palette.get(3 * at..)?.first_chunk().copied())
                .unwrap_or([0; 3]);
            [r, g, b, info.trns.as_ref().and_then(|alphas| alphas.get(at).copied()).unwrap_or(255)]
        };
        let format = if is_indexed {
            Format::Indexed((0..256).map(entry).collect())
        } else {
            Format::Direct(reader.output_color_type().0.samples())
        };
        let (cells, bytes) = (self.cells(size)?, format.bytes());

        // One thread inflates while this one looks tiles up.
        let (send, bands) = mpsc::sync_channel(4);
        let inflate = move || {
            for _ in 0..cells.y {
                let mut band = vec![0; size.x as usize * tile * bytes];
                for y in 0..tile {
                    let row = reader
                        .next_row()
                        .map_err(BadPicture::new)?
                        .ok_or_else(|| BadPicture::new("it is cut short"))?;
                    deal(row.data(), y, tile, bytes, &mut band);
                }
                send.send(band).map_err(BadPicture::new)?;
            }
            reader.finish().map_err(BadPicture::new)
        };
        std::thread::scope(|scope| {
            let inflating = scope.spawn(inflate);
            let placed = self.slice(size, &format, bands.into_iter(), progress);
            inflating.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(placed)
        })
    }

    /// Widens the atlas if it would be too tall.
    pub fn settle(&mut self) -> Result<(), TooLarge> {
        self.columns = widened(self.columns, self.tile, |_| self.count())?;
        Ok(())
    }

    pub fn png(&self) -> io::Result<Vec<u8>> {
        let mut colors = IndexSet::<Rgba, FxBuildHasher>::from_iter([[0; 4]]);
        self.tiles.iter().flat_map(|tile| tile.chunk_by(|a, b| a == b)).for_each(|run| _ = colors.insert(run[0]));
        let palette: Vec<Rgba> = colors.iter().copied().collect();
        let (width, count) = (self.columns * self.tile, self.count().div_ceil(self.columns).max(1));
        let mut rows = Rows::new(&palette);
        for row in 0..count {
            let mut band = vec![0; width * self.tile];
            for (column, tile) in self.tiles.iter().skip(row * self.columns).take(self.columns).enumerate() {
                for (line, pixels) in band.chunks_mut(width).zip(tile.chunks(self.tile)) {
                    line[column * self.tile..]
                        .iter_mut()
                        .zip(pixels)
                        .for_each(|(target, color)| *target = colors.get_index_of(color).unwrap_or(0) as u32);
                }
            }
            rows.push(&band, width, 1)?;
        }
        encode::png(Cell::new(width as i32, (count * self.tile) as i32), &palette, &rows.finish()?)
    }
}

fn is_clear(tile: &[Rgba]) -> bool {
    tile.iter().all(|pixel| pixel[3] == 0)
}

/// Deals row `y` of a band out to its tiles, so that each tile's bytes lie together.
fn deal(row: &[u8], y: usize, tile: usize, bytes: usize, band: &mut [u8]) {
    let line = tile * bytes;
    for (target, part) in band.chunks_exact_mut(tile * line).zip(row.chunks_exact(line)) {
        // With a length that it knows, the compiler copies in place instead of calling out for each tile.
        match (target[y * line..].first_chunk_mut::<16>(), part.first_chunk()) {
            (Some(target), Some(part)) if line == 16 => *target = *part,
            _ => target[y * line..][..line].copy_from_slice(part),
        }
    }
}
