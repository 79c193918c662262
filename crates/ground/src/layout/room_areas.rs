//! Fitting an interior's areas to its plan.

use kit::{Catalog, Overlay};
use runtime::{Cell, Rect};
use rustc_hash::FxHashMap;
use source::{Code, Diagnostics, Span};
use world::Map;

use super::areas::{Area, Areas};
use crate::placed::area::PlacedArea;
use crate::placed::room::Room;

/// Cuts each area to the cells that it can paint, and extends it to those that follow them. Its terrain
/// and its height reach different cells, so one that has both becomes two.
pub(super) fn fit_to_room(
    areas: &mut Areas,
    room: &Room,
    map: &Map,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    if areas.list.is_empty() {
        return;
    }
    let followers = Followers::new(room);
    for area in std::mem::take(&mut areas.list) {
        let shape = &area.placed.rects;
        let is_bridge = area.placed.overlay(catalog) == Some(Overlay::Bridge);
        let mut has_warning = shape.is_empty();
        if let Some(id) = area.placed.terrain {
            let terrain = &catalog.terrain[id];
            let mut rects = runs(shape, |cell| room.cells[cell].is_floor());
            if rects.is_empty() && !has_warning {
                has_warning = true;
                warn_of_missing_floor(shape, area.shape_span, map, diagnostics);
            } else if terrain.overlay.is_none() && terrain.walk {
                rects = runs(shape, |cell| room.cells[cell].has_own_ground());
                followers.extend(&mut rects, |_| true);
            } else if terrain.overlay.is_none() {
                followers.extend(&mut rects, |cell| room.can_be_wet(cell));
            }
            areas.list.push(Area {
                placed: PlacedArea {
                    rects,
                    level: if is_bridge { area.placed.level } else { None },
                    ..area.placed
                },
                height_span: if is_bridge { area.height_span } else { None },
                ..area
            });
        }
        if area.placed.level.is_some() && !is_bridge {
            let mut rects = runs(shape, |cell| room.cells[cell].has_own_ground());
            if rects.is_empty() && !has_warning {
                warn_of_missing_floor(shape, area.shape_span, map, diagnostics);
            }
            followers.extend(&mut rects, |_| true);
            areas.list.push(Area {
                placed: PlacedArea {
                    rects,
                    terrain: None,
                    ..area.placed
                },
                terrain_span: None,
                ..area
            });
        }
    }
}

fn warn_of_missing_floor(shape: &[Rect], span: Span, map: &Map, diagnostics: &mut Diagnostics) {
    diagnostics
        .warning(
            Code::NoEffect,
            span,
            "this area has no cell of the room's floor",
        )
        .note("terrain lies only on the plan's `.` and `,`, and a height on its rugs and pits too")
        .on(&map.name, shape.iter().flat_map(|rect| rect.cells()));
}

/// The cells of `shape` that are `wanted`, as runs along its rows.
fn runs(shape: &[Rect], wanted: impl Fn(Cell) -> bool) -> Vec<Rect> {
    let mut runs: Vec<Rect> = Vec::new();
    for cell in shape.iter().flat_map(|rect| rect.cells()) {
        if !wanted(cell) {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.y == cell.y && run.right() == cell.x => run.w += 1,
            _ => runs.push(Rect::of(cell)),
        }
    }
    runs
}

/// For each cell, the others whose source it is.
struct Followers(FxHashMap<Cell, Vec<Cell>>);

impl Followers {
    fn new(room: &Room) -> Self {
        let mut followers: FxHashMap<Cell, Vec<Cell>> = FxHashMap::default();
        for cell in room.cells.find(|kind| !kind.has_own_ground()) {
            if let Some(source) = room.sources[cell] {
                followers.entry(source).or_default().push(cell);
            }
        }
        Self(followers)
    }

    /// Adds to `rects` those of their cells' followers that are `wanted`.
    fn extend(&self, rects: &mut Vec<Rect>, wanted: impl Fn(Cell) -> bool) {
        let cells = rects.iter().flat_map(|rect| rect.cells());
        let followers = cells.filter_map(|cell| self.0.get(&cell)).flatten();
        let added: Vec<Cell> = followers.copied().filter(|cell| wanted(*cell)).collect();
        rects.extend(added.into_iter().map(Rect::of));
    }
}
