//! The `invisible` warning, for a letter of the plan whose fitting the kit lacks.

use std::collections::BTreeMap;

use kit::{Catalog, FittingRole};
use runtime::Cell;
use source::{Code, Diagnostics};
use world::Map;

use super::plan::PlanSource;
use crate::placed::fittings::{STAIRS_AND_LIFT, bridges, windows};
use crate::placed::input::InteriorRenderInput;
use crate::placed::letters::{MAT, PIT, RUG, visible_letters};

/// The letters on the floor that always take the same fitting.
const FLOOR_FITTINGS: [(u8, FittingRole); 3] = [
    (RUG, FittingRole::Rug),
    (MAT, FittingRole::Mat),
    (PIT, FittingRole::Pit),
];

/// Warns once of each fitting that is missing, at the first cell that needs it.
pub(super) fn warn_of_missing_fittings(
    map: &Map,
    input: &InteriorRenderInput,
    plan: PlanSource,
    catalog: &Catalog,
    diagnostics: &mut Diagnostics,
) {
    for (role, cell) in missing_fittings(input, catalog) {
        let fitting = role.name();
        let message = format!(
            "the {} at {cell} needs the fitting `{fitting}`, and the kit has none",
            map.terrain_name(cell)
        );
        diagnostics
            .warning(Code::Invisible, plan.span(cell), message)
            .help(format!("add `[fittings.{fitting}]` to the kit"))
            .on(&map.name, [cell]);
    }
}

/// Each fitting that the plan needs and the kit lacks, with the first cell that needs it. The plan is
/// searched only for fittings that the kit lacks, and most kits lack none.
fn missing_fittings(input: &InteriorRenderInput, catalog: &Catalog) -> BTreeMap<FittingRole, Cell> {
    let letters = &input.letters;
    let lacks = |role: FittingRole| catalog.room_fitting(input.wallpaper, role).is_none();
    let mut needed = BTreeMap::new();
    for (letter, role) in FLOOR_FITTINGS.into_iter().chain(STAIRS_AND_LIFT) {
        if lacks(role)
            && let Some(cell) = letters.find(|there| there == letter).next()
        {
            needed.insert(role, cell);
        }
    }
    if lacks(FittingRole::Bridge) || lacks(FittingRole::BridgeAcross) {
        for bridge in bridges(letters) {
            needed.entry(bridge.fitting).or_insert(bridge.cells[0]);
        }
    }
    if lacks(FittingRole::Window) || lacks(FittingRole::NarrowWindow) {
        for window in windows(&visible_letters(letters), &input.pieces) {
            needed.entry(window.fitting).or_insert(window.cell);
            if !window.crowded_by.is_empty() {
                needed
                    .entry(FittingRole::NarrowWindow)
                    .or_insert(window.cell);
            }
        }
    }
    needed.retain(|role, _| lacks(*role));
    needed
}
