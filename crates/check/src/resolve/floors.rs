//! An index of an interior's stairs and lifts, to find the one that a walker steps out of.

use std::collections::BTreeMap;

use runtime::{Cell, Legend};
use source::Spanned;
use world::{Map, MapId, WarpKind};

use crate::names::{Names, floors_of};

/// The stairs and lifts of one interior.
#[derive(Clone)]
pub(super) struct Floor {
    /// For each map that stairs lead to, the cells of those stairs, sorted by column and then by row.
    stairs: BTreeMap<MapId, Vec<Spanned<Cell>>>,
    /// Whether an error may hide a stair.
    pub error_may_hide_a_stair: bool,
    /// The lift that walkers step out of.
    pub lift: Option<Spanned<Cell>>,
}

impl Floor {
    pub(super) fn new(map: &Map, names: &Names) -> Self {
        let mut stairs = BTreeMap::<MapId, Vec<Spanned<Cell>>>::new();
        let mut error_may_hide_a_stair = map.source.unknowns.warps;
        for warp in &map.warps {
            if warp.kind == WarpKind::Lift {
                continue;
            }
            for name in floors_of(warp) {
                error_may_hide_a_stair |= names.is_missing_floor(name) || warp.is_left_off();
                if let Some(floor) = names.map_id(name) {
                    let span = map.source.span(warp.entry);
                    let cells = warp.cells.iter().map(|cell| Spanned::new(*cell, span));
                    stairs.entry(floor).or_default().extend(cells);
                }
            }
        }
        for cells in stairs.values_mut() {
            cells.sort_by_key(|cell| (cell.value.x, cell.value.y));
        }
        Self {
            stairs,
            error_may_hide_a_stair,
            lift: first_lift(map),
        }
    }

    /// The stair to the map `to` that is nearest to `column`. Of equally near stairs, the first in
    /// reading order is chosen.
    ///
    /// A stair that leads to its own floor does not lead to itself, so the cells for which `is_own`
    /// holds are passed over.
    pub(super) fn stair_to(
        &self,
        to: MapId,
        column: i32,
        is_own: impl Fn(Cell) -> bool,
    ) -> Option<Spanned<Cell>> {
        let stairs = self.stairs.get(&to)?;
        let split_at_column =
            |x: i32| stairs.split_at(stairs.partition_point(|stair| stair.value.x < x));
        let topmost_from_column = |x: i32| {
            let (_, from_there) = split_at_column(x);
            from_there
                .iter()
                .find(|stair| !is_own(stair.value))
                .copied()
        };

        let (to_the_west, _) = split_at_column(column);
        let last_in_west = to_the_west.iter().rfind(|stair| !is_own(stair.value));
        let west = last_in_west.and_then(|last| topmost_from_column(last.value.x));
        let east = topmost_from_column(column);
        let candidates = [west, east].into_iter().flatten();
        candidates
            .min_by_key(|stair| ((stair.value.x - column).abs(), stair.value.y, stair.value.x))
    }
}

/// The first cell with the plan's lift letter `L` whose warp is a lift. Failing that, the first such
/// cell whose lift has been replaced by an entry of the spec's `warps`.
fn first_lift(map: &Map) -> Option<Spanned<Cell>> {
    let mut lifts = Vec::new();
    for warp in &map.warps {
        for &cell in &warp.cells {
            if map.terrain_name(cell) == Legend::LIFT {
                lifts.push((warp, cell));
            }
        }
    }
    let (warp, cell) = lifts
        .into_iter()
        .min_by_key(|(warp, cell)| (warp.kind != WarpKind::Lift, cell.y, cell.x))?;
    Some(Spanned::new(cell, map.source.span(warp.entry)))
}
