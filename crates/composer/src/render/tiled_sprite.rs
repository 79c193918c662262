//! Cutting a picture into tiles, with the pixels that glow at night and the shadow that it casts.

use kit::{Animation, Mask, Pixel};
use runtime::{Cell, Point, Rect, Size};

use crate::render::decal::Layer;
use crate::render::tile_art::{TileArt, TileArtCache};

/// Tiles, each with its offset in cells from where an object stands.
pub(crate) type OffsetTiles = Vec<(Cell, TileArt)>;

/// A picture cut along the map's cells.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct TiledSprite {
    pub(crate) body: OffsetTiles,
    /// Tiles of only the pixels that glow at night.
    pub(crate) lit: OffsetTiles,
    pub(crate) shadow: OffsetTiles,
}

impl TiledSprite {
    /// The decals that the sprite adds to the ground when it stands at `origin`: first its body, if
    /// `flat_in` gives a layer to draw the body in, and then its shadow.
    pub fn decals(
        &self,
        origin: Cell,
        flat_in: Option<Layer>,
    ) -> impl Iterator<Item = (Cell, Layer, &TileArt)> {
        let body = flat_in.map(|layer| (layer, &self.body));
        let parts = body.into_iter().chain([(Layer::Shadows, &self.shadow)]);
        parts.flat_map(move |(layer, tiles)| {
            tiles
                .iter()
                .map(move |(offset, art)| (origin + *offset, layer, art))
        })
    }
}

/// Cuts pictures into tiles, along the map's cells. Each picture is placed with its top left at `corner`.
#[derive(Clone, Copy)]
pub(crate) struct TileCutter<'a> {
    pub tiles: &'a TileArtCache,
    /// Pixels along a tile's side.
    pub tile_size: i32,
    /// The picture's top left, in pixels from the top left of the cell where it stands.
    pub corner: Point,
}

impl TileCutter<'_> {
    /// The picture of an object, which may light up at night.
    pub(crate) fn cut_object(self, animation: &Animation, shadow: Option<&Mask>) -> TiledSprite {
        TiledSprite {
            lit: self.cut(animation, |pixel| pixel.lit.into()),
            ..self.cut_decal(animation, shadow)
        }
    }

    /// A picture that lies in the ground, and so never lights up.
    pub(crate) fn cut_decal(self, animation: &Animation, shadow: Option<&Mask>) -> TiledSprite {
        TiledSprite {
            body: self.cut(animation, |pixel| pixel),
            lit: Vec::new(),
            shadow: match shadow {
                Some(shadow) => self.cut_shadow(shadow),
                None => Vec::new(),
            },
        }
    }

    /// The tiles that have anything in them once each pixel has gone through `change`.
    fn cut(self, animation: &Animation, change: impl Fn(Pixel) -> Pixel) -> OffsetTiles {
        let drawn: Vec<Mask> = animation
            .frames
            .iter()
            .map(|frame| Mask::from_grid(frame, |pixel| !change(*pixel).is_clear()))
            .collect();
        let mut tiles = Vec::new();
        for cell in self.cells_under(animation.first_frame().size()).cells() {
            let rect = self.pixels_on(cell);
            if drawn.iter().all(|mask| mask.crop(rect).is_empty()) {
                continue;
            }
            let tile = animation.map(|frame| {
                let mut part = frame.crop(rect);
                for pixel in part.values_mut() {
                    *pixel = change(*pixel);
                }
                part
            });
            tiles.push((cell, self.tiles.intern(tile)));
        }
        tiles
    }

    fn cut_shadow(self, shadow: &Mask) -> OffsetTiles {
        let mut tiles = Vec::new();
        for cell in self.cells_under(shadow.size()).cells() {
            let part = shadow.crop(self.pixels_on(cell));
            if !part.is_empty() {
                tiles.push((cell, self.tiles.shadow(&part)));
            }
        }
        tiles
    }

    /// The cells that a picture of `size` touches.
    fn cells_under(self, size: Size) -> Rect {
        let last_pixel = self.corner + size.by(-1, -1);
        Rect::between(self.cell_of(self.corner), self.cell_of(last_pixel))
    }

    fn cell_of(self, pixel: Point) -> Cell {
        Cell::new(
            pixel.x.div_euclid(self.tile_size),
            pixel.y.div_euclid(self.tile_size),
        )
    }

    /// The pixels of the picture that lie on a cell.
    fn pixels_on(self, cell: Cell) -> Rect {
        let size = Size::new(self.tile_size, self.tile_size);
        Rect::at(cell * self.tile_size - self.corner, size)
    }
}
