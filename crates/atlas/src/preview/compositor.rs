//! Drawing the pixels of each distinct cell from its stack of layers.
//!
//! A pixel's *shade* says how it is lit at night: a level of lamplight from [`MOONLIT`] up to [`FULL_LIGHT`],
//! or else [`GLOWING`].

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::lamplight::{FULL_LIGHT, LightMaps};
use super::stacks::{Layer, Stacks};
use crate::color::{Color, Hour, Rgba};
use crate::png::palette::Palette;
use crate::tile_set::{TileId, TileSet};

/// The shade of a pixel that no lamp lights.
const MOONLIT: u32 = 0;
/// The shade of a pixel that keeps its day colour. It is the highest, so that no lamp changes it.
const GLOWING: u32 = 7;
const SHADE_COUNT: u32 = GLOWING + 1;

/// A pixel while it is being drawn: an index among the compositor's colours, and a shade. Both are packed
/// into one integer, so that a pixel can index a table and the loops over a cell can be vectorised.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shaded(u32);

impl Shaded {
    const CLEAR: Self = Self::new(0, MOONLIT);

    const fn new(color_index: usize, shade: u32) -> Self {
        Self(color_index as u32 * SHADE_COUNT + shade)
    }

    fn color_index(self) -> usize {
        (self.0 / SHADE_COUNT) as usize
    }

    fn shade(self) -> u32 {
        self.0 % SHADE_COUNT
    }

    /// The same colour, in `shade` if that is brighter than its own.
    fn brightened(self, shade: u32) -> Self {
        Self::new(self.color_index(), self.shade().max(shade))
    }
}

/// The pixels of every distinct cell.
pub(super) struct DrawnCells {
    pub palette: Palette,
    /// Indices into `palette`: cell after cell, each row by row.
    pub pixels: Vec<u32>,
}

/// Draws each of the distinct stacks, in their order. Cells are `side` pixels a side.
pub(super) fn draw_cells(
    stacks: &Stacks,
    tiles: &TileSet,
    light_maps: &LightMaps,
    side: usize,
    hour: Hour,
) -> DrawnCells {
    let mut compositor = Compositor::new(tiles);
    let mut pixels = vec![Shaded::CLEAR; stacks.distinct.len() * side * side];
    for (cell, stack) in pixels.chunks_mut(side * side).zip(&stacks.distinct) {
        for layer in stack {
            match *layer {
                Layer::Tile(tile) => compositor.paste(tile, MOONLIT, cell),
                Layer::Glow(tile) => compositor.paste(tile, GLOWING, cell),
                Layer::Light(light_map) => apply_light(light_maps.get(light_map), cell),
            }
        }
    }
    compositor.finish(pixels, hour)
}

/// Raises each pixel of `cell` to at least the level of light that `light_map` has for it.
fn apply_light(light_map: &[u8], cell: &mut [Shaded]) {
    for (pixel, level) in cell.iter_mut().zip(light_map) {
        *pixel = pixel.brightened(u32::from(*level));
    }
}

/// Lays tiles over one another, and keeps the list of the colours that this makes.
struct Compositor<'a> {
    tiles: &'a TileSet,
    /// [`Color::CLEAR`] is the first.
    colors: IndexSet<Color, FxBuildHasher>,
    /// For each tile, its own colours as moonlit pixels.
    tile_colors: Vec<Vec<Shaded>>,
}

impl<'a> Compositor<'a> {
    fn new(tiles: &'a TileSet) -> Self {
        let mut colors = IndexSet::from_iter([Color::CLEAR]);
        let mut moonlit = |color: &Color| Shaded::new(colors.insert_full(*color).0, MOONLIT);
        let tile_colors = tiles
            .iter()
            .map(|tile| tile.colors().iter().map(&mut moonlit).collect())
            .collect();
        Self {
            tiles,
            colors,
            tile_colors,
        }
    }

    /// Lays the first frame of a tile over a cell.
    fn paste(&mut self, id: TileId, shade: u32, cell: &mut [Shaded]) {
        let tile = &self.tiles[id];
        let tile_colors = &self.tile_colors[id.index()];
        let pixels = tile
            .frame(0)
            .iter()
            .map(|pixel| tile_colors[usize::from(*pixel)]);
        let pairs = cell.iter_mut().zip(pixels);

        // Few tiles need blending, and the others are much faster without it.
        if tile.is_opaque() {
            for (below, top) in pairs {
                *below = top.brightened(shade);
            }
        } else if !tile.colors().iter().any(|color| color.is_translucent()) {
            for (below, top) in pairs {
                *below = if top == Shaded::CLEAR {
                    *below
                } else {
                    top.brightened(shade)
                };
            }
        } else {
            for (below, top) in pairs {
                if top != Shaded::CLEAR {
                    let blended = self
                        .color_of(top.brightened(shade))
                        .over(self.color_of(*below));
                    *below = Shaded::new(self.colors.insert_full(blended).0, MOONLIT);
                }
            }
        }
    }

    /// A pixel's colour, before lamplight.
    fn color_of(&self, pixel: Shaded) -> Color {
        let color = self.colors[pixel.color_index()];
        if pixel.shade() == GLOWING {
            Color::steady(color.day)
        } else {
            color
        }
    }

    /// Turns pixels into their final colours. The palette holds only the colours that occur. Few colours ever
    /// appear in lamplight, so most night previews stay within the 256 colours of an indexed PNG.
    fn finish(self, pixels: Vec<Shaded>, hour: Hour) -> DrawnCells {
        let mut final_colors = IndexSet::<Rgba, FxBuildHasher>::default();
        let mut final_indices = vec![None; self.colors.len() * SHADE_COUNT as usize];
        let final_index = |pixel: Shaded| {
            *final_indices[pixel.0 as usize].get_or_insert_with(|| {
                final_colors.insert_full(self.final_color(pixel, hour)).0 as u32
            })
        };
        DrawnCells {
            pixels: pixels.into_iter().map(final_index).collect(),
            palette: Palette::new(final_colors),
        }
    }

    fn final_color(&self, pixel: Shaded, hour: Hour) -> Rgba {
        let color = self.color_of(pixel);
        match hour {
            Hour::Day => color.day,
            Hour::Night => color.lamplit(pixel.shade(), FULL_LIGHT),
        }
    }
}
