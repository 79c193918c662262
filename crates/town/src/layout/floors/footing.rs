//! The ground under the floors. The gate checks that under other objects, but cannot see it under a floor.

use ground::OverlayLetters;
use kit::Catalog;
use runtime::{Cell, Height};
use source::{Code, Diagnostics, Reported};
use world::{ChangingGround, Floor, FloorKind, Map, condition_text};

/// The level that the building of each floor stands at. That is an error unless all its ground can be
/// walked on and is at that level, whenever the building is there.
pub(super) fn levels_under(
    map: &Map,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) -> Vec<Result<Height, Reported>> {
    let mut ground = map.changing_ground();
    let overlays = OverlayLetters::new(catalog);
    let level_under = |floor| level_under(map, floor, &mut ground, &overlays, diagnostics);
    map.floors.iter().map(level_under).collect()
}

fn level_under(
    map: &Map,
    floor: &Floor,
    ground: &mut ChangingGround,
    overlays: &OverlayLetters,
    diagnostics: &mut Diagnostics,
) -> Result<Height, Reported> {
    if map.source.unknowns.ground {
        return Err(Reported);
    }
    let building = &map.objects[floor.building];
    let mut cells: Vec<Cell> = building.blocked_cells().collect();
    if let FloorKind::Roof(roof) = &floor.kind {
        cells.extend(map.objects[roof.stair].footprint.cells());
    }
    let mut level = None;
    for cell in cells {
        for under in ground.all(cell, &building.when) {
            // Stairs, ledges and bridges are drawn over the ground, and would show on the floor.
            let is_overlay = overlays.get(under.letter).is_some();
            let complaint = if is_overlay || !map.collision.legend.walks(under.letter) {
                format!("stands on {} at {cell}", map.letter_name(under.letter))
            } else if under.height != *level.get_or_insert(under.height) {
                format!("stands on more than one height, at {cell}")
            } else {
                continue;
            };
            let message = format!("{} {complaint}", building.title());
            let diagnostic =
                diagnostics.error(Code::BadGround, map.source.span(building.entry), message);
            if is_overlay {
                let (key, part) = match floor.kind {
                    FloorKind::Room(_) => ("cutaway", "room"),
                    FloorKind::Roof(_) => ("stair", "roof"),
                };
                diagnostic
                    .note(format!(
                        "`{key}` makes ground of its {part}, and that cannot lie over a pier, a bridge, stairs or a ledge"
                    ))
                    .help(format!(
                        "paint a plain terrain under the whole building, or do without `{key}`"
                    ));
            }
            if let Some(when) = &under.when {
                diagnostic.note(format!(
                    "the ground is like that when `{}`",
                    condition_text(when)
                ));
            }
            return Err(diagnostic.on(&map.name, [cell]).reported());
        }
    }
    // There is no level only if the building's `when` can never hold.
    Ok(level.unwrap_or_default())
}
