//! Resolving one warp.

use runtime::{Cell, MapKind, Side, WarpTarget};
use rustc_hash::FxHashSet;
use source::{Code, Diagnostics, Spanned};
use world::{Destination, Landing, MapId, Warp, WarpKind};

use super::landings::Lander;
use super::links::Target;
use crate::names::Unresolved;

/// Resolves a warp of the map `from`.
pub(super) fn resolve_warp(
    lander: &mut Lander,
    from: MapId,
    warp: &Warp,
    diagnostics: &mut Diagnostics,
) -> Target {
    let mut found = Diagnostics::default();
    let target = find_target(lander, from, warp, &mut found);
    for diagnostic in found.iter_mut() {
        // People do not read a map editor's file as text, so the message must say which object is
        // meant.
        if let WarpKind::Imported { title, .. } = &warp.kind {
            diagnostic.message = format!("{title}: {}", diagnostic.message);
            diagnostic.map = None;
            diagnostic.cells.clear();
        }
        if diagnostic.map.is_none() {
            diagnostic.on(&lander.survey.maps[from].name, warp.all_cells());
        }
    }
    diagnostics.append(found);
    target
}

fn find_target(
    lander: &mut Lander,
    from: MapId,
    warp: &Warp,
    diagnostics: &mut Diagnostics,
) -> Target {
    let map = lander.survey.maps[from];
    let is_indoors = map.kind == MapKind::Interior;
    let is_external = lander.names.rules.externals.contains(&warp.to.text);
    if warp.is_ignored() {
        return Ok(WarpTarget::External);
    }
    match &warp.to.destination {
        // A lift, and `leave` indoors, keep their meaning even if they are listed as externals.
        Destination::Lift(floors) => land_on_floors(lander, floors, diagnostics),
        Destination::Leave if is_indoors => Ok(WarpTarget::Leave),
        _ if is_external => Ok(WarpTarget::External),
        Destination::Floor(floor) if is_indoors => {
            land_at_stair(lander, from, warp, floor, diagnostics).map(WarpTarget::Floor)
        }
        Destination::Leave | Destination::Floor(_) => {
            let message = format!("`{}` works only in an interior", warp.to.text.trim());
            diagnostics.error(Code::UnknownDestination, warp.to.span, message);
            Err(Unresolved::UNKNOWN_MAP)
        }
        Destination::Place(_) => lander
            .land_on_place(&warp.to, map.policy, diagnostics)
            .map(WarpTarget::Place),
    }
}

/// Lands south of the stair of `floor_name` that leads back to the map `from`.
fn land_at_stair(
    lander: &mut Lander,
    from: MapId,
    stair: &Warp,
    floor_name: &str,
    diagnostics: &mut Diagnostics,
) -> Result<Landing, Unresolved> {
    let maps = lander.survey.maps;
    let to = lander
        .names
        .find_map(floor_name, &stair.to.text, stair.to.span, diagnostics)?;
    let mut own_cells = FxHashSet::<Cell>::default();
    if to == from {
        own_cells.extend(&stair.cells);
    }
    let column = stair.cells.first().map_or(0, |cell| cell.x);

    let floor = lander.floor(to);
    let Some(stair_back) = floor.stair_to(from, column, |cell| own_cells.contains(&cell)) else {
        if !floor.error_may_hide_a_stair {
            let message = format!(
                "`{}` has no stair that leads back to `{}`",
                maps[to].name, maps[from].name
            );
            diagnostics.error(Code::UnknownDestination, stair.to.span, message);
        }
        return Err(Unresolved::on(to));
    };
    let foot = stair_back.with(stair_back.value.toward(Side::South));
    lander.land(
        to,
        foot,
        "the foot of the stair",
        Some(stair.to.span),
        diagnostics,
    )
}

/// Lands on every floor of a lift. All floors are tried even after a failure, so that each reports its
/// own error.
fn land_on_floors(
    lander: &mut Lander,
    floors: &[Spanned<String>],
    diagnostics: &mut Diagnostics,
) -> Target {
    let mut landings = Vec::new();
    for floor in floors {
        if let Ok(landing) = land_at_lift(lander, floor, diagnostics) {
            landings.push(landing);
        }
    }
    if landings.len() < floors.len() {
        return Err(Unresolved::UNKNOWN_MAP);
    }
    Ok(WarpTarget::Lift(landings))
}

/// Lands south of a floor's first lift.
fn land_at_lift(
    lander: &mut Lander,
    floor: &Spanned<String>,
    diagnostics: &mut Diagnostics,
) -> Result<Landing, Unresolved> {
    let to = lander
        .names
        .find_map(&floor.value, &floor.value, floor.span, diagnostics)?;
    let Some(lift) = lander.floor(to).lift else {
        let map = lander.survey.maps[to];
        if !map.source.unknowns.warps {
            let message = format!("`{}` has no lift `L` to step out of", map.name);
            diagnostics.error(Code::UnknownDestination, floor.span, message);
        }
        return Err(Unresolved::on(to));
    };
    let in_front = lift.with(lift.value.toward(Side::South));
    lander.land(
        to,
        in_front,
        "the floor before the lift",
        Some(floor.span),
        diagnostics,
    )
}
