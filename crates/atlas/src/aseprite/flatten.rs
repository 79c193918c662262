//! Flattening the layers of an Aseprite file, frame by frame. A cel is what one layer holds in one frame.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use runtime::{Grid, Point, Rect, Size};

use super::blend::{BlendMode, multiply};
use super::brush::Brush;
use super::cel::Cel;
use super::cost::check_cost;
use super::document::{Document, Frame};
use super::header::Depth;
use super::layer::{Layer, LayerKind};
use super::tileset::TileFormat;
use crate::color::{CLEAR, Rgba};
use crate::picture::error::BadPicture;

/// Every frame as one picture. `is_shown` says which layers are drawn.
pub(super) fn flatten(
    document: &Document,
    is_shown: &[bool],
) -> Result<Vec<Grid<Rgba>>, BadPicture> {
    check_cost(document, is_shown)?;
    let flattener = Flattener {
        document,
        is_shown,
        tileset_pixels: unpack_tilesets(document, is_shown)?,
        children: children_by_group(document),
    };
    document
        .frames
        .iter()
        .map(|frame| flattener.draw_frame(frame))
        .collect()
}

/// The pixels of each tileset that a shown layer uses, by its id.
fn unpack_tilesets<'a>(
    document: &Document<'a>,
    is_shown: &[bool],
) -> Result<BTreeMap<u32, Cow<'a, [u8]>>, BadPicture> {
    let mut unpacked = BTreeMap::new();
    for (index, layer) in document.layers.iter().enumerate() {
        if let LayerKind::Tilemap { tileset: id } = layer.kind
            && is_shown[index]
            && let Entry::Vacant(entry) = unpacked.entry(id)
        {
            let tileset = document.tileset_of(layer)?;
            let length = tileset.area() as usize * document.header.depth.bytes_per_pixel();
            entry.insert(tileset.data.unpack(length)?);
        }
    }
    Ok(unpacked)
}

/// For each group that has a canvas of its own, the layers that are drawn on that canvas. The layers under
/// the key `None` are drawn directly on the frame.
fn children_by_group(document: &Document) -> BTreeMap<Option<usize>, Vec<usize>> {
    let mut children: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, layer) in document.layers.iter().enumerate() {
        let group = if document.header.composes_groups {
            layer.parent
        } else {
            None
        };
        children.entry(group).or_default().push(index);
    }
    children
}

/// What is worked out once for all the frames.
struct Flattener<'a> {
    document: &'a Document<'a>,
    is_shown: &'a [bool],
    tileset_pixels: BTreeMap<u32, Cow<'a, [u8]>>,
    children: BTreeMap<Option<usize>, Vec<usize>>,
}

impl Flattener<'_> {
    fn draw_frame(&self, frame: &Frame) -> Result<Grid<Rgba>, BadPicture> {
        let mut canvas = Grid::new(self.document.header.size, self.backdrop(frame));
        self.draw_children(None, frame, &mut canvas)?;
        Ok(canvas)
    }

    /// The colour of the pixels that no layer draws on.
    fn backdrop(&self, frame: &Frame) -> Rgba {
        let mut layers = self.document.layers.iter().zip(self.is_shown);
        let has_background = layers.any(|(layer, is_shown)| layer.is_background && *is_shown);
        // With a background layer shown, the palette's transparent index is drawn as an ordinary colour.
        if has_background && let Depth::Indexed { transparent } = self.document.header.depth {
            return frame.palette.get(transparent).unwrap_or(CLEAR);
        }
        CLEAR
    }

    fn draw_children(
        &self,
        group: Option<usize>,
        frame: &Frame,
        canvas: &mut Grid<Rgba>,
    ) -> Result<(), BadPicture> {
        for index in self.drawing_order(group, frame) {
            if self.children.contains_key(&Some(index)) {
                self.draw_group(index, frame, canvas)?;
            } else if self.is_shown[index]
                && let Some(cel) = frame.cels.get(&index)
            {
                self.draw_cel(cel, &self.document.layers[index], frame, canvas)?;
            }
        }
        Ok(())
    }

    /// The layers of a group from the bottom up. A cel's z-index moves it up or down by that many layers,
    /// counting hidden layers, but never under the background layer.
    fn drawing_order(&self, group: Option<usize>, frame: &Frame) -> Vec<usize> {
        let Some(children) = self.children.get(&group) else {
            return Vec::new();
        };
        let mut order: Vec<(i64, usize)> = (0..).zip(children.iter().copied()).collect();
        order.sort_by_key(|(height, index)| {
            let is_above_background = !self.document.layers[*index].is_background;
            let z_index = frame
                .cels
                .get(index)
                .map_or(0, |cel| i64::from(cel.z_index));
            (is_above_background, height + z_index, z_index)
        });
        order.into_iter().map(|(_, index)| index).collect()
    }

    /// Draws a group on a canvas of its own, and blends that as one layer.
    fn draw_group(
        &self,
        group: usize,
        frame: &Frame,
        canvas: &mut Grid<Rgba>,
    ) -> Result<(), BadPicture> {
        let mut group_canvas = Grid::new(canvas.size(), CLEAR);
        self.draw_children(Some(group), frame, &mut group_canvas)?;
        let layer = &self.document.layers[group];
        let brush = self.brush(frame, layer.mode, layer.opacity);
        for (below, color) in canvas.values_mut().iter_mut().zip(group_canvas.values()) {
            if *color != CLEAR {
                *below = brush.blend(*below, *color);
            }
        }
        Ok(())
    }

    fn draw_cel(
        &self,
        cel: &Cel,
        layer: &Layer,
        frame: &Frame,
        canvas: &mut Grid<Rgba>,
    ) -> Result<(), BadPicture> {
        let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
        let brush = self.brush(frame, layer.mode, opacity);
        match cel.content.tile_format {
            Some(format) => self.draw_tilemap(cel, format, layer, &brush, canvas),
            None => draw_image(cel, &brush, canvas),
        }
    }

    fn draw_tilemap(
        &self,
        cel: &Cel,
        format: TileFormat,
        layer: &Layer,
        brush: &Brush,
        canvas: &mut Grid<Rgba>,
    ) -> Result<(), BadPicture> {
        let tileset = self.document.tileset_of(layer)?;
        let pixels = &self.tileset_pixels[&tileset.id];
        let tile = tileset.tile_size;
        let grid = cel.content.size;
        let entries = cel
            .content
            .data
            .unpack(cel.content.area() as usize * format.entry_bytes)?;
        let covered = Rect::at(cel.corner, Size::new(grid.x * tile.x, grid.y * tile.y));
        for point in covered.clipped(canvas.bounds()).cells() {
            let Point { x, y } = point - cel.corner;
            let entry = format.entry(&entries, index_in(grid, Point::new(x / tile.x, y / tile.y)));
            let point_in_tile = Point::new(x % tile.x, y % tile.y);
            if let Some(index) = tileset.pixel_index(entry, format, point_in_tile) {
                brush.draw(pixels, index, &mut canvas[point]);
            }
        }
        Ok(())
    }

    fn brush<'f>(&self, frame: &'f Frame, mode: BlendMode, opacity: u8) -> Brush<'f> {
        Brush {
            depth: self.document.header.depth,
            palette: &frame.palette,
            mode,
            opacity,
        }
    }
}

fn draw_image(cel: &Cel, brush: &Brush, canvas: &mut Grid<Rgba>) -> Result<(), BadPicture> {
    let size = cel.content.size;
    let length = cel.content.area() as usize * brush.depth.bytes_per_pixel();
    let pixels = cel.content.data.unpack(length)?;
    for point in Rect::at(cel.corner, size).clipped(canvas.bounds()).cells() {
        brush.draw(
            &pixels,
            index_in(size, point - cel.corner),
            &mut canvas[point],
        );
    }
    Ok(())
}

/// The index of a point among all those of a rectangle of `size`, in reading order.
fn index_in(size: Size, point: Point) -> usize {
    point.y as usize * size.x as usize + point.x as usize
}
