//! Reads one layer of tiles.

use indexmap::IndexMap;
use runtime::{Cell, Rect};
use rustc_hash::FxBuildHasher;
use source::Spanned;
use world::EntryId;

use super::area::{Area, CellMask};
use super::contents::MapContents;
use super::context::LayerContext;
use super::limits::read_size;
use super::markers::{SpotMarker, WarpMarker};
use super::unread::UnreadFeature;
use crate::tiled::geometry::Vector;
use crate::tiled::parse::{Element, Gid, ParseResult, decode_tiles};
use crate::tiled::rules::WarpMatch;

/// The cells of one layer, grouped by what their tiles mean.
#[derive(Default)]
struct ClassifiedCells<'a> {
    /// Those that have any tile.
    filled: Vec<CellMask>,
    solid: Vec<CellMask>,
    /// Those whose tile has collision shapes, but is not solid.
    open_with_shapes: Vec<Cell>,
    /// By the tile's global id, without its flip bits.
    warp_tiles: IndexMap<Gid, WarpTile<'a>, FxBuildHasher>,
    /// Whether a solid tile is shown past its own cell.
    has_overhang: bool,
}

/// A tile whose properties match the `[tiled]` table's `warp` patterns, and the cells that have it.
struct WarpTile<'a> {
    matches: &'a [WarpMatch],
    cells: Vec<Cell>,
}

impl<'a> ClassifiedCells<'a> {
    /// Classifies the `tiles` of one block (see [`tile_blocks`]). `filled` has the block's rectangle, and
    /// which of its cells hold a tile.
    fn add_block(&mut self, tiles: &[Gid], filled: CellMask, context: LayerContext<'a>) {
        let may_overhang = context.tilesets.may_overhang(context.cell_size);
        // In most maps no tile is solid, is a warp or has collision shapes, so no cell's tile needs looking
        // up.
        if context.tilesets.affects_walking() || (context.is_solid && may_overhang) {
            self.look_up_tiles(tiles, filled.rect, context);
        } else if context.is_solid {
            self.solid.push(filled.clone());
        }
        self.filled.push(filled);
    }

    fn look_up_tiles(&mut self, tiles: &[Gid], rect: Rect, context: LayerContext<'a>) {
        let may_overhang = context.tilesets.may_overhang(context.cell_size);
        let mut is_set = Vec::with_capacity(tiles.len());
        for (cell, &gid) in rect.cells().zip(tiles) {
            let tile = context.tilesets.find(gid);
            let info = tile.and_then(|tile| tile.info);
            let is_solid =
                (context.is_solid && !gid.is_empty()) || info.is_some_and(|info| info.is_solid);
            is_set.push(is_solid);
            if is_solid && may_overhang {
                self.has_overhang |= tile.is_some_and(|tile| tile.overhangs(context.cell_size));
            }

            let Some(info) = info else { continue };
            if !is_solid && !info.collision_shapes.is_empty() {
                self.open_with_shapes.push(cell);
            }
            if !info.warp_matches.is_empty() {
                let warp_tile = self.warp_tiles.entry(gid.unflipped()).or_insert(WarpTile {
                    matches: &info.warp_matches,
                    cells: Vec::new(),
                });
                warp_tile.cells.push(cell);
            }
        }
        self.solid.push(CellMask { rect, is_set });
    }

    /// The first cell with a tile, in reading order.
    fn first_filled(&self) -> Option<Cell> {
        self.filled
            .iter()
            .filter_map(|mask| mask.cells().next())
            .min_by_key(|cell| (cell.y, cell.x))
    }
}

/// The elements that hold a layer's tiles: its chunks if the map is infinite, or else the layer
/// itself. An empty layer of an infinite map has none.
pub(super) fn tile_blocks(layer: &Element) -> Vec<&Element> {
    let mut blocks: Vec<&Element> = layer.children_tagged("chunk").collect();
    if !layer.text.is_empty() || layer.child("tile").is_some() {
        blocks.push(layer);
    }
    blocks
}

pub(super) fn read_tile_layer(
    layer: &Element,
    context: LayerContext,
    contents: &mut MapContents,
) -> ParseResult<()> {
    let cells = classify_cells(layer, context, &mut contents.chunk_bounds)?;
    let first_filled = cells.first_filled();
    let entry = contents.next_entry(context.file.span(layer));
    let name = layer.attribute("name").unwrap_or_default();

    contents.solids.push(entry.with(Area::Masks(cells.solid)));
    let open_with_shapes = entry.with(Area::Cells(cells.open_with_shapes));
    contents.open_collision_shapes.push(open_with_shapes);
    if cells.has_overhang {
        contents.note_unread(UnreadFeature::OverhangingTile, entry.span);
    }
    for warp_tile in cells.warp_tiles.into_values() {
        let marker = tile_marker(warp_tile, name, entry);
        contents.warp_markers.push(marker);
    }

    let mut warp_marker = None;
    let matches = context.file.rules.warp.matches(&layer.property_refs());
    if !matches.is_empty() {
        warp_marker = Some(contents.warp_markers.push_and_get_key(WarpMarker {
            title: format!("the layer `{name}`"),
            ids: vec![name.to_owned()],
            entry,
            matches,
            place: Area::Masks(cells.filled),
        }));
    }
    if !name.is_empty()
        && let Some(cell) = first_filled
    {
        contents.named_layers.push(SpotMarker {
            name: name.to_owned(),
            cell,
            entry,
            warp_marker,
        });
    }
    Ok(())
}

/// Decodes and classifies a layer's tiles, and grows `chunk_bounds` to hold the tiles that are in chunks.
fn classify_cells<'a>(
    layer: &Element,
    context: LayerContext<'a>,
    chunk_bounds: &mut Option<Rect>,
) -> ParseResult<ClassifiedCells<'a>> {
    let shift = (context.offset / context.cell_size).round();
    let mut cells = ClassifiedCells::default();
    for block in tile_blocks(layer) {
        let rect = Rect::at(block_corner(block)? + shift, read_size(block)?);
        let tiles = decode_tiles(layer, block, rect.area() as usize)?;
        let is_set = tiles.iter().map(|gid| !gid.is_empty()).collect();
        let filled = CellMask { rect, is_set };
        if block.tag == "chunk"
            && let Some(bounds) = filled.cells().map(Rect::of).reduce(Rect::union)
        {
            *chunk_bounds = Some(chunk_bounds.unwrap_or(bounds).union(bounds));
        }
        cells.add_block(&tiles, filled, context);
    }
    Ok(cells)
}

fn block_corner(block: &Element) -> ParseResult<Cell> {
    let x = block.number("x")?.unwrap_or(0);
    let y = block.number("y")?.unwrap_or(0);
    // `floor` clamps the corner to the range in which sums of cells cannot overflow.
    Ok(Vector::from(Cell::new(x, y)).floor())
}

fn tile_marker(tile: WarpTile, layer_name: &str, entry: Spanned<EntryId>) -> WarpMarker<Area> {
    let first = tile.cells[0];
    WarpMarker {
        title: format!("the tile at {first} of the layer `{layer_name}`"),
        ids: vec![layer_name.to_owned(), format!("{},{}", first.x, first.y)],
        entry,
        matches: tile.matches.to_vec(),
        place: Area::Cells(tile.cells),
    }
}
