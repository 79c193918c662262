//! Walks a map's groups and layers, and hands each layer to the reader of its kind.

use runtime::{Cell, Rect};
use rustc_hash::FxHashSet;

use super::contents::MapContents;
use super::context::{LayerContext, MapFile};
use super::limits::{CellBudget, read_size};
use super::object_layer::read_object_layer;
use super::tile_layer::{read_tile_layer, tile_blocks};
use super::unread::UnreadFeature;
use crate::tiled::geometry::Vector;
use crate::tiled::parse::{Element, ParseResult};
use crate::tiled::rules::WarpMatch;

const LAYER_TAGS: [&str; 4] = ["group", "layer", "objectgroup", "imagelayer"];

/// Gathers the contents of `map`, whose cells are `cell_size` pixels large.
pub(super) fn read_layers(
    map: &Element,
    cell_size: Vector,
    file: &MapFile,
    budget: &mut CellBudget,
) -> ParseResult<MapContents> {
    let tilesets = file.cache.tilesets_of(map, file.path)?;
    let mut layers = Vec::new();
    collect_layers(map, &mut layers);
    spend_budget_on_tile_layers(&layers, budget)?;
    let layer_names = layers
        .iter()
        .filter_map(|layer| layer.attribute("name"))
        .collect();

    let context = LayerContext {
        file,
        tilesets: &tilesets,
        cell_size,
        offset: Vector::ZERO,
        is_solid: false,
    };
    let mut contents = MapContents::default();
    note_warp_without_cells(map, file, &mut contents);
    read_group(map, context, &layer_names, &mut contents)?;
    Ok(contents)
}

fn child_layers(group: &Element) -> impl Iterator<Item = &Element> {
    let children = group.children.iter();
    children.filter(|child| LAYER_TAGS.contains(&child.tag.as_str()))
}

/// Adds every layer in a group, at any depth.
fn collect_layers<'a>(group: &'a Element, layers: &mut Vec<&'a Element>) {
    for layer in child_layers(group) {
        layers.push(layer);
        collect_layers(layer, layers);
    }
}

/// Takes the cells of all tile layers out of the budget at the start, so that a map with too many cells is
/// refused before any layer is decompressed.
fn spend_budget_on_tile_layers(layers: &[&Element], budget: &mut CellBudget) -> ParseResult<()> {
    for layer in layers.iter().filter(|layer| layer.tag == "layer") {
        for block in tile_blocks(layer) {
            let rect = Rect::at(Cell::default(), read_size(block)?);
            budget.spend(rect.area(), block)?;
        }
    }
    Ok(())
}

/// Reads the layers of a group, or of the map itself. `layer_names` are those of the whole map.
fn read_group(
    group: &Element,
    outer: LayerContext,
    layer_names: &FxHashSet<&str>,
    contents: &mut MapContents,
) -> ParseResult<()> {
    let file = outer.file;
    for layer in child_layers(group) {
        let offset = Vector::new(
            layer.pixels("offsetx")?.unwrap_or(0.0),
            layer.pixels("offsety")?.unwrap_or(0.0),
        );
        let is_named_solid = layer
            .attribute("name")
            .is_some_and(|name| file.rules.solid.is_solid_layer(name, layer_names));
        let context = LayerContext {
            offset: outer.offset + offset,
            is_solid: outer.is_solid || is_named_solid,
            ..outer
        };
        if layer.tag != "layer" {
            note_warp_without_cells(layer, file, contents);
        }
        match layer.tag.as_str() {
            "group" => read_group(layer, context, layer_names, contents)?,
            "layer" => read_tile_layer(layer, context, contents)?,
            "objectgroup" => read_object_layer(layer, context, contents)?,
            "imagelayer" if context.is_solid => {
                contents.note_unread(UnreadFeature::SolidImageLayer, file.span(layer));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Records a warning if `element` has properties that match the `warp` patterns. The element is a map, a
/// group, an object layer or an image layer, none of which has cells that could be a warp.
fn note_warp_without_cells(element: &Element, file: &MapFile, contents: &mut MapContents) {
    let matches = file.rules.warp.matches(&element.property_refs());
    let is_complete = |found: &WarpMatch| matches!(found, WarpMatch::Complete { .. });
    if matches.iter().any(is_complete) {
        contents.note_unread(UnreadFeature::WarpWithoutCells, file.span(element));
    }
}
