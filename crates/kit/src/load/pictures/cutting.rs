//! Which part of an `image` a piece takes: `rect`, `tile`, `tiles`, `margin` and `spacing`.

use atlas::Gaps;
use runtime::{Grid, Point, Rect, Size};
use source::{Code, Reported, Spanned};

use crate::load::pictures::request::{Request, Usage};
use crate::load::resolver::reporter::Reporter;
use crate::load::resolver::used_keys::UsedKeys;
use crate::pixels::pixel::Pixel;
use crate::pixels::sprite::Sprite;
use crate::spec::picture::ArtKeys;

/// Stands for a clear tile in `tiles`.
const CLEAR_TILE: i32 = -1;

/// The most rows that `tiles` may have, and the most tiles in a row.
const MAX_TILES_A_SIDE: usize = 256;

/// The parts of a file that a piece is put together from.
pub(super) struct Cutting {
    /// The top left pixel of each part in the file, or `None` for a clear part.
    corners: Grid<Option<Point>>,
    part_size: Size,
}

impl Cutting {
    fn from_rect(rect: Rect) -> Self {
        Self {
            corners: Grid::new(Size::new(1, 1), Some(rect.corner())),
            part_size: rect.size(),
        }
    }

    fn from_tiles(corners: Grid<Option<Point>>, tile: i32) -> Self {
        Self {
            corners,
            part_size: Size::new(tile, tile),
        }
    }

    /// The size of the piece, in pixels.
    pub(super) fn size(&self) -> Size {
        let parts = self.corners.size();
        Size::new(parts.x * self.part_size.x, parts.y * self.part_size.y)
    }

    /// Assembles the piece's sprite. `convert` gives the pixel for each position in the file.
    pub(super) fn cut(&self, mut convert: impl FnMut(Point) -> Pixel) -> Sprite {
        let mut piece = Sprite::new(self.size());
        for part in self.corners.bounds().cells() {
            let Some(corner) = self.corners[part] else {
                continue;
            };
            let left = (part.x * self.part_size.x) as usize;
            for y in 0..self.part_size.y {
                let row = &mut piece.row_mut(part.y * self.part_size.y + y)[left..];
                for (x, pixel) in (0..self.part_size.x).zip(row) {
                    *pixel = convert(corner.by(x, y));
                }
            }
        }
        piece
    }
}

/// Works out the [`Cutting`] of one image.
pub(super) struct Cutter<'c, 'a> {
    pub(super) image: &'c Spanned<String>,
    /// The image's size in pixels.
    pub(super) size: Size,
    pub(super) request: &'c Request<'c>,
    pub(super) used: &'c mut UsedKeys<'a>,
    pub(super) reporter: &'c mut Reporter<'a>,
}

impl Cutter<'_, '_> {
    /// The cutting that `rect`, `tile` or `tiles` asks for, or the whole image if none is given.
    /// The picture's own keys are searched first, and then the tables that it inherits keys from.
    pub(super) fn cutting(mut self) -> Result<Cutting, Reported> {
        let mut tables = self.request.keys.tables();
        let Some(nearest) = tables.find(|keys| keys.picks_tiles() || keys.has_rect()) else {
            return Ok(self.whole_image());
        };
        if !nearest.picks_tiles() {
            return Ok(Cutting::from_rect(self.area(nearest)?));
        }
        // Tiles are counted within a `rect` that is written in the same table as a `tile` or
        // `tiles`, even if a table that inherits from that one picks other tiles.
        let area = match self.request.keys.tables().find(|keys| keys.has_rect()) {
            Some(keys) if keys.picks_tiles() => self.area(keys)?,
            _ => self.bounds(),
        };
        let rows = match self.used.read(nearest.tile.spanned()) {
            Some(tile) => tile.with(vec![vec![tile.value]]),
            None => self
                .used
                .read(nearest.tiles.spanned())
                .ok_or(Reported)?
                .clone(),
        };
        self.picked_tiles(&rows, area)
    }

    /// The `rect` of a table, which must lie within the image.
    fn area(&mut self, keys: &ArtKeys) -> Result<Rect, Reported> {
        let rect = self.used.read(keys.rect.spanned()).ok_or(Reported)?;
        if self.bounds().holds(rect.value) {
            return Ok(rect.value);
        }
        let message = format!(
            "this leaves {}, which is {} by {} pixels",
            self.image.value, self.size.x, self.size.y
        );
        Err(self.reporter.error(Code::OutOfBounds, rect.span, message))
    }

    /// `rows` are the numbers of tiles within `area`.
    fn picked_tiles(
        &mut self,
        rows: &Spanned<Vec<Vec<i32>>>,
        area: Rect,
    ) -> Result<Cutting, Reported> {
        let tile = self.tile();
        let gaps = self.gaps();
        let width = rows.value.first().map_or(0, Vec::len);
        if width == 0
            || rows.value.iter().any(|row| row.len() != width)
            || width.max(rows.value.len()) > MAX_TILES_A_SIDE
        {
            let message = format!(
                "`tiles` is a list of rows of equal length, at most {MAX_TILES_A_SIDE} a side"
            );
            return Err(self.reporter.bad_spec(rows.span, message));
        }

        let grid = gaps.grid(area.size(), tile);
        let count = grid.x * grid.y;
        let mut corners = Vec::new();
        for &number in rows.value.iter().flatten() {
            if number == CLEAR_TILE {
                corners.push(None);
            } else if (0..count).contains(&number) {
                let position = Point::new(number % grid.x, number / grid.x);
                corners.push(Some(area.corner() + gaps.corner(position, tile)));
            } else {
                let part = if area.size() == self.size {
                    ""
                } else {
                    "the `rect` of "
                };
                let message = format!(
                    "there is no tile {number}: {part}{} holds {count} of {tile} pixels, counted from 0",
                    self.image.value
                );
                return Err(self.reporter.error(Code::OutOfBounds, rows.span, message));
            }
        }
        let corners = Grid::from_values(width as i32, corners);
        Ok(Cutting::from_tiles(corners, tile))
    }

    /// The whole image, except that a terrain's sheet loses any margin and spacing round its tiles.
    fn whole_image(&mut self) -> Cutting {
        let whole = Cutting::from_rect(self.bounds());
        let Usage::Sheet(tiles) = self.request.usage else {
            return whole;
        };
        let tile = self.tile();
        // A sheet that is just the size of its tiles has no gaps, whatever its keys say.
        if self.size.y <= tiles.y * tile && self.size.x % (tiles.x * tile) == 0 {
            return whole;
        }
        let gaps = self.gaps();
        let corners = Grid::from_fn(gaps.grid(self.size, tile), |position| {
            Some(gaps.corner(position, tile))
        });
        if gaps == Gaps::default() || corners.values().is_empty() {
            return whole;
        }
        Cutting::from_tiles(corners, tile)
    }

    fn gaps(&mut self) -> Gaps {
        let keys = &self.request.keys;
        Gaps {
            margin: self.gap(keys.get(|keys| &keys.margin)),
            spacing: self.gap(keys.get(|keys| &keys.spacing)),
        }
    }

    fn gap(&mut self, key: Option<&Spanned<i32>>) -> i32 {
        let Some(gap) = self.used.read(key) else {
            return 0;
        };
        if gap.value < 0 {
            let message = "a gap cannot be less than 0, and so that is what this counts as";
            self.reporter.warn(gap.span, message);
        }
        gap.value.max(0)
    }

    fn bounds(&self) -> Rect {
        Rect::at(Point::default(), self.size)
    }

    /// The tile size that the image was drawn for.
    fn tile(&self) -> i32 {
        self.reporter.chain.tile_of(self.image.span.file)
    }
}
