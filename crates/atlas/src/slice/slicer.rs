//! Gathering the tiles of many pictures into one atlas.

use std::io::{self, BufRead, Seek, SeekFrom};

use runtime::{Cell, Grid, Rect, Size};
use source::limit;

use super::cutter::Cutter;
use super::gaps::Gaps;
use super::sheet::Sheet;
use super::tiles::{PlacedTile, SlicedTiles};
use crate::color::Rgba;
use crate::decode::decode;
use crate::pack::packing::{TooLarge, fit_columns};
use crate::picture::Picture;
use crate::picture::error::BadPicture;
use crate::png::pixel_format::PixelFormat;
use crate::png::stream::PngStream;

const DEFAULT_COLUMNS: usize = 16;

/// One file as tiles of the atlas.
#[derive(Debug)]
pub struct Slices {
    /// At least one.
    pub frames: Vec<Grid<PlacedTile>>,
    /// How many milliseconds each frame lasts; empty if the file does not say.
    pub durations: Vec<u32>,
    /// For each tag (a named run of frames in an Aseprite file), its name and the indices of the frames in
    /// one cycle of its animation.
    pub tags: Vec<(String, Vec<usize>)>,
}

/// An atlas that grows as pictures are added to it.
#[derive(Debug)]
pub struct Slicer {
    pub columns: usize,
    /// Whether `columns` was taken from an earlier atlas by [`Slicer::keep`]. Existing maps may rely on that
    /// width.
    has_earlier_width: bool,
    tiles: SlicedTiles,
}

impl Slicer {
    /// An empty atlas whose tiles are `tile` pixels a side. With `merges_flips`, mirrored tiles count as one.
    pub fn new(tile: i32, merges_flips: bool) -> Self {
        Self {
            columns: DEFAULT_COLUMNS,
            has_earlier_width: false,
            tiles: SlicedTiles::new(tile as usize, merges_flips),
        }
    }

    /// How many tiles the atlas has.
    pub fn count(&self) -> usize {
        self.tiles.as_slice().len()
    }

    /// Whether every tile of an earlier atlas has the same index in this atlas.
    pub fn extends(&self, earlier: &Self) -> bool {
        self.tiles.as_slice().starts_with(earlier.tiles.as_slice())
    }

    /// Starts from an earlier atlas, whose tiles keep their indices.
    pub fn keep(&mut self, atlas: &Grid<Rgba>) -> Result<(), BadPicture> {
        let side = self.side();
        let grid = Gaps::default().whole_grid(atlas.size(), side)?;
        let mut tiles = Vec::new();
        for cell in Rect::at(Cell::default(), grid).cells() {
            let square = Rect::at(cell * side, Size::new(side, side));
            tiles.push(square.cells().map(|point| atlas[point]).collect());
        }
        self.tiles.keep(tiles);
        self.columns = grid.x as usize;
        self.has_earlier_width = true;
        Ok(())
    }

    /// Adds every frame of a PNG or an Aseprite file. `progress` is called with the fraction done, from 0 to
    /// 1.
    pub fn add(
        &mut self,
        mut file: impl BufRead + Seek + Send,
        gaps: Gaps,
        progress: &dyn Fn(f32),
    ) -> Result<Slices, BadPicture> {
        let length = file.seek(SeekFrom::End(0)).map_err(BadPicture::new)?;
        if length > limit::PICTURE_BYTES {
            return Err(BadPicture::too_large());
        }
        file.rewind().map_err(BadPicture::new)?;
        let stream = PngStream::probe(&mut file);
        file.rewind().map_err(BadPicture::new)?;

        if let Some(stream) = stream
            && gaps == Gaps::default()
        {
            return self.add_stream(&stream, file, progress);
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(BadPicture::new)?;
        self.add_picture(decode(&bytes)?, gaps, progress)
    }

    /// Widens the atlas if it would be too tall. An atlas that started from an earlier one keeps that width
    /// until its height would pass the limit on a picture's side.
    pub fn widen_to_fit(&mut self) -> Result<(), TooLarge> {
        let side = self.tiles.side();
        let height = self.count().div_ceil(self.columns) * side;
        if self.has_earlier_width && height <= limit::PICTURE_SIDE as usize {
            return Ok(());
        }
        self.columns = fit_columns(self.columns, side, |_| self.count())?;
        Ok(())
    }

    /// The atlas as a PNG.
    pub fn png(&self) -> io::Result<Vec<u8>> {
        Sheet::new(&self.tiles, self.columns)?.png()
    }

    /// Whether `png` is this atlas just as forge writes it. Releases of forge may deflate the rows differently.
    pub fn is_written_as(&self, png: &[u8]) -> io::Result<bool> {
        Sheet::new(&self.tiles, self.columns)?.is_written_as(png)
    }

    /// Pixels along a tile's side.
    fn side(&self) -> i32 {
        self.tiles.side() as i32
    }

    /// Slices a PNG with no gaps as it is read, so that only a few rows of it are ever held.
    fn add_stream(
        &mut self,
        stream: &PngStream,
        file: impl BufRead + Seek + Send,
        progress: &dyn Fn(f32),
    ) -> Result<Slices, BadPicture> {
        let side = self.side();
        let grid = Gaps::default().whole_grid(stream.size()?, side)?;
        let mut cutter = Cutter::new(&mut self.tiles, stream.format(), grid, Gaps::default());
        stream.read(file, side as usize, |band| {
            cutter.cut_band(band);
            progress(cutter.share_done());
        })?;
        Ok(Slices {
            frames: vec![cutter.finish()],
            durations: Vec::new(),
            tags: Vec::new(),
        })
    }

    fn add_picture(
        &mut self,
        picture: Picture,
        gaps: Gaps,
        progress: &dyn Fn(f32),
    ) -> Result<Slices, BadPicture> {
        let side = self.side();
        let mut frames = Vec::new();
        for pixels in &picture.frames {
            let grid = gaps.whole_grid(pixels.size(), side)?;
            let width = pixels.size().x as usize;
            let mut cutter = Cutter::new(&mut self.tiles, PixelFormat::Rgba, grid, gaps);
            for row in 0..grid.y {
                let top = gaps.corner(Cell::new(0, row), side).y;
                let band = &pixels.values()[top as usize * width..][..side as usize * width];
                cutter.cut_band(band.as_flattened());
                let frames_done = frames.len() as f32 + cutter.share_done();
                progress(frames_done / picture.frames.len() as f32);
            }
            frames.push(cutter.finish());
        }
        Ok(Slices {
            frames,
            tags: picture.tag_playbacks()?,
            durations: picture.durations,
        })
    }
}
