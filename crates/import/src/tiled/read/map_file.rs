//! Reads a map's file from top to bottom: its name, its size, its layers, and then its cells.

use std::num::NonZeroU16;

use rayon::prelude::*;
use runtime::{Cell, Grid, MapKind, Rect};
use source::{Diagnostics, FileId, Files, Name, Sources, Span, composed};
use typed_index_collections::TiVec;
use world::Map;

use super::area::Area;
use super::contents::MapContents;
use super::context::MapFile;
use super::layers::read_layers;
use super::limits::{CellBudget, check_size, check_warp_cells, read_size};
use super::markers::{WarpCells, WarpMarker, WarpMarkerId};
use super::rasterize::{LEGEND, Rasterizer, SOLID};
use super::tiled_map::TiledMap;
use super::unread::UnreadFeature;
use crate::paths::{file_name, has_ending, without_ending};
use crate::tiled::geometry::Vector;
use crate::tiled::parse::{Element, ParseError, ParseResult, parse};
use crate::tiled::rules::{Naming, Rules};
use crate::tiled::tilesets::FileCache;

/// Reads maps in parallel. JSON and XML files that are not Tiled maps are skipped.
pub(crate) fn read_maps(
    map_files: &[FileId],
    rules: &Rules,
    files: &dyn Files,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<TiledMap> {
    let cache = FileCache::new(files, rules);
    let (maps, reports): (Vec<_>, Vec<_>) = map_files
        .par_iter()
        .map(|&id| {
            let file = MapFile {
                id,
                path: &sources[id].path,
                rules,
                cache: &cache,
            };
            let mut report = Diagnostics::default();
            (read_file(&file, sources, &mut report), report)
        })
        .unzip();
    for report in reports {
        diagnostics.append(report);
    }
    maps.into_iter().flatten().collect()
}

/// `None` for a JSON or XML file that is not a Tiled map. A map with an error is reported, and replaced by
/// [`TiledMap::unreadable`].
fn read_file(file: &MapFile, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<TiledMap> {
    let mut name = name_from_path(file);
    let Some(text) = sources.text(file.id, diagnostics) else {
        return Some(TiledMap::unreadable(name, file.id));
    };
    let top = match parse(text) {
        Ok(top) if top.tag == "map" => Ok(top),
        Ok(_) if has_ending(file.path, &["json", "xml"]) => return None,
        Ok(top) => Err(top.error("this is not a Tiled map")),
        Err(error) => Err(error),
    };
    let map = top.and_then(|top| {
        if let Naming::Property(property) = &file.rules.naming {
            name = name_from_property(&top, property)?;
        }
        read_map(&top, name.clone(), file)
    });
    match map {
        Ok(map) => Some(map),
        Err(error) => Some(report_unreadable(error, name, file.id, diagnostics)),
    }
}

fn report_unreadable(
    error: ParseError,
    name: Name,
    file: FileId,
    diagnostics: &mut Diagnostics,
) -> TiledMap {
    diagnostics
        .error(error.code, Span::new(file, error.bytes), error.message)
        .on(&name, []);
    TiledMap::unreadable(name, file)
}

/// A map's name as its path gives it. A map that is named by a property has its file's stem as its name until
/// that property has been read.
fn name_from_path(file: &MapFile) -> Name {
    let name = match file.rules.naming {
        Naming::Path => file.path,
        Naming::Stem | Naming::Property(_) => without_ending(file_name(file.path)),
    };
    composed(name).into()
}

fn name_from_property(top: &Element, property: &str) -> ParseResult<Name> {
    match top.property(property) {
        Some(name) if !name.is_empty() => Ok(name.into()),
        _ => Err(top.error(format!(
            "this map has no property `{property}` to be named by"
        ))),
    }
}

fn read_map(top: &Element, name: Name, file: &MapFile) -> ParseResult<TiledMap> {
    check_supported(top, &name)?;
    let cell_size = read_cell_size(top)?;
    let mut budget = CellBudget::new();
    let mut contents = read_layers(top, cell_size, file, &mut budget)?;

    let bounds = read_bounds(top, contents.chunk_bounds)?;
    let mut rasterizer = Rasterizer {
        map: top,
        bounds,
        cell_size,
        budget,
    };
    let terrain = rasterize_terrain(&mut contents, &mut rasterizer)?;
    let warp_markers = rasterize_warps(contents.warp_markers, &mut rasterizer)?;

    let has_solid_cells = terrain.values().contains(&SOLID);
    let mut map = Map::new(name, MapKind::Town, file.id, terrain, LEGEND.clone());
    map.source.origin = bounds.corner();
    let mut spot_markers = contents.named_objects;
    spot_markers.extend(contents.named_layers);
    Ok(TiledMap {
        map,
        cell_size,
        warp_markers,
        spot_markers,
        has_solid_cells,
        has_object_properties: contents.has_object_properties,
        unread: contents.unread,
    })
}

/// Refuses a map that no warp could name, or that is no square grid.
fn check_supported(top: &Element, name: &str) -> ParseResult<()> {
    if name.contains([':', '#']) {
        return Err(top.error(format!(
            "the name `{name}` holds `:` or `#`, so no destination can name it"
        )));
    }
    match top.attribute("orientation") {
        None | Some("orthogonal") => Ok(()),
        Some(other) => Err(top.error(format!(
            "this map's `orientation` is `{other}`, and forge checks only `orthogonal` maps"
        ))),
    }
}

fn read_cell_size(top: &Element) -> ParseResult<Vector> {
    let width: NonZeroU16 = top.required_number("tilewidth")?;
    let height: NonZeroU16 = top.required_number("tileheight")?;
    Ok(Vector::new(width.get().into(), height.get().into()))
}

/// An infinite map reaches as far as its tiles, and any other has the size that it says.
fn read_bounds(top: &Element, chunk_bounds: Option<Rect>) -> ParseResult<Rect> {
    let is_infinite = matches!(top.attribute("infinite"), Some("1" | "true"));
    if is_infinite && let Some(bounds) = chunk_bounds {
        check_size(bounds.size(), top)?;
        return Ok(bounds);
    }
    Ok(Rect::at(Cell::default(), read_size(top)?))
}

/// The map's terrain letters. Shapes that seem meant to block a walker, but whose cells stay open, are
/// recorded in `contents` for a warning.
fn rasterize_terrain(
    contents: &mut MapContents,
    rasterizer: &mut Rasterizer,
) -> ParseResult<Grid<u8>> {
    let terrain = rasterizer.terrain(&contents.solids)?;
    let letters = terrain.letters;
    if let Some(span) = rasterizer.first_on_open_cell(&terrain.thin_shapes, &letters)? {
        contents.note_unread(UnreadFeature::ThinSolidShape, span);
    }
    if let Some(span) = rasterizer.first_on_open_cell(&contents.open_collision_shapes, &letters)? {
        contents.note_unread(UnreadFeature::CollisionShapesOnOpenTile, span);
    }
    Ok(letters)
}

fn rasterize_warps(
    markers: TiVec<WarpMarkerId, WarpMarker<Area>>,
    rasterizer: &mut Rasterizer,
) -> ParseResult<TiVec<WarpMarkerId, WarpMarker<WarpCells>>> {
    let mut rasterized = TiVec::new();
    let mut cell_count = 0;
    for marker in markers {
        let cells = rasterizer.warp_cells(&marker.place)?;
        // Each match may become a warp with a copy of the cells.
        cell_count += ((cells.own.len() + cells.beside.len()) * marker.matches.len()) as u64;
        check_warp_cells(cell_count, rasterizer.map)?;
        rasterized.push(marker.with_place(cells));
    }
    Ok(rasterized)
}
