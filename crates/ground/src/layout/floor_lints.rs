//! `no-effect`: scatter and areas that lie wholly on floors, which neither reaches.

use kit::Catalog;
use runtime::{Cell, Rect};
use source::{Code, Diagnostics, Span};
use world::{FloorKind, Map, Object};

use crate::layout::areas::Areas;
use crate::placed::area::PlacedArea;

/// Warns if the shape of an entry of `scatter` lies wholly on buildings with floors. Returns whether it does.
pub(super) fn warn_of_scatter_on_floors(
    map: &Map,
    shape: &[Rect],
    span: Span,
    diagnostics: &mut Diagnostics,
) -> bool {
    let Some(building) = building_over(map, shape) else {
        return false;
    };
    let message = format!(
        "scatter keeps off walked roofs and cutaways, and all of this shape is on {}",
        building.title()
    );
    diagnostics
        .warning(Code::NoEffect, span, message)
        .help("place these as `props`");
    true
}

/// Warns of each area whose terrain is wholly under floors that are always there.
pub(super) fn warn_of_areas_under_floors(
    map: &Map,
    areas: &Areas,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if map.floors.is_empty() || map.source.unknowns.ground {
        return;
    }
    for (index, area) in areas.list.iter().enumerate() {
        let placed = &area.placed;
        // A height, or a terrain over one that would not do, gives the building ground to stand on.
        let mut earlier = areas.list[..index].iter().map(|area| &area.placed);
        if placed.level.is_none()
            && is_plain(placed, catalog)
            && let Some((building, kind)) = floor_over(map, &placed.rects)
            && !earlier.any(|other| !is_plain(other, catalog) && overlap(other, placed))
        {
            let (part, help) = match kind {
                FloorKind::Roof(_) => ("roof", "its `roof` and `color` give the paving"),
                FloorKind::Room(_) => ("floor", "its key `floor` gives the floor"),
            };
            let message = format!(
                "all of this area is under the {part} of {}, so it is not seen",
                building.title()
            );
            diagnostics
                .warning(Code::NoEffect, area.shape_span, message)
                .help(help);
        }
    }
}

/// Whether a floor may lie on what an area paints.
fn is_plain(area: &PlacedArea, catalog: &Catalog) -> bool {
    area.terrain.is_none_or(|id| {
        let terrain = &catalog.terrain[id];
        terrain.overlay.is_none() && catalog.legend.walks(terrain.letter)
    })
}

fn overlap(first: &PlacedArea, second: &PlacedArea) -> bool {
    let meets = |rect: &Rect| {
        second
            .rects
            .iter()
            .any(|other| rect.clipped(*other).area() > 0)
    };
    first.rects.iter().any(meets)
}

/// What `find` gives for a shape's first cell, if it gives something for every cell.
fn on_every_cell<T>(shape: &[Rect], find: impl Fn(Cell) -> Option<T>) -> Option<T> {
    let mut cells = shape.iter().flat_map(|rect| rect.cells());
    let first = find(cells.next()?)?;
    cells.all(|cell| find(cell).is_some()).then_some(first)
}

fn building_over<'a>(map: &'a Map, shape: &[Rect]) -> Option<&'a Object> {
    on_every_cell(shape, |cell| {
        map.floors.iter().find_map(|floor| {
            let building = &map.objects[floor.building];
            (building.footprint.has(cell) || has_floor_on(map, &floor.kind, cell))
                .then_some(building)
        })
    })
}

fn floor_over<'a>(map: &'a Map, shape: &[Rect]) -> Option<(&'a Object, &'a FloorKind)> {
    on_every_cell(shape, |cell| {
        map.floors.iter().find_map(|floor| {
            let building = &map.objects[floor.building];
            let is_covered = building.when.is_none() && has_floor_on(map, &floor.kind, cell);
            is_covered.then_some((building, &floor.kind))
        })
    })
}

fn has_floor_on(map: &Map, floor: &FloorKind, cell: Cell) -> bool {
    match floor {
        FloorKind::Roof(roof) => {
            roof.cells.has(cell) || map.objects[roof.stair].footprint.has(cell)
        }
        FloorKind::Room(room) => room.cells.has(cell),
    }
}
